// The Explorer view: which strategy is shown, and what the engine can add to it.
import { linkTo } from "./assistant_link.js";
import { gameButton } from "./board.js";
import { each, h } from "./dom.js";
import { lookUp } from "./engine.js";
import { explorer, stopTyping, turnsOf } from "./explorer.js";
import { download } from "./files.js";
import { addressOf, choicesIn, gameOf, titleOf, withListsPutAway } from "./games.js";
import { codeView } from "./pegs.js";
import { act, statusView, whenKnown } from "./status.js";
import { library, nameOf, openChooser, requestOf, sourcesFor } from "./strategy_chooser.js";
import { lineAsText, lineIn } from "./tree.js";
import { button, checkbox, fold, primary, problem, quiet, table, tool, welcomeScreen } from "./widgets.js";
import { number } from "./words.js";

const FORMATS = [
  ["json", "json", "JSON"],
  ["outline", "txt", "Outline"],
  ["html", "html", "Web page"],
  ["dot", "dot", "Graphviz"],
];
const RIVALS = 8;

export const explorerView = { store: library, enter, draw, address: () => addressFor(library.state) };

function enter(query) {
  stopTyping();
  if (!query.toString()) return;
  const source = query.get("file")
    ? { file: query.get("file") }
    : { strategy: query.get("strategy") ?? "average" };
  library.set({ choices: choicesIn(query), source, line: lineIn(query) });
}

function addressFor({ choices, source, line }) {
  return addressOf("explorer", choices, [
    ...Object.entries(source),
    ...(line.length ? [["line", lineAsText(line)]] : []),
  ]);
}

// Changes what is shown by way of the address, so that the browser's Back works.
function go(changes) {
  location.hash = addressFor({ ...library.state, ...changes });
}

function draw() {
  const { choices, source, line } = library.state;
  const choose = () => openChooser(go);
  const named = source.strategy && gameOf(choices); // first, since the strategy may take minutes
  const work = lookUp("strategy", requestOf(choices, source));
  const game = work.value?.game ?? named?.value?.game;
  const [title, about] = nameOf(source, game);
  const bar = gameButton(game ? titleOf(game) : "A strategy", title, choose);
  if (!work.value) {
    const way = !work.isPending && primary("Choose a strategy", choose);
    return welcomeScreen(".welcome.top", h(".bar", {}, bar), statusView(), whenKnown(work), way);
  }
  const data = work.value;
  const turns = turnsOf(data, line);
  const toAssistant = async () => {
    const rows = turns.map(([guess, reply]) => ({ guess, reply }));
    location.hash = linkTo({ choices: await withListsPutAway(game.choices), rows });
  };
  const more = {
    bar,
    status: statusView(),
    about: [h("p", {}, h("strong", {}, `${title}. `), about), data.notes.map((note) => problem(note))],
    actions: tool("hint", "Open in the assistant", toAssistant),
    aside: [
      fold("What other guesses cost", () =>
        whenKnown(lookUp("hint", { rules: game.choices, turns, top: RIVALS }), (hint) =>
          rivals(hint, data.rules),
        ),
      ),
      data.valid && fold("Compare with other strategies", () => comparison(data)),
      fold("Download", downloads),
    ],
  };
  return explorer(data, line, (next) => go({ line: next }), more);
}

// The best guesses in the position, with what each costs.
function rivals({ top }, rules) {
  const [best] = top;
  const cost = (own) => {
    if (own.basis !== "optimal" || best.basis !== "optimal" || own.expected_guesses == null) return "?";
    return own === best ? "best" : `+${(own.expected_guesses - best.expected_guesses).toFixed(3)}`;
  };
  return [
    table(
      ["Guess", "Cost", "Most left", "Avg left"],
      top.map((own) => [
        codeView(own.guess, rules),
        cost(own),
        number(own.worst_left),
        own.expected_left.toFixed(1),
      ]),
    ),
    quiet(
      "The cost is how many more guesses it needs than the best one, on average, with the best play after both.",
      top.some((own) => cost(own) === "?") && " A ? takes too long to work out here.",
    ),
  ];
}

// The strategy's figures beside those of the others that are ticked.
function comparison(data) {
  const { choices, source, compared } = library.state;
  const keyOf = (own) => own.file ?? own.strategy;
  const others = sourcesFor(data.game).filter(
    (own) => keyOf(own) !== keyOf(source) && own.strategy !== "solve",
  );
  const gameKey = (own) => JSON.stringify([own.game.choices, own.after]);
  const row = (own, found) => {
    const [name] = nameOf(own, data.game);
    if (found.valid && gameKey(found) === gameKey(data))
      return [name, number(found.total), found.average.toFixed(4), found.worst];
    const why = found.valid
      ? "It is for another game or start, so the figures do not compare."
      : "It is broken.";
    return [[name, h("p.problem", {}, why)], "–", "–", "–"];
  };
  const chosen = others.filter((own) => compared.includes(keyOf(own)));
  const works = chosen.map((own) =>
    lookUp("strategy", requestOf(own.file ? choices : data.game.choices, own)),
  );
  const toggle = (own) => (isOn) =>
    library.set({
      compared: isOn ? [...compared, keyOf(own)] : compared.filter((key) => key !== keyOf(own)),
    });
  const unready = works.find((work) => !work.value);
  const rows = works.map(({ value }, at) => value && row(chosen[at], value)).filter(Boolean);
  return [
    table(["Strategy", "Total", "Average", "Longest"], [row(source, data), ...rows]),
    unready && whenKnown(unready),
    each("div", others, (own) => checkbox(nameOf(own, data.game)[0], chosen.includes(own), toggle(own))),
  ];
}

function downloads() {
  const request = requestOf(library.state.choices, library.state.source);
  const save = (format, ending) =>
    act(async (ask) => download(`strategy.${ending}`, await ask("download", { ...request, format })));
  return each(".tiles", FORMATS, ([format, ending, label]) => button(label, () => save(format, ending)));
}
