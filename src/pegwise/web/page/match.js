// The state of the Play view, and its moves. The round is the engine's, and goes with each move.
import { BLANK, cleared, withCode } from "./draft.js";
import { presetOf, titleOf } from "./games.js";
import { player, record } from "./player.js";
import { act, dropAction, dropRefusal, tell } from "./status.js";
import { openStore } from "./store.js";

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

export function currentRound() {
  return match.state.round ?? UNSTARTED;
}

export function namesOf({ mode }) {
  if (mode !== "friends") return ["You", "The computer"];
  return player.state.names.map((name, at) => name.trim() || `Player ${at + 1}`);
}

export function scoreNow() {
  const { phase, winner } = currentRound();
  return match.state.score.map((count, at) => count + (phase === "over" && at === (winner ?? 2)));
}

export function setDraft(draft, who = currentRound().player) {
  dropRefusal();
  match.set({ drafts: draftsWith(who, draft) });
}

function draftsWith(who, draft) {
  return match.state.drafts.map((own, at) => (at === who ? draft : own));
}

function requestOf({ game, mode, opponent }) {
  return { rules: game.choices, mode, opponent };
}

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

// The move has the `turn` that it answers, which the engine holds against the round.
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
    const draft = move.action === "guess" ? cleared(match.state.drafts[who], setup.game.rules) : BLANK;
    match.change(UNDONE[move.action], { round, drafts: draftsWith(who, draft) });
    recordResult();
  });
}

// An earlier release disputed true replies, if they were for a word that is only a listed guess.
export function judgeAgain() {
  const { id, setup, round: before } = match.state;
  if (!before?.conflict?.other_rules.includes("unlisted")) return;
  act(async (ask) => {
    const move = { action: "resume", turn: before.turn };
    const round = await ask("move", { ...requestOf(setup), round: before, move });
    if (isStill(id, before)) match.set({ round });
  });
}

function isStill(id, round) {
  return match.state.id === id && JSON.stringify(match.state.round) === JSON.stringify(round);
}

export function askForHint(onhint) {
  const [{ setup, id }, { boards, active, player: who, turn }] = [match.state, currentRound()];
  act(async (ask) => {
    const hint = await ask("hint", { rules: setup.game.choices, turns: boards[active].turns });
    if (match.state.id !== id || currentRound().turn !== turn) return;
    match.set({ helped: [...new Set([...match.state.helped, who])] });
    match.change("the hint", {
      drafts: draftsWith(who, withCode(match.state.drafts[who], hint.guess, setup.game.rules)),
    });
    onhint(hint);
  });
}

// Once a secret was found, the round stands. Giving up can be undone, as help.
export function mayUndo() {
  const { phase, quitter } = currentRound();
  return phase !== "over" || quitter != null || match.state.setup.mode === "make";
}

export function undo() {
  const [{ id }, wasOver] = [match.state, currentRound().phase === "over"];
  dropAction();
  match.undo();
  const { phase, player: who, boards } = currentRound();
  const hasLearnt = phase === "guess" || (wasOver && boards.some((own) => own.secret));
  if (match.state.id === id && hasLearnt) match.set({ helped: [...new Set([...match.state.helped, who])] });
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
    duel: setup.mode === "duel" ? ["won", "lost", "drawn"][winner ?? 2] : null,
    helped: helped.length > 0,
  });
}
