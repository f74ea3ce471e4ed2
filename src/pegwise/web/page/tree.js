// A strategy as a tree that unfolds on demand.
import { counted, h, number } from "./dom.js";
import { codeView, replyView } from "./pegs.js";

export function unpack([black, white, guess, secrets, total, worst, children]) {
  return { black, white, guess, secrets, total, worst, children };
}

export function treeView(data) {
  return [
    h("p.quiet", {}, "Each row is a reply and the guess that follows it. Totals count from the start of the game."),
    h(".scroll", {}, h("ul.tree", {}, branch(data.tree, data.rules, true))),
  ];
}

function branch(packed, rules, isRoot) {
  const node = unpack(packed);
  const row = [
    !isRoot && replyView(node.black, node.white, rules),
    codeView(node.guess, rules),
    h("span.quiet.sizes", {}, `${counted(node.secrets, "secret")} · total ${number(node.total)} · worst ${node.worst}`),
  ];
  if (!node.children.length) return h("li", {}, h(".node", {}, row));
  const list = h("ul");
  const ontoggle = () => {
    if (!list.children.length) list.append(...node.children.map((child) => branch(child, rules, false)));
  };
  return h("li", {}, h("details", { open: isRoot, ontoggle }, h("summary.node", {}, row), list));
}
