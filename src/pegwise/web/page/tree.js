// Finds the way through a strategy's tree. A line is the replies from its start, then perhaps WON.

export const WON = "won";

// A node as an object. `total` and `worst` count from the start of the game.
export function unpack([reply, guess, secrets, total, worst, wins, children]) {
  return { reply, guess, secrets, total, worst, wins, children };
}

// The nodes along the line, as far as it is in the tree.
export function follow(tree, line) {
  const path = [unpack(tree)];
  for (const reply of line) {
    const next = path.at(-1).children.find(([own]) => own === reply);
    if (!next) break;
    path.push(unpack(next));
  }
  return path;
}

// Each secret that is found at or below the node, with its line from there.
export function* secretsIn(node, line = []) {
  if (node.wins) yield [node.guess, [...line, WON]];
  for (const child of node.children.map(unpack)) yield* secretsIn(child, [...line, child.reply]);
}

// A line as an address has it, with slashes between. In a reply, "~" is "~0" and a slash is "~1".
export function lineAsText(line) {
  return line.map((reply) => reply.replaceAll("~", "~0").replaceAll("/", "~1")).join("/");
}

// The line in an address's query.
export function lineIn(query) {
  const replies = (query.get("line") ?? "").split("/").filter(Boolean);
  return replies.map((reply) => reply.replaceAll("~1", "/").replaceAll("~0", "~"));
}
