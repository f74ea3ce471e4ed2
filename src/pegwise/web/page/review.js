// Each guess of a game against the best one. The turns come in one by one.
import { h } from "./dom.js";
import { lookUp } from "./engine.js";
import { codeView } from "./pegs.js";
import { replyBeside } from "./replies.js";
import { whenKnown } from "./status.js";
import { fold, quiet, spread } from "./widgets.js";
import { counted, leftNoun, number, othersFit } from "./words.js";

export const REVIEW = "Review";
// The class and the word for each skill.
const GRADES = {
  best: ["best", "Best"],
  good: ["good", "Good"],
  loose: ["weak", "Loose"],
  costly: ["poor", "Costly"],
  risky: ["poor", "Risky"],
  illegal: ["poor", "Illegal"],
};

// The list of a game's reviewed turns. `secret` is the code that was to be found, where that is known.
export function reviewView(game, turns, isWon, secret = isWon ? turns.at(-1)[0] : null) {
  const items = [];
  for (let count = 1; count <= turns.length; count++) {
    const won = isWon && count === turns.length;
    const work = lookUp("review", { rules: game.choices, turns: turns.slice(0, count), secret });
    const view = whenKnown(work, (turn) => turnView(turn, game.rules, won));
    items.push(h("li", {}, view));
    if (!work.value) break;
  }
  return h("ol.review", {}, items);
}

function luckInWords({ left_before: before, others_before: others }, { weights, words }) {
  // Under weights, one of many may be all but certain.
  if (before > 1) return weights ? `One of ${number(before)} left.` : `A lucky one in ${number(before)}.`;
  return others > 0
    ? `The only listed secret left, though ${othersFit(others, words.code)} too.`
    : "The only one left.";
}

function narrowingInWords({ left_before: before, left, others_before: others, outlasted }, code) {
  if (outlasted) return `It ruled out every listed secret, and left ${counted(left, `other ${code}`)}.`;
  if (left === before) return others > 0 ? "It ruled out no listed secret." : "It ruled nothing out.";
  return `${counted(before, leftNoun(code, others))} down to ${number(left)}.`;
}

function turnView(turn, rules, isWon) {
  const [grade, word] = GRADES[turn.skill];
  const isExact = turn.basis === "optimal";
  const cost = `${isExact ? "" : "about "}${turn.loss < 0.005 ? "0.01 or less" : Number(turn.loss.toFixed(2))}`;
  const noun = cost.endsWith(" 1") || cost === "1" ? "guess" : "guesses";
  const merit =
    { risky: "was likelier to win in time", illegal: "keeps to hard mode" }[turn.skill] ??
    `would save ${cost} ${noun}`;
  return [
    spread(
      codeView(turn.guess, rules, turn.reply),
      replyBeside(turn.reply, rules),
      h("span.grade", { class: { [grade]: true } }, grade === "best" && !isExact ? "Sound" : word),
    ),
    h(
      "p",
      {},
      isWon ? luckInWords(turn, rules) : narrowingInWords(turn, rules.words.code),
      turn.reason &&
        ` ${grade === "best" || grade === "good" ? "A useful test, though it" : "It"} could not have won: ${turn.reason}.`,
    ),
    grade !== "best" && h(".line.quiet", {}, codeView(turn.best_guess, rules), merit),
  ];
}

// The key to the grades.
export function reviewKey() {
  const line = (grade, word, text) => h("li", {}, h("span.grade", { class: { [grade]: true } }, word), text);
  return fold(
    "What the grades mean",
    () => [
      quiet(
        "A guess is judged by what was known when it was made, not by its luck: how many more guesses it needs than the best one, on average, with the best play after both.",
      ),
      h(
        "ul.grades",
        {},
        line("best", "Best", "No guess does better."),
        line("best", "Sound", "No better one was found, but the position is too large to prove it."),
        line("good", "Good", "Under 0.1 more."),
        line("weak", "Loose", "Under 0.4 more."),
        line("poor", "Costly", "More than that."),
        line("poor", "Risky", "It gave away 1 in 100, or more, of the chance to win in time."),
      ),
    ],
    true,
  );
}
