// The steps of an explanation, and what they leave on the board.
import { each, h } from "./dom.js";

const MOST_PENCILLED = 12; // a hole has no room for more

// A numbered list of steps, with the steps of each case inside it.
export function stepList(steps) {
  return each("ol.steps", steps, (step) => h("li", {}, step.text, step.steps && stepList(step.steps)));
}

// The draft without the crosses and pencil marks that rule the solution out.
export function withoutSlips(draft, solution) {
  const crossed = draft.crossed.filter((symbol) => !solution.includes(symbol));
  const pencil = draft.pencil.map((marks, at) =>
    marks?.length && !marks.includes(solution[at]) ? [] : marks,
  );
  return { ...draft, crossed, pencil };
}

// The draft with the step's facts marked, over whatever the player had that disagrees.
export function withFacts(draft, { facts }, rules) {
  const next = structuredClone(draft);
  const remove = (at, symbol) => {
    if (next.code[at] === symbol) next.code[at] = null;
    next.pencil[at] = next.pencil[at]?.filter((own) => own !== symbol);
  };
  // A fact is ["on" or "off", peg, symbol], or ["at-least" or "at-most", symbol, count].
  for (const [kind, first, second] of facts) {
    if (kind === "on") next.code[first - 1] = second;
    if (kind === "on" || kind === "at-least")
      next.crossed = next.crossed.filter((own) => own !== (kind === "on" ? second : first));
    if (kind === "off") {
      const open = rules.symbols.filter((own) => !next.crossed.includes(own));
      if (!next.pencil[first - 1]?.length && rules.symbols.length <= MOST_PENCILLED)
        next.pencil[first - 1] = open;
      remove(first - 1, second);
    }
    if (kind === "at-most" && second === 0) {
      next.crossed = [...new Set([...next.crossed, first])];
      for (let at = 0; at < rules.pegs; at++) remove(at, first);
    }
  }
  const hole = Array.from({ length: rules.pegs }, (_, at) => next.code[at]).findIndex((symbol) => !symbol);
  return { ...next, tool: null, held: [], at: hole < 0 ? rules.pegs : hole };
}
