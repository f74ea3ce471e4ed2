// The referee's diagnosis, with a button for each repair.
import { h } from "./dom.js";
import { catalog } from "./games.js";
import { codeView } from "./pegs.js";
import { replyBeside, replyInWords } from "./replies.js";
import { button, quiet, unseen } from "./widgets.js";
import { capital, joined } from "./words.js";

export const REPAIRS = "Ways to mend it";

export function conflictInWords({ turns, other_rules: others }, rules) {
  if (others.includes("unlisted")) return `No ${rules.words.code} in the list fits these replies.`;
  if (turns.length === 0) return "These replies cannot all be true.";
  if (turns.length === 1) return `The reply of turn ${turns[0]} cannot be true.`;
  return `The replies of turns ${joined(turns)} cannot ${turns.length > 2 ? "all" : "both"} be true.`;
}

function repairButton([turn, reply], guess, rules, onrepair) {
  const shown = replyBeside(reply, rules) || [
    codeView(guess, rules, reply),
    unseen(replyInWords(reply, rules)),
  ];
  return button([unseen(`Change turn ${turn} to`), shown], () => onrepair(turn, reply), {
    class: { choice: true, small: true },
  });
}

// `guesses` has that of each turn.
export function conflictView(conflict, guesses, game, onrepair) {
  const { rules } = game;
  const { reason, repairs, other_rules: others, complete } = conflict;
  const suspect = (turn) =>
    h(
      ".stack",
      {},
      h(".line", {}, `Turn ${turn},`, codeView(guesses[turn - 1], rules), "may have earned"),
      h(
        ".choices",
        {},
        repairs
          .filter(([own]) => own === turn)
          .map((repair) => repairButton(repair, guesses[turn - 1], rules, onrepair)),
      ),
    );
  const suspects = [...new Set(repairs.map(([turn]) => turn))];
  return [
    h("p", {}, h("strong", {}, conflictInWords(conflict, rules)), reason && ` ${capital(reason)}.`),
    others.length > 0 &&
      h(
        "p",
        {},
        `They could all be true if ${others.map((name) => catalog.other_rules[name]).join(", or if ")}.`,
      ),
    suspects.length
      ? suspects.map(suspect)
      : complete && h("p", {}, "More than one reply is wrong, or the rules are."),
    !complete && quiet("There may be other explanations, which would take too long to find here."),
  ];
}
