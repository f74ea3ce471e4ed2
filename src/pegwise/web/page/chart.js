// Figures and bars.
import { each, h } from "./dom.js";
import { counted, number } from "./words.js";

// A row of figures, from { name: value }.
export function figures(named) {
  const figure = ([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value));
  return each("dl.figures", Object.entries(named), figure);
}

// A bar for each length of game. `counts` says how many games took 1, 2... guesses.
export function histogram(counts, label) {
  const most = Math.max(1, ...counts);
  const track = (count) => h("span.track", { "--share": count / most }, h("span.fill"), number(count));
  const bar = (count, at) => h("li", {}, h("span.quiet", {}, counted(at + 1, "guess")), track(count));
  return h("ol.histogram", { "aria-label": label }, counts.map(bar));
}
