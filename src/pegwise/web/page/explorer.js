// One position of a strategy, as in an opening explorer. The app and the exported page share it.
import { board, showAside } from "./board.js";
import { figures, histogram } from "./chart.js";
import { h } from "./dom.js";
import { BLANK } from "./draft.js";
import { codeView } from "./pegs.js";
import { replyView } from "./replies.js";
import { follow, secretsIn, unpack, WON } from "./tree.js";
import { button, fold, problem, quiet, section, tool, unseen } from "./widgets.js";
import { capital, counted, number } from "./words.js";

const TITLE = "About this strategy";
const MORE = 120;
let typing = null; // { draft, miss } while a secret is entered
let listed = { node: null, most: MORE };

// The turns that lead to the line's position, those before the strategy starts included.
export function turnsOf(data, line) {
  const path = follow(data.tree, line);
  return [...data.after, ...path.slice(1).map((node, at) => [path[at].guess, node.reply])];
}

// `online` goes to another line. `more` has what only the app can add: { bar, status, about, actions, aside }.
export function explorer(data, line, online, more = {}) {
  const { rules, after } = data;
  const path = follow(data.tree, line);
  const [node, here] = [path.at(-1), line.slice(0, path.length - 1)];
  const isWon = line[here.length] === WON && node.wins > 0;
  const turns = turnsOf(data, line);
  const go = (next) => {
    typing = null;
    showAside(null);
    online(next);
  };
  const rows = turns.map(([guess, reply], at) =>
    at < after.length
      ? { guess, reply, note: "given" }
      : {
          guess,
          reply,
          action: `Go back to turn ${at + 1}`,
          onpick: () => go(here.slice(0, at - after.length)),
        },
  );
  const lookFor = () => {
    typing = { draft: BLANK };
  };
  const noun = rules.secrets && rules.guesses > rules.secrets ? "secret" : rules.words.code; // other words may fit
  const isAstray = line.length > here.length + isWon;
  return board({
    rules,
    bar: more.bar,
    status: more.status,
    lead: [
      !data.valid &&
        problem(
          `This strategy is broken${data.secret ? `, and never finds ${data.secret}` : ""}: ${data.reason}. So it has no totals.`,
        ),
      isAstray && problem("The link goes on with a reply that this strategy does not have."),
      after.length > 0 && quiet(`This strategy starts after ${counted(after.length, "given turn")}.`),
    ],
    columns: [
      {
        rows: [
          ...rows,
          isWon
            ? { guess: node.guess, reply: rules.win, isWon }
            : { guess: node.guess, note: `${counted(node.secrets, noun)} left` },
        ],
      },
    ],
    below: isWon
      ? h("h2.outcome", { role: "status" }, `Found in ${counted(turns.length + 1, "guess")}.`)
      : replies(data, node, (reply) => go([...here, reply])),
    ...(typing
      ? typingSecret(data, go)
      : {
          result: h(
            ".actions",
            {},
            tool("undo", "Back", () => go(isWon ? here : here.slice(0, -1)), {
              disabled: !isWon && here.length === 0,
            }),
            tool("search", "Try a secret", lookFor),
            more.actions,
          ),
        }),
    aside: {
      title: TITLE,
      contents: [
        section(
          "The whole strategy",
          more.about,
          quiet(`${capital(rules.summary)}.`),
          data.valid && statistics(data),
        ),
        fold("The secrets left here", () => secretsLeft(data, node, (rest) => go([...here, ...rest]))),
        more.aside,
      ],
    },
  });
}

function statistics(data) {
  return [
    figures({
      Secrets: number(data.secrets),
      "Total guesses": number(data.total),
      Average: data.average.toFixed(4),
      "Longest game": data.worst,
    }),
    histogram(data.histogram, "Secrets by the guesses that they take"),
  ];
}

function replies({ rules, valid }, node, onreply) {
  const children = node.children.map(unpack);
  const unserved = node.secrets - node.wins - children.reduce((sum, child) => sum + child.secrets, 0);
  const cells = (...texts) => texts.map((text) => h("span.figure", {}, text));
  const most = Math.max(1, ...children.map((child) => child.secrets));
  const branch = (child) => {
    const [average, worst] = valid ? [(child.total / child.secrets).toFixed(2), child.worst] : ["–", "–"];
    return h(
      "li",
      {},
      h(
        "button.branch",
        {
          type: "button",
          "--share": child.secrets / most,
          onclick: () => onreply(child.reply),
        },
        replyView(child.reply, rules),
        unseen("then"),
        codeView(child.guess, rules),
        cells(number(child.secrets)),
        unseen("left; on average"),
        cells(average),
        unseen("at most"),
        cells(worst),
      ),
    );
  };
  const win = h(
    "li",
    {},
    h(
      "button.branch",
      { type: "button", onclick: () => onreply(WON) },
      h("strong", {}, "That’s it"),
      h("span"),
      cells(1),
    ),
  );
  return h(
    ".branches",
    { tabindex: -1, "data-home": true },
    quiet("Pick the reply that this guess earns."),
    h(
      ".branch.heads",
      { "aria-hidden": true },
      h("span", {}, "Reply"),
      h("span", {}, "Next guess"),
      cells("Left", "Avg", "Max"),
    ),
    h("ul", { key: node.guess }, children.map(branch), node.wins > 0 && win),
    unserved > 0 &&
      problem(
        `The strategy has no guess for ${counted(unserved, "secret")} here. If your reply is missing, that may be why.`,
      ),
    valid &&
      quiet(
        "Avg and Max are the guesses in all, from the start of the game. If your reply is missing, an earlier one was wrong.",
      ),
  );
}

function typingSecret(data, go) {
  const onmove = ({ code }) => {
    for (const [secret, line] of secretsIn(unpack(data.tree))) if (secret === code) return go(line);
    typing.miss = code;
  };
  const cancel = () => {
    typing = null;
  };
  return {
    ask: { submit: "Show its line", oncancel: cancel, more: button("Cancel", cancel) },
    prompt: typing.miss
      ? h("p.problem", {}, `${typing.miss} is not among the secrets that this strategy finds.`)
      : "Enter a secret, to see how it is found.",
    draft: typing.draft,
    ondraft: (draft) => {
      typing = { draft };
    },
    onmove,
  };
}

function secretsLeft({ rules }, node, online) {
  if (listed.node !== node.children) {
    const all = [...secretsIn(node)].sort(([a], [b]) => (a < b ? -1 : 1));
    listed = { node: node.children, all, most: MORE };
  }
  const { all, most } = listed;
  const choice = ([secret, line]) =>
    h(
      "button.choice",
      { type: "button", tabindex: -1, onclick: () => online(line) },
      codeView(secret, rules),
    );
  return [
    h(".codes", {}, all.slice(0, most).map(choice)),
    all.length > most &&
      button(`Show more of the ${number(all.length)}`, () => Object.assign(listed, { most: 3 * most })),
  ];
}

// On going to another strategy, whose symbols may differ.
export function stopTyping() {
  typing = null;
}
