// The strategies that the explorer offers, the user's own files among them.

import { gameButton } from "./board.js";
import { closeDialog, dialog, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { gameOf, titleOf, usualGame } from "./games.js";
import { openForm, rulesDialog } from "./rules_form.js";
import { whenKnown } from "./status.js";
import { openStore } from "./store.js";
import { AS_KEPT, addingFields, fileWith, linkIdOf, removeFile, shelf } from "./strategy_files.js";
import { button, fold, iconButton, quiet, tiles } from "./widgets.js";

const NAMES = {
  average: ["Fewest guesses on average", "No strategy needs fewer guesses in all."],
  worst: [
    "Shortest longest game",
    "No strategy has a shorter longest game, or as short a one with fewer guesses in all.",
  ],
  crush: [
    "Fewest long games",
    "Its longest game is the shortest possible, and as few secrets as possible take that long.",
  ],
  knuth: ["Knuth’s rule", "It plays the guess whose worst reply leaves the fewest secrets."],
  "most-parts": ["Most replies", "It plays the guess with the most different replies."],
  "expected-size": ["Fewest left", "It plays the guess that leaves the fewest secrets on average."],
  entropy: ["Most information", "It plays the guess whose reply tells the most."],
  larmouth: ["Larmouth’s rule", "It plays for information, and favours a guess that could win."],
  first: ["First that fits", "It plays the first secret that fits every reply."],
  solve: ["Prove the best here", "Worked out just now: no strategy needs fewer guesses in all."],
};

// A source is { strategy } or { file }. A file from a link also has the link's `name` and `after`.
// The state's own `after` is what is typed for the next file.
export const library = openStore(
  "explorer",
  () => ({
    choices: usualGame().choices,
    source: { strategy: "average" },
    line: [],
    compared: [],
    after: "",
  }),
  { follows: false, ...AS_KEPT },
);

// What the dialog holds. It outlasts a closed dialog, for as long as the same game is shown.
let chosen = null;

// The title of a source whose strategy is at hand, and a sentence about it.
export function nameOf(source, game) {
  if (source.file)
    return [
      fileWith(source.file)?.name ?? source.name ?? "A file",
      "From your file, and replayed against every secret. That does not prove it optimal.",
    ];
  if (!Object.hasOwn(NAMES, source.strategy)) return ["Unknown", ""];
  if (game && !Object.hasOwn(game.strategies, source.strategy)) return ["No strategy", ""];
  const [title, about] = NAMES[source.strategy];
  if (game?.strategies[source.strategy])
    return [source.strategy === "solve" ? "Proven optimal here" : `${title} (proven)`, about];
  return [title, about];
}

// The body of a request for the strategy from a source.
export function requestOf(choices, source) {
  if (!source.file) return { rules: choices, strategy: source.strategy };
  const file = fileWith(source.file);
  return { rules: file.choices, file: file.key, after: file.after };
}

// Each strategy that is offered for the game, and each file.
export function sourcesFor(game) {
  return [
    ...Object.keys(game.strategies).map((strategy) => ({ strategy })),
    ...shelf.state.files.map(({ id }) => ({ file: id })),
  ];
}

// Opens the dialog of strategies. `go` is given the choices, the source and the line to show.
export function openChooser(go) {
  const shown = JSON.stringify(library.state.choices);
  if (chosen?.shown !== shown) chosen = { shown, choices: library.state.choices, form: null, adding: {} };
  const removed = []; // a function for each removal, which undoes it
  let isChoosingGame = false;
  const open = (choices, source, line = []) => {
    closeDialog();
    go({ choices, source, line });
  };
  // A link that waits for this file goes on to its position.
  const onadded = (file) => {
    const { source, line } = library.state;
    if (file.after === library.state.after) library.set({ after: "" });
    open(file.choices, { file: linkIdOf(file) }, source.file === linkIdOf(file) ? line : []);
  };
  const offered = ({ game }) => {
    const note = (name) => {
      if (name === "solve") return "May take minutes; you can stop it";
      return game.strategies[name] ? "Proven optimal" : "A rule of thumb";
    };
    const options = Object.keys(game.strategies).map((name) => [name, NAMES[name][0], note(name)]);
    const current = JSON.stringify(chosen.choices) === shown && library.state.source.strategy;
    return options.length
      ? tiles("Strategy", options, current, (strategy) => open(chosen.choices, { strategy }))
      : quiet(
          game.rules.weights
            ? "A whole strategy for weighted secrets is not worked out here."
            : "This game is too large for a whole strategy to be worked out here.",
          " The assistant can still play it.",
        );
  };
  const fileLine = (file) =>
    h(
      "li.file",
      {},
      button(file.name, () => open(file.choices, { file: linkIdOf(file) })),
      iconButton("trash", `Remove ${file.name}`, () => removed.push(removeFile(file))),
    );

  openDialog(() => {
    if (isChoosingGame) {
      const ondone = ({ choices }) => Object.assign(chosen, { choices });
      const onclose = () => {
        isChoosingGame = false;
      };
      return rulesDialog({
        title: "The game",
        form: chosen.form,
        submit: "Use these rules",
        ondone,
        onclose,
      });
    }
    const found = gameOf(chosen.choices);
    const change = () => {
      chosen.form ??= openForm(chosen.choices);
      isChoosingGame = true;
    };
    return dialog("Strategies", [
      h(".bar", {}, gameButton(found.value ? titleOf(found.value.game) : "Rules", "Change the game", change)),
      whenKnown(found, offered),
      fold(
        "Your files",
        () => [
          h("ul", {}, shelf.state.files.map(fileLine)),
          removed.length > 0 && button("Undo the removal", () => removed.pop()()),
          quiet(
            "Pegwise’s JSON states its own rules. An outline, braces, Knuth’s notation, paths and CSV are read under the game above.",
          ),
          addingFields(chosen.adding, {
            choices: chosen.choices,
            after: library.state.after,
            onafter: (after) => library.set({ after }),
            wanted: library.state.source.file,
            onadded,
            onrules: change,
          }),
        ],
        shelf.state.files.length + removed.length > 0,
      ),
    ]);
  });
}
