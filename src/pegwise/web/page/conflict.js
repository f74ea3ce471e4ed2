// The referee's diagnosis, with a button for each repair.
import { h } from "./dom.js";
import { codeView, replyInWords, replyView } from "./pegs.js";

function turnsNamed(turns) {
  if (turns.length === 1) return `Turn ${turns[0]} cannot be true.`;
  return `Turns ${turns.slice(0, -1).join(", ")} and ${turns.at(-1)} cannot ${turns.length > 2 ? "all" : "both"} be true.`;
}

export function conflictView(check, catalog, repair) {
  const { rules, reason } = check;
  const choice = ([turn, black, white]) => h("button", {
    type: "button", "data-key": "repair", onclick: () => repair(turn, black, white),
    "aria-label": `Change turn ${turn} to ${replyInWords(black, white, rules)}`,
  }, replyView(black, white, rules));
  const suspect = (turn) => h(".stack.suspect", {},
    h(".row", {}, `Turn ${turn}`, codeView(check.turns[turn - 1].guess, rules), "may have earned"),
    h(".row", {}, check.repairs.filter(([own]) => own === turn).map(choice)));
  const suspects = [...new Set(check.repairs.map(([turn]) => turn))];
  return h(".stack", {},
    h("p.problem", { role: "status" }, h("strong", {}, turnsNamed(check.conflict)),
      reason && ` ${reason[0].toUpperCase()}${reason.slice(1)}.`),
    suspects.length ? suspects.map(suspect) : h("p", {}, "No change of one reply makes the game possible."),
    check.other_rules.length > 0 && h("p.quiet", {},
      `The replies could all be true if ${check.other_rules.map((name) => catalog.other_rules[name]).join(", or if ")}.`));
}
