// The Play view.

import { board, gameButton, isWide, showAside } from "./board.js";
import { conflictInWords, conflictView, REPAIRS } from "./conflict.js";
import { closeDialog, dialog, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { BLANK } from "./draft.js";
import { lookUp } from "./engine.js";
import { titleOf } from "./games.js";
import { example, helpButton, howToPlay } from "./help.js";
import {
  askForHint,
  begin,
  currentRound,
  judgeAgain,
  match,
  mayUndo,
  namesOf,
  play,
  scoreNow,
  setDraft,
  undo,
} from "./match.js";
import { codeView } from "./pegs.js";
import { resultOf } from "./play_result.js";
import { MODES, openSetup, usualSetup, welcome } from "./play_setup.js";
import { statisticsDialog } from "./player.js";
import { replyInWords } from "./replies.js";
import { act, statusView, whenKnown } from "./status.js";
import { undoButton } from "./store.js";
import { button, iconButton, primary, section, tool, unseen } from "./widgets.js";
import { counted, joined, leftNoun, number, othersFit } from "./words.js";

// What lasts only as long as the turn is on the screen.
let passing = {};

export const playView = { store: match, enter: judgeAgain, draw };

function draw() {
  const { setup, id, drafts } = match.state;
  const choose = () => openSetup(setup ?? usualSetup(), begin);
  if (!setup) return welcome(begin, choose);
  const round = currentRound();
  const moment = `${id} ${round.turn} ${round.phase}`;
  if (passing.moment !== moment) passing = { moment };
  const phase = passing.noting ? noting : { secret, guess, reply, dispute, over: resultOf }[round.phase];
  const isBlank = round.boards.every(({ turns }) => turns.length === 0);
  return board({
    rules: setup.game.rules,
    bar: [
      gameButton(titleOf(setup.game), modeInWords(setup), choose),
      undoButton(match, undo, mayUndo()),
      iconButton("chart", "Statistics", () => openDialog(statisticsDialog)),
      helpButton(setup.game),
    ],
    status: statusView(),
    lead: isBlank && round.phase !== "over" && !isWide() && example(setup.game),
    columns: columnsOf(setup, round),
    draft: drafts[round.player],
    ondraft: setDraft,
    aside: { contents: howToPlay(setup.game) },
    ...phase(setup, round),
  });
}

function modeInWords(setup) {
  const [first, second, drawn] = scoreNow();
  if (setup.mode === "break" || setup.mode === "make" || first + second + drawn === 0)
    return MODES[setup.mode][0];
  const leader = (setup.mode === "duel" ? ["you", "the computer"] : namesOf(setup))[Number(second > first)];
  const score = `${Math.max(first, second)}–${Math.min(first, second)}`;
  return `${score}${first === second ? "" : ` to ${leader}`}${drawn ? `, ${drawn} drawn` : ""}`;
}

function columnsOf(setup, round) {
  const [names, isOver] = [namesOf(setup), round.phase === "over"];
  const wrong =
    round.phase === "dispute"
      ? (misfits(setup, round)?.value?.map(([turn]) => turn) ?? round.conflict.turns)
      : [];
  const columns = round.boards.map(({ breaker, turns, solved }, at) => ({
    title: (setup.mode === "friends" || (setup.mode === "duel" && isOver)) && names[breaker],
    isActive: isOver ? undefined : at === round.active && round.phase !== "secret",
    rows: turns.map(([guess, reply], row) => ({
      guess,
      reply,
      isWon: solved && row === turns.length - 1,
      isMarked: wrong.includes(row + 1),
    })),
  }));
  return setup.mode === "duel" && !isOver ? [columns[round.active]] : columns;
}

// Undo brings a round back, but cannot hide a secret that was seen.
function giveUp({ turn, boards }) {
  const quit = () => {
    closeDialog();
    play({ action: "give-up", turn });
  };
  const confirming = () =>
    dialog("Give up?", h("p", {}, "That ends the round, and shows what is hidden."), [
      button("Give up", quit),
      primary("Play on", closeDialog),
    ]);
  const isHiding = match.state.setup.mode === "break" || boards.some((own) => own.secret);
  return tool("flag", "Give up", isHiding ? () => openDialog(confirming) : quit);
}

function secret(setup, round) {
  const names = namesOf(setup);
  const { isShown = false } = passing;
  const peek = tool("eye", "Show", () => Object.assign(passing, { isShown: !isShown }), {
    "aria-pressed": isShown,
  });
  return {
    ask: { turn: round.turn, submit: "Hide it", isHidden: true, isShown, more: peek },
    prompt: [
      h("strong", {}, names[round.player]),
      `, set a secret while ${names[1 - round.player]} looks away.`,
    ],
    onmove: (move) => play({ action: "secret", ...move }),
  };
}

function guess(setup, round) {
  const { code } = setup.game.rules.words;
  const place = round.boards[round.active].turns.length + 1;
  const prompts = {
    friends: () => [
      h("strong", {}, namesOf(setup)[round.player]),
      round.boards[0].solved ? ", find it now for a draw." : ", your guess.",
    ],
    duel: () => {
      const target = round.boards[0].turns.length;
      const standing =
        place < target
          ? `Now find its ${code}, in fewer.`
          : place === target
            ? "Find it now for a draw."
            : "The duel is lost, but you can play on.";
      return `The computer needed ${counted(target, "guess")}. ${standing}`;
    },
    break: () => `Find the hidden ${code}.${place === 1 ? " Take as many guesses as you need." : ""}`,
  };
  const hint = () => askForHint((found) => Object.assign(passing, { hint: found }));
  const isHinted =
    passing.hint && match.state.drafts[round.player].code.join("") === passing.hint.guess.replaceAll(" ", "");
  return {
    ask: {
      turn: round.turn,
      place,
      submit: "Guess",
      tools: ["cross"],
      more: [tool("hint", "Hint", hint), giveUp(round)],
    },
    prompt: isHinted ? hintInWords(passing.hint, code) : prompts[setup.mode](),
    onmove: (move) => play({ action: "guess", ...move }),
  };
}

function hintInWords({ left, others, worst_left: most, is_candidate: canWin }, code) {
  const noun = leftNoun(code, others);
  const besides = others > 0 ? `, but ${othersFit(others, code)} too` : "";
  if (left === 1) return `This is the only ${noun} left${besides}.`;
  return `${counted(left, noun)} left${besides}. After this guess, ${number(most)} at most${canWin ? "" : ", though it cannot win"}.`;
}

function noteButton(label) {
  return button(label, () => Object.assign(passing, { noting: BLANK }));
}

function reply({ game, mode }, round) {
  const { note } = match.state;
  const { code } = game.rules.words;
  const place = round.boards[round.active].turns.length + 1;
  return {
    ask: {
      turn: round.turn,
      place,
      guess: round.guess,
      submit: "Reply",
      more: [tool("pencil", `My ${code}`, () => Object.assign(passing, { noting: BLANK })), giveUp(round)],
    },
    prompt: [
      unseen(`Is it ${round.guess}? `),
      note
        ? h(".line", {}, `Your ${code} is`, codeView(note, game.rules))
        : place === 1
          ? `Think of a ${game.rules.secrets ? "listed " : ""}${code}, and score my ${mode === "duel" ? "guesses. Then you guess mine" : "guess against it"}.`
          : `Is this your ${code}? Score it.`,
    ],
    onmove: (move) => play({ action: "reply", ...move }),
  };
}

// The note never goes to the engine along with a move, so the computer cannot use it.
function noting({ game }) {
  const end = () => Object.assign(passing, { noting: null });
  const onmove = ({ code }) =>
    act(async (ask) => {
      await ask("misfits", { rules: game.choices, code });
      match.set({ note: code });
      end();
    });
  return {
    ask: { submit: "Keep it", oncancel: end, more: button("Cancel", end) },
    prompt: `Enter your secret ${game.rules.words.code}. The computer will not look.`,
    draft: passing.noting,
    ondraft: (draft) => Object.assign(passing, { noting: draft }),
    onmove,
  };
}

function misfits({ game }, round) {
  const code = match.state.note;
  return code
    ? lookUp("misfits", { rules: game.choices, turns: round.boards[round.active].turns, code })
    : null;
}

function dispute(setup, round) {
  const [{ rules }, { turn, conflict }, code] = [setup.game, round, match.state.note];
  const guesses = round.boards[round.active].turns.map(([own]) => own);
  const repair = (row, reply) => {
    showAside(null);
    play({ action: "correct", turn, row, reply });
  };
  const wrong = (found) => [
    h(
      "p",
      {},
      found.length > 0
        ? `For ${code}, ${joined(found.map(([row, earned]) => `turn ${row} earns ${replyInWords(earned, rules)}`))}.`
        : `Your replies are right for ${code}, but the computer does not know that ${rules.words.code}.`,
    ),
    h(
      ".actions",
      {},
      giveUp(round),
      noteButton(`Not my ${rules.words.code}`),
      found.length > 0 && primary("Correct it", () => play({ action: "rescore", turn, code })),
    ),
  ];
  return {
    result: [
      h("h2", { role: "alert" }, conflictInWords(conflict, rules)),
      code
        ? whenKnown(misfits(setup, round), wrong)
        : [
            h("p", {}, "Enter your secret to see which reply slipped, or undo the last one."),
            h(
              ".actions",
              {},
              giveUp(round),
              button("Mend it", () => showAside(REPAIRS), { class: { narrow: true } }),
              noteButton("Enter my secret"),
            ),
          ],
    ],
    aside: {
      title: REPAIRS,
      contents: section(REPAIRS, conflictView(conflict, guesses, setup.game, repair)),
    },
  };
}
