// A match. The server holds its state; this draws it and sends the moves.
import { attempt, call } from "./api.js";
import { conflictView } from "./conflict.js";
import { button, card, field, fill, form, h, number, select, submit, table } from "./dom.js";
import { codeInput, replyInput, rulesInput, title } from "./inputs.js";
import { codeView, rulesInWords, turnRow } from "./pegs.js";

const MODES = [
  ["duel", "Duel: we both guess"],
  ["break", "I guess"],
  ["make", "The computer guesses"],
  ["friends", "Two people"],
];

export function playView(catalog) {
  const view = h("div");
  const setup = setupCard(catalog, (options) => attempt(async () => show(await call("match", options))));
  let isMoving = false;

  // A second click while the first is on its way would answer the next question.
  function move(match, action, more, then = show) {
    if (isMoving) return;
    isMoving = true;
    attempt(async () => {
      const answer = await call("move", { match: match.match, action, ...more }).finally(() => (isMoving = false));
      then(answer);
    });
  }

  function show(match) {
    sessionStorage.match = match.match;
    const send = (...details) => move(match, ...details);
    const isOver = match.phase === "over";
    const control = h("section.card.control", {},
      { secret, reply, dispute, guess, over }[match.phase](match, send, catalog),
      h(".row.minor", {},
        button("Undo", () => send("undo"), { disabled: !match.can_undo }),
        !isOver && button("Give up", () => send("give-up")),
        button("New match", showSetup)));
    const boards = match.boards.map((board, at) => boardCard(match, board, at));
    fill(view, h(".stack", {}, scoreLine(match), h(".match", {}, boards, control)));
    control.querySelector("[data-key]")?.focus();
    control.scrollIntoView({ block: "nearest" });
    if (isOver) addReviews(match, boards);
  }

  function showSetup() {
    sessionStorage.removeItem("match");
    fill(view, setup);
    setup.querySelector("select").focus();
  }

  fill(view, setup);
  if (sessionStorage.match) call("move", { match: sessionStorage.match, action: "look" }).then(show, showSetup);
  return view;
}

function setupCard(catalog, start) {
  const rules = rulesInput(catalog, { game: "digits" });
  const mode = select(MODES, "duel");
  const opponent = select([
    ["average", "Best: fewest guesses on average"],
    ["worst", "Best: shortest worst case"],
    ["crush", "Best: fewest longest games"],
    ...catalog.one_step.map((name) => [name, name === "first" ? "Easy: the first code that fits" : title(name)]),
  ], "average");
  const aim = () => (catalog.one_step.includes(opponent.value) ? "strategy" : "objective");
  return h("section.card.setup", {},
    h("h2", {}, "A new match"),
    h("p", {}, "Find the hidden code in the fewest guesses. Each guess earns a mark for every right symbol:"),
    h("p.legend", {}, h("span", {}, h("span.mark.black"), "black, in the right place"),
      h("span", {}, h("span.mark.white"), "white, in the wrong place")),
    form(".stack", () => start({ rules: rules.read(), mode: mode.value, [aim()]: opponent.value }),
      rules.element, field("Mode", mode), field("The computer's play", opponent), submit("Start")));
}

function scoreLine({ names, score, round, rules }) {
  return h(".score", {},
    h("strong", {}, `${names[0]} ${score[0]} : ${score[1]} ${names[1]}`),
    h("span.quiet", {}, `Round ${round}${score[2] ? `, ${score[2]} drawn` : ""} · ${rulesInWords(rules)}`));
}

function boardCard(match, board, at) {
  const name = match.names[board.breaker];
  const isActive = at === match.active;
  const turns = isActive && match.guess ? [...board.turns, [match.guess]] : board.turns;
  const rows = turns.map((turn, index) => turnRow(index + 1, turn, match.rules));
  if (isActive) match.dispute?.conflict.forEach((turn) => rows[turn - 1].classList.add("conflict"));
  const element = card(name === "You" ? "Your guesses" : `${name}'s guesses`,
    rows.length ? h("ol.board", {}, rows) : h("p.quiet", {}, "None yet."),
    board.secret && h(".row", {}, "The code was", codeView(board.secret, match.rules)));
  element.classList.toggle("active", isActive);
  return element;
}

function secret(match, send) {
  const code = codeInput("Secret", match.rules, { isSecret: true });
  return form(".stack", () => send("secret", { code: code.read() }),
    h("h2", {}, `${match.names[match.player]}, set your secret`), code.element, submit("Hide it"));
}

function reply(match, send) {
  const answer = replyInput(match.rules, "play");
  return form(".stack", () => send("reply", answer.read()),
    h("h2", { role: "status" }, `Is it ${match.guess}?`),
    h("p.quiet", {}, "Think of a code, and score the guess against it."),
    codeView(match.guess, match.rules), answer.element, submit("Reply"));
}

function dispute(match, send, catalog) {
  const turns = match.dispute.turns.map(({ guess }, at) => [at + 1, `${at + 1}: ${guess}`]);
  const turn = select(turns, turns.length);
  const answer = replyInput(match.rules, "correction");
  return [
    h("h2", {}, "Those replies contradict each other"),
    conflictView(match.dispute, catalog, (turn, black, white) => send("correct", { turn, black, white })),
    h("details", {}, h("summary", {}, "Make another correction"),
      form(".stack", () => send("correct", { turn: Number(turn.value), ...answer.read() }),
        field("Turn", turn), answer.element, submit("Correct it"))),
  ];
}

function guess(match, send) {
  const code = codeInput("Guess", match.rules);
  const advice = h("p.quiet", { role: "status" });
  const hint = () => send("hint", {}, ({ answer }) => {
    code.write(answer.guess);
    fill(advice, answer.explanation);
  });
  return form(".stack", () => send("guess", { code: code.read() }),
    h("h2", {}, match.mode === "friends" ? `${match.names[match.player]}, your guess` : "Find the computer's code"),
    code.element, h(".row", {}, submit("Play it"), button("Hint", hint)), advice);
}

function over(match, send) {
  return form(".stack", () => send("next"),
    h("h2", { role: "status" }, match.outcome, match.helps > 0 && " (With help.)"), submit("Another round"));
}

function addReviews(match, cards) {
  attempt(async () => {
    const { answer } = await call("move", { match: match.match, action: "review" });
    const row = (turn) => [turn.guess, number(turn.left), turn.best_guess,
      (turn.basis === "optimal" ? "" : "~") + turn.loss.toFixed(2)];
    match.boards.forEach(({ turns }, at) => {
      if (answer?.[at]) cards[at].append(table(["Guess", "Left", "Best", "Guesses lost"], answer[at].turns.map(row)));
      for (const { guess, reason } of answer?.[at]?.turns ?? []) {
        if (reason) cards[at].append(h("p", {}, `${guess} could not have won: ${reason}.`));
      }
      const transcript = turns.map((turn) => turn.join(" ")).join("; ");
      if (transcript) cards[at].append(h("code.transcript", {}, transcript));
    });
  });
}
