// The strategies that the explorer offers, the user's own files among them.

import { gameButton } from "./board.js";
import { closeDialog, dialog, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { start } from "./engine.js";
import { base64Of, keepFile } from "./files.js";
import { gameOf, titleOf, usualGame, withListsPutAway } from "./games.js";
import { openForm, rulesDialog } from "./rules_form.js";
import { whenKnown } from "./status.js";
import { openStore, warnUnkept } from "./store.js";
import { button, fileInput, fold, iconButton, input, problem, quiet, tiles } from "./widgets.js";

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

// A file is replayed under the choices that it was opened with, so their word lists must not be replaced.
const AS_KEPT = { reviver: null };

// A source is { strategy } or { file }.
export const library = openStore(
  "explorer",
  () => ({ choices: usualGame().choices, source: { strategy: "average" }, line: [], compared: [] }),
  { follows: false, ...AS_KEPT },
);

// Shared by every tab. A file is { id, key, name, choices, after }.
const shelf = openStore("files", () => ({ files: [] }), AS_KEPT);

function fileOf(source) {
  return shelf.state.files.find(({ id }) => id === source.file);
}

// The title of a source, and a sentence about it.
export function nameOf(source, game) {
  if (source.file)
    return [
      fileOf(source)?.name ?? "A file",
      "From your file, and replayed against every secret. That does not prove it optimal.",
    ];
  if (!Object.hasOwn(NAMES, source.strategy)) return ["Unknown", ""];
  if (game && !Object.hasOwn(game.strategies, source.strategy)) return ["No strategy", ""];
  const [title, about] = NAMES[source.strategy];
  if (game?.strategies[source.strategy])
    return [source.strategy === "solve" ? "Proven optimal here" : `${title} (proven)`, about];
  return source.strategy === "average" && game
    ? ["The best that we have found", "It is not proven optimal."]
    : [title, about];
}

// The body of a request for the strategy from a source.
export function requestOf(choices, source) {
  if (!source.file) return { rules: choices, strategy: source.strategy };
  const file = fileOf(source);
  return { rules: file?.choices ?? choices, file: file?.key ?? "#", after: file?.after };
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
  const chosen = { choices: library.state.choices, after: "", form: null, reading: null, removed: [] };
  const open = (choices, source) => {
    closeDialog();
    go({ choices, source, line: [] });
  };
  const upload = (file) => {
    chosen.reading = start(async (ask) => {
      const [text, { choices, after }] = [await base64Of(file), chosen];
      const { game } = await ask("strategy", { rules: choices, file: text, after });
      const key = await keepFile(text, warnUnkept);
      const { files } = shelf.state;
      const [id, name] = [Date.now().toString(36), freeName(file.name)];
      const kept = { id, key, name, choices: await withListsPutAway(game.choices), after };
      const same = files.find((own) => JSON.stringify({ ...own, id, name }) === JSON.stringify(kept));
      if (!same) shelf.set({ files: [...files, kept] });
      open(kept.choices, { file: (same ?? kept).id });
    });
  };
  const offered = ({ game }) => {
    const note = (name) => {
      if (name === "solve") return "May take minutes; you can stop it";
      if (game.strategies[name]) return "Proven optimal";
      return name === "average" ? "Not proven" : "A rule of thumb";
    };
    const title = (name) =>
      name === "average" ? nameOf({ strategy: name }, game)[0].replace(" (proven)", "") : NAMES[name][0];
    const options = Object.keys(game.strategies).map((name) => [name, title(name), note(name)]);
    const current = chosen.choices === library.state.choices && library.state.source.strategy;
    return options.length
      ? tiles("Strategy", options, current, (strategy) => open(chosen.choices, { strategy }))
      : quiet(
          game.rules.weights
            ? "A whole strategy for weighted secrets is not worked out here."
            : "This game is too large for a whole strategy to be worked out here.",
          " The assistant can still play it.",
        );
  };
  const remove = (file) => {
    chosen.removed.push(file);
    shelf.set({ files: shelf.state.files.filter((own) => own !== file) });
  };
  const restore = () => shelf.set({ files: [...shelf.state.files, chosen.removed.pop()] });
  const fileLine = (file) =>
    h(
      "li.file",
      {},
      button(file.name, () => open(file.choices, { file: file.id })),
      iconButton("trash", `Remove ${file.name}`, () => remove(file)),
    );

  openDialog(() => {
    if (chosen.form) {
      const ondone = ({ choices }) => Object.assign(chosen, { choices });
      const onclose = () => Object.assign(chosen, { form: null });
      return rulesDialog({
        title: "The game",
        form: chosen.form,
        submit: "Use these rules",
        ondone,
        onclose,
      });
    }
    const found = gameOf(chosen.choices);
    const change = () => Object.assign(chosen, { form: openForm(chosen.choices) });
    return dialog("Strategies", [
      h(".bar", {}, gameButton(found.value ? titleOf(found.value.game) : "Rules", "Change the game", change)),
      whenKnown(found, offered),
      fold(
        "Your files",
        () => [
          h("ul", {}, shelf.state.files.map(fileLine)),
          chosen.removed.length > 0 && button("Undo the removal", restore),
          quiet("A JSON file states its own rules. A file in any other format is read under the game above."),
          input("Turns before it starts, if any", chosen.after, (after) => Object.assign(chosen, { after }), {
            placeholder: "1122 0 1; 1344 1 2",
          }),
          fileInput("Open a strategy file", upload),
          chosen.reading?.error && problem(chosen.reading.error.message),
          chosen.reading?.isPending && quiet("Reading it…"),
        ],
        shelf.state.files.length + chosen.removed.length > 0,
      ),
    ]);
  });
}

// The name, with a number after it if a file has it already.
function freeName(name) {
  const taken = shelf.state.files.map((own) => own.name);
  let [free, count] = [name, 1];
  while (taken.includes(free)) free = `${name} (${++count})`;
  return free;
}
