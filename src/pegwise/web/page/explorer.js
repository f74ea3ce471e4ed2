// Shipped, classic and uploaded strategies, to explore and to compare.
import { attempt, call } from "./api.js";
import { histogram, statistics } from "./chart.js";
import { card, field, fill, h, number, select, table } from "./dom.js";
import { guesser } from "./guesser.js";
import { rulesInput, title } from "./inputs.js";
import { rulesInWords } from "./pegs.js";
import { treeView } from "./tree.js";

const MAX_FILE_BYTES = 6_000_000;

function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`Cannot read ${file.name}.`));
    reader.readAsDataURL(file);
  });
}

export function explorerView(catalog) {
  const loaded = new Map(); // by name, for the chosen game
  const compared = new Set();
  let requests = 0;
  const [figuresView, treeCard, guesserView, comparisonView] = [h(".stack"), h(".stack"), h("div"), h(".stack")];
  const game = select(Object.keys(catalog.strategies).map((name) => [name, title(name)]), "mastermind", { onchange: chooseGame });
  const strategy = select([], "", { onchange: refresh });
  const boxes = h(".row");
  const fileRules = rulesInput(catalog, { game: "mastermind" });
  const file = h("input", { type: "file", onchange: () => attempt(upload) });
  const label = (name) => (name.startsWith("file:") ? name.slice(5) : `${title(name)}${catalog.one_step.includes(name) ? "" : " (shipped)"}`);

  function offer(name) {
    strategy.append(h("option", { value: name }, label(name)));
    const onchange = ({ target }) => {
      compared[target.checked ? "add" : "delete"](name);
      refresh();
    };
    boxes.append(h("label.pair", {}, h("input", { type: "checkbox", onchange }), label(name)));
  }

  function chooseGame() {
    [loaded, compared].forEach((collection) => collection.clear());
    [strategy, boxes].forEach((element) => fill(element));
    catalog.strategies[game.value].forEach(offer);
    refresh();
  }

  async function upload() {
    const [chosen] = file.files;
    file.value = "";
    if (!chosen) return;
    if (chosen.size > MAX_FILE_BYTES) throw new Error("The explorer takes files of up to 6 MB. For more, use 'pegwise export --format html'.");
    const data = await call("upload", { file: await base64Of(chosen), rules: fileRules.read() });
    const name = `file:${chosen.name}`;
    if (!loaded.has(name)) offer(name);
    loaded.set(name, data);
    strategy.value = name;
    refresh();
  }

  function refresh() {
    attempt(async () => {
      const request = ++requests;
      const names = [...new Set([strategy.value, ...compared])];
      for (const name of names.filter((name) => !loaded.has(name))) {
        const data = await call("strategy", { game: game.value, name });
        if (request !== requests) return;
        loaded.set(name, data);
      }
      show(loaded.get(names[0]));
      compare(names.map((name) => [label(name), loaded.get(name)]).filter(([, data]) => data.valid));
    });
  }

  let shown;
  function show(data) {
    if (data === shown) return;
    shown = data;
    fill(figuresView, h("p.quiet", {}, rulesInWords(data.rules)), statistics(data));
    fill(treeCard, treeView(data));
    fill(guesserView, guesser(data));
  }

  function compare(series) {
    const row = ([name, data]) => [name, number(data.secrets), number(data.total), data.average.toFixed(4), data.worst];
    fill(comparisonView, series.length > 1 && [table(["Strategy", "Secrets", "Total", "Average", "Worst"], series.map(row)), histogram(series)]);
  }

  chooseGame();
  return h(".columns", {},
    h(".stack", {},
      card("Strategy", h(".fields", {}, field("Game", game), field("Strategy", strategy)),
        h("details", {}, h("summary", {}, "Open a file"),
          h(".stack", {}, h("p.quiet", {}, "A json file states its rules. For outline and braces, set them first."),
            fileRules.element, field("Strategy file", file))),
        figuresView),
      card("Compare it with", boxes, comparisonView),
      card("Let it guess your code", guesserView)),
    card("The tree", treeCard));
}
