// The referee's diagnosis, with a button for each repair.
import { each, h } from "./dom.js";
import { catalog } from "./games.js";
import { codeView } from "./pegs.js";
import { replyBeside, replyInWords } from "./replies.js";
import { button, line, quiet, section, unseen } from "./widgets.js";
import { capital, commaList } from "./words.js";

export const REPAIRS = "Ways to mend it";

// A sentence that says which replies cannot be true.
export function conflictInWords({ turns, other_rules: others }, rules) {
  if (others.includes("unlisted")) return `No ${rules.words.code} in the list fits these replies.`;
  if (turns.length === 0) return "These replies cannot all be true.";
  if (turns.length === 1) return `The reply of turn ${turns[0]} cannot be true.`;
  return `The replies of turns ${commaList(turns)} cannot ${turns.length > 2 ? "all" : "both"} be true.`;
}

function repairButton([turn, reply], guess, rules, onrepair) {
  const shown = replyBeside(reply, rules) || [
    codeView(guess, rules, reply),
    unseen(replyInWords(reply, rules)),
  ];
  const label = [unseen(`Change turn ${turn} to`), shown];
  return button(label, () => onrepair(turn, reply), { class: "choice small" });
}

// The aside that explains a conflict, and offers its repairs. `guesses` has that of each turn.
export function conflictAside(conflict, guesses, rules, onrepair) {
  const { reason, repairs, other_rules: others, complete } = conflict;
  const suspect = (turn) => {
    const [guess, own] = [guesses[turn - 1], repairs.filter(([mended]) => mended === turn)];
    const buttons = each(".choices", own, (repair) => repairButton(repair, guess, rules, onrepair));
    return h(".stack", {}, line(`Turn ${turn},`, codeView(guess, rules), "may have earned"), buttons);
  };
  const otherRules = others.map((name) => catalog.other_rules[name]).join(", or if ");
  const suspects = [...new Set(repairs.map(([turn]) => turn))];
  const contents = [
    h("p", {}, h("strong", {}, conflictInWords(conflict, rules)), reason && ` ${capital(reason)}.`),
    others.length > 0 && h("p", {}, `They could all be true if ${otherRules}.`),
    suspects.length
      ? suspects.map(suspect)
      : complete && h("p", {}, "More than one reply is wrong, or the rules are."),
    !complete && quiet("There may be other explanations, which would take too long to find here."),
  ];
  return { title: REPAIRS, contents: section(REPAIRS, contents) };
}
