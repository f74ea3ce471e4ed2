// A view's state: kept on the device at each change, with the changes that can be undone.
// docs/web.md has the format. A change to it needs a new VERSION, and a migration here.
import { redraw } from "./dom.js";
import { upToDate } from "./earlier_releases.js";
import { tell } from "./status.js";
import { iconButton } from "./widgets.js";

const VERSION = 1;
const UNDOABLE = 100;

const loaders = [];

// Reads every store from the device. Until then none has a state.
export function loadStores() {
  for (const load of loaders) load();
}

// Tells the player that the browser saves nothing.
export function warnUnkept() {
  tell("This browser is not saving anything, so closing the page will lose your game.");
}

// A store: { state, past, set, change, undo, setAside }. `blank` gives its state on a first visit.
// With `follows`, it takes up what another tab does. A view whose address holds its state does not.
// `reviver` is JSON.parse's, for what was kept.
export function openStore(name, blank, { follows = true, reviver = upToDate } = {}) {
  const key = `pegwise.${name}`;
  let [mayWrite, hasWarned] = [true, false];

  function load() {
    Object.assign(store, { state: blank(), past: [] });
    let text = null;
    try {
      text = localStorage.getItem(key);
      const kept = JSON.parse(text ?? "null", reviver);
      mayWrite = !(kept?.version > VERSION);
      if (!mayWrite)
        tell(
          "A newer Pegwise saved your games. They are safe, but this one cannot open them, and saves nothing.",
        );
      else if (kept) Object.assign(store, { state: { ...blank(), ...kept.state }, past: [...kept.past] });
    } catch {
      if (text) store.setAside(text);
    }
  }

  function write(place, text) {
    try {
      if (mayWrite) localStorage.setItem(place, text);
    } catch {
      if (!hasWarned) warnUnkept();
      hasWarned = true;
    }
  }

  const store = {
    set(changes) {
      store.state = { ...store.state, ...changes };
      write(key, JSON.stringify({ version: VERSION, state: store.state, past: store.past }));
      redraw();
    },
    // `what` follows the word "Undo".
    change(what, changes) {
      tell(null); // it spoke of the state before
      const before = Object.fromEntries(Object.keys(changes).map((own) => [own, store.state[own]]));
      store.past = [...store.past.slice(1 - UNDOABLE), { what, before }];
      store.set(changes);
    },
    undo() {
      store.set(store.past.pop().before);
      tell(null);
    },
    setAside(text = JSON.stringify({ version: VERSION, state: store.state, past: store.past })) {
      write(`${key}.unreadable`, text);
      store.past = [];
      store.set(blank());
      tell("What was saved here could not be read. It is set aside, and this starts afresh.");
    },
  };
  loaders.push(load);
  addEventListener("storage", (event) => {
    if (!follows || event.key !== key) return;
    load();
    redraw();
  });
  return store;
}

// The Undo button of a store, which names what it would take back.
export function undoButton(store, onclick = store.undo, isAllowed = true) {
  const last = isAllowed && store.past.at(-1);
  return iconButton("undo", last ? `Undo ${last.what}` : "Undo", onclick, { disabled: !last });
}
