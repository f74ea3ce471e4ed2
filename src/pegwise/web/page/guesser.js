// Follows a strategy through the replies that a person clicks.
import { button, counted, fill, h } from "./dom.js";
import { replyInWords, replyView, turnRow } from "./pegs.js";
import { unpack } from "./tree.js";

export function guesser({ rules, tree, after }) {
  const view = h(".stack.guesser");
  const win = rules.feedback === "black-white" ? [rules.pegs, 0] : ["That is it", null];
  // `path` holds the nodes so far.
  function show(path, isFound = false) {
    const node = path.at(-1);
    const children = node.children.map(unpack);
    const canWin = node.secrets > children.reduce((sum, child) => sum + child.secrets, 0);
    const turns = [
      ...after,
      ...path.slice(1).map((next, at) => [path[at].guess, next.black, next.white]),
      isFound ? [node.guess, ...win] : [node.guess],
    ];
    const choice = (black, white, onclick) =>
      h("button", { type: "button", onclick, "data-key": "reply", "aria-label": replyInWords(black, white, rules) },
        replyView(black, white, rules));
    fill(view,
      h("ol.board", {}, turns.map((turn, at) => turnRow(at + 1, turn, rules))),
      h("p", { role: "status" }, isFound
        ? `Your code is ${node.guess}, found in ${counted(turns.length, "guess")}.`
        : `Is it ${node.guess}? Pick the reply. If yours is not here, an earlier one was wrong.`),
      !isFound && h(".row", {},
        children.map((child) => choice(child.black, child.white, () => show([...path, child]))),
        canWin && choice(...win, () => show(path, true))),
      (isFound || path.length > 1) && h(".row", {},
        button("Back", () => show(isFound ? path : path.slice(0, -1))),
        button("Start again", () => show([path[0]]))));
  }
  show([unpack(tree)]);
  return view;
}
