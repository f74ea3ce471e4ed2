// What a player has entered and not yet played, and how each key changes it.
import { split } from "./pegs.js";
import { partsOf } from "./replies.js";
import { range } from "./words.js";

// `at` is the hole, or the part of the reply, that the next key fills.
export const BLANK = { code: [], reply: [], at: 0, held: [], crossed: [], pencil: [], tool: null };

export function isFull(parts, size) {
  return range(size).every((at) => parts[at] != null);
}

function put(parts, at, value) {
  return Object.assign([...parts], { [at]: value });
}

function nextHole(parts, from, size) {
  return (
    range(size)
      .map((step) => (from + step) % size)
      .find((at) => parts[at] == null) ?? size
  );
}

function toggled(list, symbol) {
  return list.includes(symbol) ? list.filter((own) => own !== symbol) : [...list, symbol];
}

export function picked(draft, symbol, { pegs }) {
  const { at } = draft;
  if (draft.tool === "cross") return { ...draft, crossed: toggled(draft.crossed, symbol) };
  if (at >= pegs) return draft;
  if (draft.tool === "pencil") {
    const pencil = put(draft.pencil, at, toggled(draft.pencil[at] ?? [], symbol));
    return { ...draft, pencil, code: put(draft.code, at, null) };
  }
  const code = put(draft.code, at, symbol);
  // Pegs are typed over from left to right, and holes are filled in turn.
  const after = draft.code[at] == null ? null : range(pegs).find((own) => own > at && !draft.held[own]);
  return { ...draft, code, held: put(draft.held, at, false), at: after ?? nextHole(code, at, pegs) };
}

// Where the pencil was last is no place to start a code.
export function withTool(draft, name, { pegs }) {
  const tool = draft.tool === name ? null : name;
  const at = draft.tool === "pencil" ? nextHole(draft.code, 0, pegs) : draft.at;
  return { ...draft, tool, at: tool === "pencil" ? at % pegs : at };
}

// A peg from a row above stays for the guesses to come, until it is tapped again.
export function held(draft, at, symbol, { pegs }) {
  const isHeld = !(draft.held[at] && draft.code[at] === symbol);
  const code = put(draft.code, at, isHeld ? symbol : null);
  return { ...draft, code, held: put(draft.held, at, isHeld), at: nextHole(code, 0, pegs) };
}

export function erased(draft, part) {
  if (draft.tool === "pencil") return { ...draft, pencil: put(draft.pencil, draft.at, []) };
  const filled = range(draft[part].length).filter((at) => draft[part][at] != null);
  const before = filled.filter((at) => at <= draft.at);
  const at = before.findLast((own) => !draft.held[own]) ?? before.at(-1) ?? filled.at(-1);
  if (at == null) return draft;
  return { ...draft, [part]: put(draft[part], at, null), held: put(draft.held, at, false), at };
}

export function withMark(draft, at, mark, { pegs }) {
  if (at >= pegs) return draft;
  const reply = put(draft.reply, at, mark);
  return { ...draft, reply, at: nextHole(reply, at, pegs) };
}

export function withCode(draft, code, rules) {
  return { ...draft, code: split(code, rules), at: rules.pegs, held: [], tool: null };
}

export function withReply(draft, reply, rules) {
  return { ...draft, reply: reply == null ? [] : partsOf(reply, rules), at: 0 };
}

// For the next turn: only the held pegs and the crosses stay.
export function cleared(draft, { pegs }) {
  const code = draft.code.map((symbol, at) => (draft.held[at] ? symbol : null));
  return { ...draft, code, reply: [], at: nextHole(code, 0, pegs), tool: null };
}
