// A strategy's figures.
import { counted, h, number, range } from "./dom.js";

export function statistics(data) {
  if (!data.valid) {
    const secret = data.secret ? ` on the secret ${data.secret}` : "";
    return h("p.problem", {}, `This strategy fails${secret}: ${data.reason}.`);
  }
  const figures = {
    Secrets: number(data.secrets),
    "Total guesses": number(data.total),
    Average: data.average.toFixed(4),
    "Worst case": number(data.worst),
  };
  const item = ([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value));
  return [h("dl.figures", {}, Object.entries(figures).map(item)), histogram([["", data]])];
}

// Secrets by the length of their game, for each [name, data].
export function histogram(series) {
  const most = Math.max(...series.flatMap(([, data]) => data.histogram));
  const bar = (at) => ([name, data], order) => {
    const count = data.histogram[at] ?? 0;
    return h(".bar", { "--share": count / most, "--order": order },
      h("span.fill"), h("span", {}, number(count), name && h("span.quiet", {}, ` ${name}`)));
  };
  const turns = range(Math.max(...series.map(([, data]) => data.histogram.length)));
  const row = (at) => h("li", {}, h("span.quiet", {}, counted(at + 1, "guess")), h("div", {}, series.map(bar(at))));
  return h("ol.histogram", { "aria-label": "Secrets by the guesses they take" }, turns.map(row));
}
