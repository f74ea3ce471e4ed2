// Figures and bars.
import { h } from "./dom.js";
import { counted, number } from "./words.js";

export function figures(named) {
  return h(
    "dl.figures",
    {},
    Object.entries(named).map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );
}

// `counts` says how many games took 1, 2... guesses.
export function histogram(counts, label) {
  const most = Math.max(1, ...counts);
  const bar = (count, at) =>
    h(
      "li",
      {},
      h("span.quiet", {}, counted(at + 1, "guess")),
      h("span.track", { "--share": count / most }, h("span.fill"), number(count)),
    );
  return h("ol.histogram", { "aria-label": label }, counts.map(bar));
}
