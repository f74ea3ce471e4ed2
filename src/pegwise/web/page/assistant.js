// The Assistant view: advice for a game that is played elsewhere.

import { adviceAside, hintLine } from "./assistant_advice.js";
import { gameIn, linkTo } from "./assistant_link.js";
import { asideButton, board, gameButton, isAsideSeen, showAside } from "./board.js";
import { conflictAside, conflictInWords, REPAIRS } from "./conflict.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { BLANK, withCode, withReply } from "./draft.js";
import { lookUp } from "./engine.js";
import { gameOf, titleOf, usualGame } from "./games.js";
import { helpButton } from "./help.js";
import { openPaste } from "./paste.js";
import { split, symbolsOf } from "./pegs.js";
import { carriedOver, hidesWin, isOnPegs, repliesAlike } from "./replies.js";
import { REVIEW, reviewKey, reviewView } from "./review.js";
import { openForm, rulesDialog } from "./rules_form.js";
import { statusView, tell, whenKnown } from "./status.js";
import { openStore, undoButton } from "./store.js";
import { actions, button, primary, quiet, section, spread, tool, welcomeScreen } from "./widgets.js";
import { counted, number } from "./words.js";

// `guess` is waiting for its reply, and `editing` is the row that it will replace.
const IDLE = { draft: BLANK, guess: null, editing: null };

const ABOUT =
  "It helps with a game on a real board or in another app. Enter each guess and the reply that it earned, and it suggests the next. Tap a row to change it. The page’s address holds the game, so you can share it.";
const INVITATION =
  "Playing on a real board, or in another app? Enter each guess and its reply, and get the best next guess.";
const blank = () => ({ choices: usualGame().choices, rows: [], consistent: false, ...IDLE });
const store = openStore("assistant", blank, { follows: false });

export const assistantView = { store, enter, draw, address: () => linkTo(store.state) };

function enter(query) {
  const linked = gameIn(query);
  if (!query.toString() || linkTo(linked) === linkTo(store.state)) return;
  const hadRows = store.state.rows.length > 0;
  store.change("opening the link", { ...linked, ...IDLE });
  if (hadRows) tell("This is the game in the link. Undo brings your last one back.");
}

function choose() {
  const form = openForm(store.state.choices);
  openDialog(() => rulesDialog({ title: "The rules", form, submit: "Use these rules", ondone: changeRules }));
}

// Takes up another game. The turns, and the one being entered, stay as far as the new rules can read them.
function changeRules({ choices, rules }) {
  const { rows, draft, guess } = store.state;
  const before = gameOf(store.state.choices).value?.game.rules;
  const isOwn = (symbol) => symbolsOf(rules).includes(symbol);
  const fits = (code) => split(code, rules).length === rules.pegs && split(code, rules).every(isOwn);
  const isAlike = !before || repliesAlike(before, rules);
  const retold = (row) =>
    isAlike ? row : { ...row, won: false, reply: carriedOver(row.reply, before, rules) };
  const keepsRows = rows.every((row) => fits(row.guess));
  const code = draft.code.slice(0, rules.pegs).map((symbol) => (isOwn(symbol) ? symbol : null));
  const hole = [...code, null].findIndex((symbol) => !symbol);
  const keepsGuess = guess && fits(guess);
  store.change("the change of rules", {
    choices,
    rows: keepsRows ? rows.map(retold) : [],
    draft: { ...BLANK, code, at: keepsGuess ? 0 : hole },
    guess: keepsGuess ? guess : null,
    editing: keepsRows ? store.state.editing : null,
  });
  if (!keepsRows) tell("Your turns do not fit these rules. Undo brings them back.");
  else if (store.state.rows.some((row, at) => row.reply == null && rows[at].reply != null)) {
    tell("These rules have another kind of reply, so enter each again. Undo brings the old ones back.");
    askForMissingReply();
  }
}

function paste(game) {
  const onturns = (turns, choices) => {
    const added = turns.map(([guess, reply]) => ({ guess, reply, muted: false, won: false }));
    const { rows, draft } = store.state;
    // A longer copy of the same game carries it on.
    const isRepeated = rows.every(
      (row, at) => row.guess === added[at]?.guess && row.reply === added[at].reply,
    );
    const joined = { rows: [...rows, ...added.slice(isRepeated ? rows.length : 0)], draft };
    store.change("the paste", { ...IDLE, ...(choices ? { choices, rows: added } : joined) });
    askForMissingReply();
  };
  openPaste(game, store.state.rows.length > 0, onturns);
}

function clear() {
  store.change("clearing the board", { rows: [], ...IDLE });
  showAside(null);
  tell("Cleared. Undo brings it back.");
}

// Changes a row, or with null removes it. `what` follows the word "Undo".
function changeRow(what, at, changes) {
  const before = store.state.rows;
  const rows = changes ? before.with(at, { ...before[at], ...changes }) : before.toSpliced(at, 1);
  store.change(what, { rows, ...IDLE });
  askForMissingReply();
}

function askForMissingReply() {
  const at = store.state.rows.findIndex((row) => row.reply == null && !row.muted);
  if (at >= 0) store.set({ ...IDLE, editing: at, guess: store.state.rows[at].guess });
}

function draw() {
  const found = gameOf(store.state.choices);
  if (found.value)
    return boardFor({ ...found.value.game, choices: store.state.choices }, titleOf(found.value.game));
  const ways = !found.isPending && actions(undoButton(store), primary("Choose the rules", choose));
  return welcomeScreen(".welcome", statusView(), whenKnown(found), ways);
}

function boardFor(game, title) {
  const { rows, draft, consistent } = store.state;
  const live = rows.filter((row) => !row.muted && row.reply != null);
  const request = { rules: game.choices, turns: live.map((row) => [row.guess, row.reply]) };
  const position = lookUp("position", { ...request, won: Boolean(live.at(-1)?.won) });
  const { left, conflict, won, lost } = position.value ?? {};
  const rowOf = (row, at) => {
    const turn = live.indexOf(row) + 1;
    return {
      ...row,
      label: turn || "–",
      action: `Change row ${at + 1}`,
      onpick: () => edit(at, game.rules),
      note: turn > 0 && left && !(won && turn === live.length) && `${number(left[turn])} left`,
      isMuted: row.muted || (store.state.editing != null && store.state.editing !== at),
      isMarked: conflict?.turns.includes(turn),
      isWon: won && turn === live.length,
    };
  };
  const use = (code) => {
    store.set({ ...IDLE, guess: code });
    showAside(null);
  };
  const onconsistent = (isOn) => store.set({ consistent: isOn });
  const advice = { game, request, position, consistent, use, onconsistent };
  const repair = (turn, reply) => {
    changeRow("the correction", rows.indexOf(live[turn - 1]), { reply, won: false });
    showAside(null);
  };
  const guesses = live.map((row) => row.guess);
  const mending = conflict && {
    prompt: spread(
      h("p.problem", {}, conflictInWords(conflict, game.rules)),
      asideButton(REPAIRS, "Mend it"),
    ),
    aside: conflictAside(conflict, guesses, game.rules, repair),
  };
  return board({
    rules: game.rules,
    bar: [gameButton(title, "Your game, with advice", choose), undoButton(store), helpButton(game, ABOUT)],
    status: statusView(),
    lead: rows.length === 0 && quiet(INVITATION),
    columns: [{ rows: rows.map(rowOf) }],
    draft,
    ondraft: (own) => store.set({ draft: own }),
    ...(mending ?? (!won && { prompt: hintLine(advice), aside: adviceAside(advice) })),
    ...(won && store.state.editing == null ? resultParts(game, request.turns, lost) : entryParts(game)),
  });
}

function edit(at, rules) {
  const { guess, reply } = store.state.rows[at];
  store.set({ editing: at, guess, draft: withReply(BLANK, reply, rules) });
}

// What the board is told while a turn is entered or changed.
function entryParts(game) {
  const { rows, guess, editing, draft } = store.state;
  const row = rows[editing];
  const turn = rows.length;
  const onmove = (move) => {
    if (move.turn !== store.state.rows.length) return;
    if (move.code) return store.set({ guess: move.code, draft: { ...draft, at: 0, tool: null } });
    const won = Boolean(move.won) && hidesWin(game.rules);
    const made = { guess, reply: move.reply, muted: Boolean(row?.muted), won };
    if (row) changeRow("the change", editing, made);
    else store.change("the turn", { rows: [...rows, made], ...IDLE });
  };
  const reopen = () => store.set({ guess: null, draft: { ...withCode(draft, guess, game.rules), at: 0 } });
  const back = tool("pencil", "Change", reopen, { "aria-label": "Change the guess" });
  const tools = [
    tool("paste", "Paste", () => paste(game)),
    tool("trash", "Clear", clear, { disabled: rows.length === 0 }),
  ];
  const question = `What did this guess earn?${isOnPegs(game.rules) ? " A tap on a tile changes its colour." : ""}`;
  const cancel = () => store.set(IDLE);
  const editor =
    row &&
    spread(
      button(row.muted ? "Count it" : "Leave it out", () =>
        changeRow("the change", editing, { muted: !row.muted }),
      ),
      button("Remove", () => changeRow("the removal", editing, null)),
      button("Cancel", cancel),
    );
  const submit = row ? "Save" : "Add turn";
  return {
    ask: {
      turn,
      guess,
      place: (editing ?? turn) + 1,
      mayNotKnow: true,
      oncancel: row && cancel,
      submit: guess ? submit : "Next",
      more: guess ? back : !row && tools,
    },
    onmove,
    ...((editor || guess) && { prompt: editor || question }),
  };
}

// What the board is told once the game is won.
function resultParts(game, turns, isLate) {
  const outcome = `Cracked in ${counted(turns.length, "guess")}${isLate ? ", past the limit." : "!"}`;
  return {
    result: [
      h("h2.outcome", { role: "status", class: { win: !isLate } }, outcome),
      actions(asideButton(REVIEW), primary("New game", clear)),
    ],
    aside: {
      title: REVIEW,
      contents: isAsideSeen(REVIEW) && [section(REVIEW, reviewView(game, turns, true)), reviewKey()],
    },
  };
}
