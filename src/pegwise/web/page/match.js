// The state of the Play view, and its moves. The round is the engine's, and goes with each move.
import { BLANK, forNextTurn, withCode } from "./draft.js";
import { presetOf, titleOf } from "./games.js";
import { player, record } from "./player.js";
import { act, dropAction, dropRefusal, tell } from "./status.js";
import { openStore } from "./store.js";

const DRAWN = 2; // the place of draws in the score, after those of the two players
const FRESH = { helped: [], note: null, drafts: [BLANK, BLANK] };

// `score` is of the earlier rounds: won by each player, and drawn. `note` is the player's own
// secret. There is a draft for each player.
export const match = openStore("play", () => ({
  setup: null,
  id: null,
  round: null,
  score: [0, 0, 0],
  ...FRESH,
}));

// A first guess can be entered while the engine loads: the secret is drawn when it is played.
const UNSTARTED = {
  boards: [{ breaker: 0, secret: null, turns: [], solved: false }],
  turn: 1,
  phase: "guess",
  player: 0,
  active: 0,
  quitter: null,
};
const UNDONE = {
  secret: "the secret",
  guess: "the guess",
  reply: "the reply",
  correct: "the correction",
  rescore: "the correction",
  "give-up": "giving up",
};

// The round that is being played, as the engine last gave it.
export function currentRound() {
  return match.state.round ?? UNSTARTED;
}

// The names of the two players.
export function namesOf({ mode }) {
  if (mode !== "friends") return ["You", "The computer"];
  return player.state.names.map((name, at) => name.trim() || `Player ${at + 1}`);
}

// The score, with this round in it if it is over.
export function scoreNow() {
  const { phase, winner } = currentRound();
  const score = [...match.state.score];
  if (phase === "over") score[winner ?? DRAWN] += 1;
  return score;
}

// Changes the draft of the player whose move it is.
export function setDraft(draft) {
  dropRefusal();
  match.set({ drafts: draftsWith(currentRound().player, draft) });
}

function draftsWith(who, draft) {
  return match.state.drafts.with(who, draft);
}

function noteHelp(who) {
  match.set({ helped: [...new Set([...match.state.helped, who])] });
}

function requestOf({ game, mode, opponent }) {
  return { rules: game.choices, mode, opponent };
}

// Starts a round. A setup is { game, mode, opponent }.
export function begin(setup, score = [0, 0, 0]) {
  dropAction();
  const adopt = (round) => {
    const isUnfinished =
      currentRound().phase !== "over" && currentRound().boards.some((own) => own.turns.length);
    const id = `${Date.now()}${Math.random().toString().slice(1, 8)}`;
    const fresh = { setup, id, round, score, ...FRESH };
    if (match.state.setup) match.change("the new game", fresh);
    else match.set(fresh);
    tell(isUnfinished ? "A new game. Undo brings the last one back." : null);
  };
  if (setup.mode === "break") adopt(null);
  else act(async (ask) => adopt(await ask("move", requestOf(setup))));
}

// Sends a move to the engine. The move has the `turn` that it answers, which the engine
// holds against the round.
export function play(move) {
  const { id } = match.state;
  act(async (ask) => {
    const request = requestOf(match.state.setup);
    if (!match.state.round) {
      const dealt = await ask("move", request);
      // Apart from the move, so that undoing that keeps the secret.
      if (match.state.id === id && !match.state.round) match.set({ round: dealt });
    }
    const { setup, round: before } = match.state;
    const round = await ask("move", { ...request, round: before, move });
    if (!isStill(id, before)) return tell("The game has changed since, so that move was not played.");
    const who = currentRound().player;
    const draft = move.action === "guess" ? forNextTurn(match.state.drafts[who], setup.game.rules) : BLANK;
    match.change(UNDONE[move.action], { round, drafts: draftsWith(who, draft) });
    recordResult();
  });
}

// Has a stored dispute judged again. An earlier release disputed true replies, if they were for a word
// that is only a listed guess.
export function judgeAgain() {
  const { id, setup, round: before } = match.state;
  if (!before?.conflict?.other_rules.includes("unlisted")) return;
  act(async (ask) => {
    const move = { action: "resume", turn: before.turn };
    const round = await ask("move", { ...requestOf(setup), round: before, move });
    if (isStill(id, before)) match.set({ round });
  });
}

// Whether the match and its round are as they were when a request was sent.
function isStill(id, round) {
  return match.state.id === id && JSON.stringify(match.state.round) === JSON.stringify(round);
}

// Puts a hint into the draft, notes the help, and calls `onhint` with the hint.
export function askForHint(onhint) {
  const [{ setup, id }, { boards, active, player: who, turn }] = [match.state, currentRound()];
  act(async (ask) => {
    const hint = await ask("hint", { rules: setup.game.choices, turns: boards[active].turns });
    if (match.state.id !== id || currentRound().turn !== turn) return;
    noteHelp(who);
    match.change("the hint", {
      drafts: draftsWith(who, withCode(match.state.drafts[who], hint.guess, setup.game.rules)),
    });
    onhint(hint);
  });
}

// Whether Undo is allowed. Once a secret was found, the round stands. Giving up can be undone, as help.
export function mayUndo() {
  const { phase, quitter } = currentRound();
  return phase !== "over" || quitter != null || match.state.setup.mode === "make";
}

// Takes the last change back, which counts as help if the player has learnt something.
export function undo() {
  const [{ id }, wasOver] = [match.state, currentRound().phase === "over"];
  dropAction();
  match.undo();
  const { phase, player: who, boards } = currentRound();
  const hasLearnt = phase === "guess" || (wasOver && boards.some((own) => own.secret));
  if (match.state.id === id && hasLearnt) noteHelp(who);
  recordResult();
  judgeAgain();
}

function recordResult() {
  const [{ setup, id, helped }, { phase, boards, winner }] = [match.state, currentRound()];
  if (phase !== "over" || setup.mode === "friends" || setup.mode === "make") return record(id, null);
  const own = boards.at(-1);
  record(id, {
    game: presetOf(setup.game.choices) ? titleOf(setup.game) : setup.game.rules.summary,
    guesses: own.solved ? own.turns.length : null,
    duel: setup.mode === "duel" ? ["won", "lost", "drawn"][winner ?? DRAWN] : null,
    helped: helped.length > 0,
  });
}
