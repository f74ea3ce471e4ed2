// What the assistant says of a game that can go on.
import { isAsideSeen, showAside } from "./board.js";
import { each, h } from "./dom.js";
import { lookUp } from "./engine.js";
import { download } from "./files.js";
import { codeButton, codeView, symbolsView } from "./pegs.js";
import { act, whenKnown } from "./status.js";
import { stepList } from "./steps.js";
import { actions, button, checkbox, fold, quiet, section, spread } from "./widgets.js";
import { counted, leftNoun, number, othersFit } from "./words.js";

const TITLE = "What is left";
const LOST = "Out of guesses.";
const BASES = {
  optimal: "is proven best.",
  heuristic: "is good, but too much is left to prove it best.",
  sampled: "is good, judged on a sample of what is left.",
};
const [FIRST_OTHERS, MORE] = [30, 300];
// The longer list of codes that was last asked for.
let shown = { key: null, most: 0 };

function hintOf({ request, consistent }) {
  return lookUp("hint", { ...request, consistent });
}

function withHardSpaces(text) {
  return text.replaceAll(" ", "\u00a0");
}

// The line by the entry: how many codes are left, and the guess to play.
export function hintLine(advice) {
  const { rules } = advice.game;
  const suggestion = ({ guess }) =>
    button(["Play", codeView(guess, rules)], () => advice.use(guess), { class: "suggestion" });
  return whenKnown(advice.position, ({ left, others, lost }) => {
    const counts = [counted(left.at(-1), "secret"), counted(others, "other")].map(withHardSpaces).join(", ");
    const label = others > 0 ? counts : `${counted(left.at(-1), rules.words.code)} left`;
    const link = button(label, () => showAside(TITLE), { class: "link" });
    return spread(link, lost ? h("strong", {}, LOST) : whenKnown(hintOf(advice), suggestion));
  });
}

// The aside with the hint's reasons, what each peg can be, and the codes that are left.
export function adviceAside(advice) {
  const { game, request, position, consistent, onconsistent } = advice;
  const { rules } = game;
  const contents = ({ left, others, possible, notes, codes, lost }) => [
    section(
      "The next guess",
      lost ? h("p", {}, LOST) : whenKnown(hintOf(advice), reasons),
      checkbox("Suggest only guesses that could win", consistent, onconsistent),
      notes.length > 0 && quiet(notes.join(" ")),
    ),
    section(
      others > 0 ? "What each peg of a listed secret can be" : "What each peg can be",
      each("ol.possible", possible, (symbols, at) =>
        h("li", {}, h("span.quiet", {}, at + 1), symbolsView(symbols, rules)),
      ),
    ),
    request.turns.length > 0 &&
      fold("The reasoning", () => [
        others > 0 && quiet("This takes the secret to be a listed one."),
        whenKnown(lookUp("reasoning", request), reasoning),
      ]),
    section(
      `${counted(left.at(-1), leftNoun(rules.words.code, others))} left`,
      rules.weights && left.at(-1) > 1 && quiet("The likeliest come first."),
      codesLeft(advice, request, codes, left.at(-1)),
    ),
    others > 0 && section(othersFit(others, rules.words.code), otherWords(advice, others)),
  ];
  return { title: TITLE, contents: isAsideSeen(TITLE) && position.value && contents(position.value) };
}

function reasons({ left, guess, basis, explanation }) {
  return h("p", {}, left > 1 && h("strong", {}, `${guess} ${BASES[basis]} `), explanation);
}

function reasoning({ steps, complete }) {
  return [
    stepList(steps),
    steps.length === 0 && quiet("Nothing is certain yet."),
    !complete && quiet("The rest takes too many cases to set out."),
  ];
}

function otherWords(advice, count) {
  const request = { ...advice.request, others: true };
  return [
    quiet(
      "They may be guessed, and are not listed as secrets. The other side may have chosen one all the same.",
    ),
    whenKnown(lookUp("codes", { ...request, most: FIRST_OTHERS }), (first) =>
      codesLeft(advice, request, first, count),
    ),
  ];
}

// The `first` of `count` codes, and as many more as were asked for, each as a button.
function codesLeft({ game, use }, request, first, count) {
  const key = JSON.stringify(request);
  const more = shown.key === key && lookUp("codes", { ...request, most: shown.most });
  const codes = more?.value ?? (shown.key === key ? shown.codes : first);
  const showMore = () => {
    shown = { key, codes, most: codes.length + MORE };
  };
  const save = () =>
    act(async (ask) => download("codes.txt", `${(await ask("codes", request)).join("\n")}\n`));
  return [
    each(".codes", codes, (code) => codeButton(code, game.rules, () => use(code))),
    more && !more.value && whenKnown(more),
    count > codes.length &&
      actions(
        button(`Show ${number(Math.min(MORE, count - codes.length))} more`, showMore),
        button("Download them all", save),
      ),
  ];
}
