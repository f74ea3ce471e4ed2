// Advice for a game that is played elsewhere. The address holds the whole state.
import { attempt, call } from "./api.js";
import { conflictView } from "./conflict.js";
import { button, card, counted, field, fill, form, h, number, range, select, submit } from "./dom.js";
import { RULE_NAMES, codeInput, replyInput, rulesInput } from "./inputs.js";
import { codeView, rulesInWords } from "./pegs.js";

const BASES = { optimal: "Best play, proved", heuristic: "By a rule of thumb", sampled: "Judged on a sample" };

function stateFrom(query) {
  const state = { choices: { game: "mastermind" }, rows: [], consistent: query.has("consistent") };
  for (const [name, value] of query) {
    const turn = /^(\d+)\.(\d*)\.(.*)$/.exec(value);
    if (RULE_NAMES.includes(name)) state.choices[name] = name === "pegs" ? Number(value) : value;
    else if (turn && (name === "turn" || name === "muted")) {
      const [, black, white, guess] = turn;
      state.rows.push({ guess, black: Number(black), white: white ? Number(white) : null, muted: name === "muted" });
    }
  }
  return state;
}

function addressOf({ choices, rows, consistent }) {
  const query = new URLSearchParams(choices);
  for (const row of rows) query.append(row.muted ? "muted" : "turn", `${row.black}.${row.white ?? ""}.${row.guess}`);
  if (consistent) query.append("consistent", "1");
  return `#assistant?${query}`;
}

export function assistantView(catalog, query, onaddress) {
  let state = stateFrom(query);
  let rules, entry;
  let requests = 0;
  const [rowsView, entryView, adviceView] = [h("ol.board"), h(".stack"), h(".stack.advice", { "aria-live": "polite" })];
  const choices = rulesInput(catalog, state.choices, () => change({ choices: choices.read() }));
  const consistent = h("input", { type: "checkbox", checked: state.consistent,
    onchange: () => change({ consistent: consistent.checked }) });
  const pasted = h("textarea", { rows: 4, required: true, placeholder: "1122 0 1\n1344: 1 black, 2 white" });
  const notes = h("p.quiet");

  const change = (changes) => attempt(() => update(changes));
  const replaced = (row, changes) => change({ rows: state.rows.map((own) => (own === row ? { ...row, ...changes } : own)) });
  const normal = async (guess) => (await call("code", { rules: state.choices, code: guess })).code;
  // A wrong reply may hold any number, and must show as it is.
  const countsWith = (count) => [...new Set([...range(rules.pegs + 1), count ?? 0])];

  async function update(changes) {
    state = { ...state, ...changes };
    onaddress(addressOf(state));
    const request = ++requests;
    const live = state.rows.filter((row) => !row.muted);
    try {
      if (changes.choices || !rules) {
        const resolved = await call("rules", { rules: state.choices });
        if (request !== requests) return;
        rules = resolved;
        showEntry();
      }
      showRows(live);
      const turns = live.map((row) => [row.guess, row.black, row.white]);
      const advice = await call("advice", { rules: state.choices, turns, consistent: state.consistent });
      if (request !== requests) return;
      markRows(live, advice.check);
      fill(adviceView, adviceFor(advice, live));
    } catch (error) {
      if (request === requests) fill(adviceView, h("p.problem", {}, error.message));
    }
  }

  function showRows(live) {
    fill(rowsView, state.rows.map((row, at) => {
      const name = `row ${at + 1}`;
      const count = (kind, more = []) => h("label.pair", {}, h(`span.mark.${kind}`),
        select([...countsWith(row[kind]).map((n) => [n, n]), ...more], row[kind] ?? "", {
          "aria-label": `${kind}s of ${name}`, "data-key": `${kind} ${at}`,
          onchange: ({ target }) => replaced(row, { [kind]: target.value ? Number(target.value) : null }),
        }));
      const shown = h("button.pick", { type: "button", "aria-label": `Edit ${name}: ${row.guess}`, "data-key": `edit ${at}`,
        onclick: () => edit(row, shown) }, codeView(row.guess, rules));
      return h(`li.turn.editable${row.muted ? ".muted" : ""}`, {},
        h("span.count", {}, row.muted ? "–" : live.indexOf(row) + 1), shown,
        h("span.reply", {}, count("black"), count("white", [["", "?"]])),
        h("span.tools", {}, h("span.quiet.left"),
          button("Mute", () => replaced(row, { muted: !row.muted }),
            { "aria-pressed": String(row.muted), "aria-label": `Mute ${name}`, "data-key": `mute ${at}` }),
          button("✕", () => change({ rows: state.rows.filter((own) => own !== row) }), { "aria-label": `Remove ${name}` })));
    }));
  }

  function edit(row, shown) {
    const input = h("input", { value: row.guess, "aria-label": "Edited guess", "data-key": shown.dataset.key });
    const editor = form(".row", () => attempt(async () => replaced(row, { guess: await normal(input.value) })),
      input, submit("Save"));
    editor.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      editor.replaceWith(shown);
      shown.focus();
    });
    shown.replaceWith(editor);
    input.select();
  }

  function markRows(live, check) {
    live.forEach((row, at) => {
      const element = rowsView.children[state.rows.indexOf(row)];
      element.classList.toggle("conflict", check.conflict.includes(at + 1));
      fill(element.querySelector(".left"), `${number(check.turns[at].left ?? 0)} left`);
    });
  }

  function showEntry() {
    entry = codeInput("Guess", rules);
    const reply = replyInput(rules, "assistant");
    let isAdding = false;
    const add = () => attempt(async () => {
      if (isAdding) return;
      isAdding = true;
      const row = { guess: await normal(entry.read()).finally(() => (isAdding = false)), ...reply.read(), muted: false };
      showEntry();
      entry.input.focus();
      await update({ rows: [...state.rows, row] });
    });
    // A turn is not whole until it has its reply.
    entry.input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      reply.focus();
    });
    fill(entryView, form(".stack", add, entry.element, reply.element,
      h(".row", {}, submit("Add turn"), button("Clear all", () => change({ rows: [] })))));
  }

  function adviceFor({ check, hint, codes }, live) {
    if (check.valid === null) return h("p.problem", {}, "The time ran out before this game was decided.");
    if (!check.valid) return conflictView(check, catalog, (turn, black, white) => replaced(live[turn - 1], { black, white }));
    const use = (code) => () => {
      entry.write(code);
      entry.input.focus();
    };
    return [
      h(".row.suggestion", {}, codeView(hint.guess, rules), button("Use it", use(hint.guess))),
      h("p", {}, h("strong", {}, `${BASES[hint.basis]}. `), hint.explanation),
      h("h3", {}, `${counted(check.count, "code")} left`),
      h("p.codes", {}, codes.map((code) => button(code, use(code), { tabindex: -1 })),
        check.count > codes.length && h("span.quiet", {}, `and ${number(check.count - codes.length)} more`)),
      h("p.quiet", {}, `${rulesInWords(rules)}. ${check.notes.join(" ")}`),
    ];
  }

  const paste = () => attempt(async () => {
    const read = await call("read", { rules: state.choices, text: pasted.value });
    pasted.value = "";
    fill(notes, read.notes.join(" "));
    const rows = read.turns.map(([guess, black, white]) => ({ guess, black, white, muted: false }));
    await update({ rows: [...state.rows, ...rows] });
  });

  change({ choices: state.choices });
  return h(".columns", {},
    card("The game so far", choices.element, rowsView, entryView,
      h("details", {}, h("summary", {}, "Paste turns"),
        form(".stack", paste, field("Turns, in any common notation", pasted), submit("Add these"), notes))),
    card("What to play", adviceView, h("label.pair", {}, consistent, "Only guesses that could win")));
}
