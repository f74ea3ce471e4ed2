// The one board of every view. It is told its state and reports moves; it asks the engine nothing.
import { codeEntry } from "./code_entry.js";
import { focusHome, h, redraw } from "./dom.js";
import { held, picked, withCode } from "./draft.js";
import { codeView, peg, split } from "./pegs.js";
import { isOnPegs, markAt, markClass, replyBeside, replyInWords } from "./replies.js";
import { replyEntry } from "./reply_entry.js";
import { button, icon, iconButton, unseen } from "./widgets.js";
import { joined, range } from "./words.js";

const TOOL_PROMPTS = {
  cross: "Tap a peg to cross it out, or to bring it back.",
  pencil: "Tap a hole, then the pegs that it might hold.",
};
const WIDE = matchMedia("(min-width: 52rem) and (min-height: 33.01rem)"); // as in board.css
WIDE.onchange = redraw;
let asideShown = null; // on a narrow screen, the title of the aside that stands in for the rows
let watcher = null;

// A phone's Back button closes it, as it does a dialog, where the browser can tell the page.
export function showAside(title) {
  asideShown = title;
  watcher?.destroy();
  watcher = title && globalThis.CloseWatcher && new globalThis.CloseWatcher();
  watcher?.addEventListener("close", () => {
    showAside(null);
    redraw();
  });
}

export function isWide() {
  return WIDE.matches;
}

// So that what is out of sight need not be worked out.
export function isAsideSeen(title) {
  return asideShown === title || WIDE.matches;
}

// told.bar      the controls above it
// told.status   what is loading, or went wrong
// told.columns  [{ title, rows, isActive, foot }], with told.lead above them and told.below below
//               A row is { guess, reply, note, label, isMuted, isMarked, isWon, onpick }.
// told.ask      { turn, submit, tools, more, isHidden, isShown, oncancel } for a code; with `guess`, its reply
// told.prompt   a line by the entry; told.result takes the entry's place when nothing is asked
// told.aside    { title, contents }; one with no title is for wide screens only
// It calls told.ondraft with each change to told.draft, and told.onmove with what is played.
export function board(told) {
  const { rules, columns, aside } = told;
  const isAside = Boolean(aside?.title) && aside.title === asideShown;
  const toggle = () => showAside(isAside ? null : aside.title);
  const size = columns.map(({ rows }) => rows.length).join();
  // The newest row comes into view, but the scroll is otherwise the player's.
  const hook = (element) => {
    const now = `${size} ${element.clientHeight}`;
    const isFromTop = told.below || columns.every(({ rows }) => rows.length === 0);
    if (element.shown !== now) element.scrollTop = isFromTop ? 0 : element.scrollHeight;
    element.shown = now;
  };
  return h(
    ".table",
    {
      class: { "shows-aside": isAside, "is-list": told.below },
      "--pegs": rules.pegs,
      "--rows": Math.max(1, ...columns.map(({ rows }) => rows.length)),
    },
    h(
      ".bar",
      {},
      told.bar,
      aside?.title &&
        iconButton("list", aside.title, toggle, { class: { narrow: true }, "aria-pressed": isAside }),
    ),
    h(".status", {}, told.status),
    h(
      ".rows.scroll",
      { tabindex: 0, role: "group", "aria-label": "The board", hook, class: { "on-pegs": isOnPegs(rules) } },
      told.lead ? h(".lead", {}, told.lead) : columns.length === 1 && unplayed(rules),
      h(
        ".columns",
        { class: { two: columns.length > 1 } },
        columns.map((own) => column(own, told)),
      ),
      told.below,
    ),
    dock(told),
    aside &&
      h(
        "aside.stack.scroll",
        { tabindex: 0, "aria-label": aside.title ?? "How to play" },
        isAside && button("Back to the board", toggle, { class: { narrow: true } }),
        aside.contents,
      ),
  );
}

export function gameButton(title, more, onclick) {
  return h(
    "button.game",
    { type: "button", onclick, "aria-haspopup": "dialog" },
    h("span", {}, h("strong", {}, title), " ", h("small", {}, more)),
    icon("down"),
  );
}

function unplayed({ pegs }) {
  const holes = h(
    "span.code",
    {},
    range(pegs).map(() => h("span.slot", {}, h("span.peg.hole"))),
  );
  return h(
    ".unplayed",
    {},
    range(12).map(() => h(".turn", {}, h("span.place"), holes)),
  );
}

function column({ title, rows, isActive, foot }, told) {
  const mayCopy = told.ask && !told.ask.guess && !told.ask.isHidden;
  return h(
    ".column",
    { class: { active: isActive } },
    title && h("h2", {}, title),
    h(
      "ol",
      { "aria-live": told.below ? null : "polite", "aria-relevant": "additions" },
      rows.map((own, at) => row(own, at, told, mayCopy && isActive !== false)),
    ),
    foot,
  );
}

function row(own, at, { rules, draft, ondraft }, mayCopy) {
  const { guess, reply, note, onpick } = own;
  const place = own.label ?? at + 1;
  const classes = { muted: own.isMuted, marked: own.isMarked, won: own.isWon };
  const said = own.isWon ? "that is it" : replyInWords(reply, rules);
  const told = h(
    "span.told",
    {},
    reply != null && (replyBeside(reply, rules) || unseen(said)),
    reply === null && h("small", {}, "reply?"),
    note && h("small.note", {}, note),
  );
  if (onpick) {
    return h(
      "li.turn",
      { key: `${guess} ${reply}`, class: classes },
      h(
        "button.whole",
        { type: "button", onclick: onpick },
        unseen(`${own.action}:`),
        h("span.place", {}, place),
        codeView(guess, rules, reply),
        told,
      ),
    );
  }

  const onpeg = (symbol, hole) =>
    ondraft(draft.tool === "cross" ? picked(draft, symbol, rules) : held(draft, hole, symbol, rules));
  const pegAt = (symbol, hole) => {
    const classes = {
      crossed: mayCopy && draft.crossed.includes(symbol),
      ...markClass(markAt(hole, reply, rules)),
    };
    // A short cut for fingers and mice. The keyboard has the up arrow.
    return h(
      "span.slot",
      { "--at": hole, class: { tappable: mayCopy }, onclick: mayCopy && (() => onpeg(symbol, hole)) },
      peg(symbol, rules, classes),
    );
  };
  return h(
    "li.turn",
    { key: `${guess} ${reply}`, class: classes },
    mayCopy
      ? h(
          "button.place",
          {
            type: "button",
            "aria-label": `Copy row ${place}`,
            title: "Copy this row",
            onclick: () => ondraft(withCode(draft, guess, rules)),
          },
          place,
        )
      : h("span.place", {}, place),
    h("span.code", { role: "img", "aria-label": guess }, split(guess, rules).map(pegAt)),
    told,
  );
}

function promptFor({ tool, held }) {
  if (tool) return TOOL_PROMPTS[tool];
  const places = held.flatMap((isHeld, at) => (isHeld ? at + 1 : []));
  return (
    places.length > 0 &&
    `Holding peg${places.length > 1 ? "s" : ""} ${joined(places)}. Tap it above to let go.`
  );
}

function dock(told) {
  const { ask, rules } = told;
  const home = { tabindex: -1, "data-home": true, role: "group" };
  if (!ask) return h(".dock.result", { ...home, "aria-label": "Result" }, told.result);
  const entry = ask.guess ? replyEntry(told) : codeEntry(told);
  // A tapped key must not keep the focus, or Enter would press it again.
  const onmousedown = (event) => {
    if (!event.target.closest("button")) return;
    event.preventDefault();
    focusHome();
  };
  const hook = (element) => {
    element.press = (key) => {
      if (key !== "Escape") return entry.onkey(key);
      ask.oncancel?.();
      return Boolean(ask.oncancel);
    };
  };
  return h(
    ".dock",
    {
      ...home,
      key: Boolean(ask.guess),
      "aria-label": ask.guess ? `Reply to ${ask.guess}` : "Enter a code",
      onmousedown,
      hook,
    },
    h(
      ".turn.entry",
      { class: { wide: rules.pegs > 5, "on-pegs": isOnPegs(rules) } },
      h("span.place", {}, ask.place),
      h("span.code", {}, entry.slots),
    ),
    h(
      ".prompt",
      { role: "status", tabindex: told.isPromptLong ? 0 : null },
      h("div", {}, (!ask.guess && promptFor(told.draft)) || told.prompt),
    ),
    entry.pad,
    h(".actions", {}, entry.actions),
  );
}

// Typing goes to the board wherever the focus is, unless that wants the key itself.
export function listenForKeys() {
  addEventListener("keydown", (event) => {
    const own =
      event.key === "Enter" ? "button, a, summary," : event.key.startsWith("Arrow") ? ".scroll," : "";
    const isShortCut =
      event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
    if (
      isShortCut ||
      event.target.closest(`${own} input, textarea, select`) ||
      document.querySelector("dialog")
    )
      return;
    if (!document.querySelector(".dock")?.press?.(event.key)) return;
    event.preventDefault();
    focusHome();
    redraw();
  });
}
