// The foot of the board while a code is entered, by touch or by keys.
import { h } from "./dom.js";
import { erased, held, isFull, picked, withCode, withTool } from "./draft.js";
import { faceOf, join, peg, split, symbolNamed, symbolsOf } from "./pegs.js";
import { isOnPegs, MARKS, markAt, markClass } from "./replies.js";
import { REPEATS } from "./taps.js";
import { button, iconButton, primary, tool } from "./widgets.js";
import { range } from "./words.js";

const TOOLS = { cross: "Cross out", pencil: "Pencil" };
const MOST_COLUMNS = 7; // of 44 px, on the narrowest phone
const QWERTY = "QWERTYUIOPASDFGHJKLZXCVBNM";

// Ten keys in a row are too narrow for some thumbs, so that layout is the player's choice. The app puts
// a store here that keeps the choice; an exported page keeps nothing.
export const keyboard = {
  store: { state: { qwerty: false }, set: (state) => Object.assign(keyboard.store, { state }) },
};

// The entry for a code: { slots, pad, actions, onkey }. `onkey` returns whether it took the key.
export function codeEntry({ rules, ask, draft, ondraft, onmove, columns }) {
  const rows = ask.isHidden ? [] : (columns.find((own) => own.isActive) ?? columns[0]).rows;
  const isReady = isFull(draft.code, rules.pegs);
  const send = () => isReady && onmove({ turn: ask.turn, code: join(draft.code, rules) });
  const pick = (symbol) => ondraft(picked(draft, symbol, rules));
  const erase = () => ondraft(erased(draft, "code"));

  const isMasked = ask.isHidden && !ask.isShown;
  const slot = (at) => {
    const symbol = draft.code[at];
    const pencil = symbolsOf(rules).filter((own) => draft.pencil[at]?.includes(own));
    const said = symbol ? (isMasked ? "hidden" : symbol) : ["empty", ...pencil].join(" ");
    return slotButton(
      at,
      said + (draft.held[at] ? ", held" : ""),
      draft,
      () => ondraft({ ...draft, at, tool: draft.tool === "cross" ? null : draft.tool }),
      symbol
        ? peg(isMasked ? "•" : symbol, rules, { held: draft.held[at], set: true, secret: isMasked })
        : pencilled(pencil, rules),
    );
  };
  const key = (symbol) => {
    const isCrossed = !ask.isHidden && draft.crossed.includes(symbol);
    return h(
      "button.key",
      {
        type: "button",
        tabindex: -1,
        "aria-label": symbol + (isCrossed ? ", crossed out" : ""),
        onclick: () => pick(symbol),
        ...REPEATS,
      },
      peg(symbol, rules, { crossed: isCrossed, ...markClass(bestMark(symbol, rows, rules)) }),
    );
  };
  const toolButton = (name) => {
    const onclick = () => ondraft(withTool(draft, name, rules));
    return tool(name, TOOLS[name], onclick, { "aria-pressed": draft.tool === name });
  };
  const count = symbolsOf(rules).length;
  const width = Math.ceil(count / Math.ceil(count / MOST_COLUMNS));

  const isAlphabet = symbolsOf(rules).join("") === [...QWERTY].sort().join("");
  const isQwerty = isAlphabet && keyboard.store.state.qwerty;
  const switchLayout = () => keyboard.store.set({ qwerty: !isQwerty });

  function onkey(name) {
    const [above, at] = [rows.at(-1)?.guess, draft.at];
    if (name === "Enter") send();
    else if (name === "Backspace" || name === "Delete") erase();
    else if (name === "ArrowUp" && above) {
      ondraft(
        at < rules.pegs ? held(draft, at, split(above, rules)[at], rules) : withCode(draft, above, rules),
      );
    } else if (typed(name, rules)) pick(typed(name, rules));
    else return arrowed(name, draft, rules.pegs, ondraft);
    return true;
  }

  return {
    slots: range(rules.pegs).map(slot),
    pad: h(
      ".palette",
      { role: "group", "aria-label": "Pegs to choose from", "--columns": width, class: { qwerty: isQwerty } },
      (isQwerty ? [...QWERTY] : symbolsOf(rules)).map(key),
      isAlphabet &&
        button(isQwerty ? "ABC" : "QWERTY", switchLayout, { class: { layout: true }, tabindex: -1 }),
    ),
    actions: [
      (ask.tools ?? []).map(toolButton),
      ask.more,
      iconButton("erase", "Erase", erase, REPEATS),
      primary(ask.submit, send, { "aria-disabled": !isReady }),
    ],
    onkey,
  };
}

// Among few symbols, each mark has a place of its own in the hole.
function pencilled(marks, rules) {
  const all = symbolsOf(rules);
  const width = all.length > 9 ? 4 : 3;
  const dot = (symbol, at) =>
    marks.includes(symbol) &&
    h(
      "i",
      {
        class: { dark: rules.dark[at] },
        "--color": rules.colors[at],
        "--area": all.length <= 12 ? `${1 + Math.floor(at / width)} / ${1 + (at % width)}` : "auto",
      },
      `${faceOf(symbol, rules)} `,
    );
  return h(
    "span.peg.hole.pencil",
    { class: { square: isOnPegs(rules) || marks.length > 0 }, "--columns": width },
    all.map(dot),
  );
}

// A symbol itself, the letter on its peg, or its place in the palette.
function typed(name, rules) {
  const all = symbolsOf(rules);
  if ([...name].length > 1) return null;
  const byFace = all.find((symbol) => faceOf(symbol, rules) === name.toUpperCase());
  const hasDigits = all.some((symbol) => /^\d$/.test(symbol));
  return (
    symbolNamed(name, rules) ??
    byFace ??
    (hasDigits || !/\d/.test(name) ? null : all[(Number(name) || 10) - 1])
  );
}

function bestMark(symbol, rows, rules) {
  if (!isOnPegs(rules)) return null;
  const earned = rows
    .filter((row) => !row.isMuted)
    .flatMap(({ guess, reply }) =>
      split(guess, rules).map((own, at) => own === symbol && markAt(at, reply, rules)),
    );
  return Object.keys(MARKS).find((own) => earned.includes(own));
}

export function slotButton(at, said, draft, onclick, contents) {
  return h(
    "button.slot",
    {
      type: "button",
      tabindex: -1,
      "aria-label": `Peg ${at + 1}: ${said}`,
      "aria-current": at === draft.at,
      onclick,
      ...REPEATS,
    },
    contents,
  );
}

export function arrowed(name, draft, size, ondraft) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[name];
  if (step) ondraft({ ...draft, at: Math.max(0, Math.min(draft.at + step, size - 1)) });
  return Boolean(step);
}
