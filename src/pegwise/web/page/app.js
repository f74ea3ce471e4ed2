// Shows the view that the address names. A view keeps its state while another is shown.

import { assistantView } from "./assistant.js";
import { listenForKeys, showAside } from "./board.js";
import { closeDialog, dialogView } from "./dialog.js";
import { h, mount, redraw } from "./dom.js";
import { dropUnwanted, running } from "./engine.js";
import { loadCatalog } from "./games.js";
import { playView } from "./play.js";
import { puzzlesView } from "./puzzles.js";
import { dropAction, tell } from "./status.js";
import { loadStores } from "./store.js";
import { explorerView } from "./strategies.js";
import { dropSecondTaps } from "./taps.js";
import { warmUp } from "./transport.js";
import { button, problem } from "./widgets.js";
import { capital } from "./words.js";

// A view is { store, draw }. It may have `enter`, which takes the address's query, and `address`.
const VIEWS = { play: playView, puzzles: puzzlesView, assistant: assistantView, explorer: explorerView };
const main = document.querySelector("main");
let shown = null;

// Turns to the view in the address.
function route() {
  const [, asked, query] = /^#?(\w*)\??(.*)$/.exec(location.hash);
  const name = Object.hasOwn(VIEWS, asked) ? asked : "play";
  if (shown && shown !== name) {
    dropAction();
    tell(null);
    showAside(null);
    document.activeElement.blur(); // or Enter would follow the link again
  }
  shown = name;
  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  document.title = `${capital(name)} · Pegwise`;
  closeDialog();
  VIEWS[name].enter?.(new URLSearchParams(query));
  redraw();
}

function failureView(text, ...controls) {
  const reload = button("Reload", () => location.reload());
  return h(".welcome", {}, h(".stack", {}, problem(text), reload, controls));
}

function draw() {
  const view = VIEWS[shown];
  let drawn;
  try {
    drawn = [view.draw(), dialogView()];
  } catch (error) {
    reportError(error);
    drawn = failureView(
      "This could not be drawn. What was saved may be damaged.",
      button("Set it aside and start afresh", () => view.store.setAside()),
    );
  }
  dropUnwanted();
  main.ariaBusy = running.size > 0;
  keepAddress(view.address?.());
  return h(".view", { key: shown }, drawn);
}

// Writes the view's state into the address. The address may be ahead of the view for a moment, and must
// then be left alone.
let kept = null;
function keepAddress(address) {
  const isBare = address && !location.hash.includes("?") && address.startsWith(`${location.hash}?`);
  if (address && (address !== kept || isBare)) history.replaceState(null, "", address);
  kept = address;
}

try {
  await loadCatalog();
  loadStores();
  dropSecondTaps();
  listenForKeys();
  addEventListener("hashchange", route);
  route();
  mount(main, draw);
  warmUp();
} catch {
  mount(main, () => failureView("Pegwise could not be loaded. Check the connection."));
}
