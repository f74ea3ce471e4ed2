// The Puzzles view: the day's puzzle, and more by difficulty.

import { asideButton, board, gameButton, showAside } from "./board.js";
import { closeDialog, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { BLANK } from "./draft.js";
import { catalog, titleOf, withListsPutAway } from "./games.js";
import { helpButton } from "./help.js";
import { codeView, split } from "./pegs.js";
import { dayOf, player, streak } from "./player.js";
import { isOnPegs, replyInWords } from "./replies.js";
import { openForm, rulesDialog } from "./rules_form.js";
import { share, withAddress } from "./share.js";
import { act, dropAction, isActing, statusView, tell } from "./status.js";
import { stepList, withFacts, withoutSlips } from "./steps.js";
import { openStore, undoButton } from "./store.js";
import { actions, button, line, primary, quiet, section, tiles, tool, welcomeScreen } from "./widgets.js";
import { capital, counted } from "./words.js";

const STEPS = "The steps";
const DIFFICULTIES = [
  ["easy", "Easy", "One clue at a time"],
  ["medium", "Medium", "Clues together"],
  ["hard", "Hard", "Try a case"],
];
const ABOUT =
  "Each clue is a guess with its true reply, and just one code fits them all. Cross out what cannot be there, and pencil in what might. “Next step” makes one deduction for you.";
const FRESH = { draft: BLANK, steps: 0, solved: false };
const UNAIDED = { steps: 0, misses: 0 };

// Each slot has a puzzle, the work on it, and the help that was had, which Undo does not take back.
const store = openStore("puzzles", () => ({
  shown: "daily",
  daily: null,
  dailyWork: FRESH,
  dailyHelp: UNAIDED,
  extra: null,
  extraWork: FRESH,
  extraHelp: UNAIDED,
}));
let miss = null; // the last wrong answer: { work, turn, earned, code }

export const puzzlesView = { store, enter, draw };

// Shows today's puzzle. An unfinished one of another day stays until the player moves on.
function enter() {
  const { shown, daily, dailyWork, dailyHelp } = store.state;
  const { code, crossed, pencil } = dailyWork.draft;
  const isBegun = !dailyWork.solved && [code, crossed, pencil, dailyHelp.steps || []].flat(2).some(Boolean);
  if (shown === "daily" && !isBegun) showDaily();
  else if (daily && daily.day !== dayOf(new Date())) tell("There is a new daily puzzle, in the menu above.");
}

function showDaily() {
  const day = dayOf(new Date());
  if (store.state.daily?.day === day) store.set({ shown: "daily" });
  else fetchPuzzle("daily", "daily", { day });
}

// Asks the engine for a puzzle, and shows it in the slot "daily" or "extra".
function fetchPuzzle(slot, name, body) {
  dropAction();
  act(async (ask) => {
    const made = await ask(name, body);
    const game = { ...made.game, choices: await withListsPutAway(made.game.choices) };
    const puzzle = { ...made, day: body.day, game };
    const changes = { shown: slot, [slot]: puzzle, [`${slot}Work`]: FRESH, [`${slot}Help`]: UNAIDED };
    if (store.state[store.state.shown]) store.change("the new puzzle", changes);
    else store.set(changes);
    showAside(null);
  });
}

// Whether there is no choice of difficulty: with a mark for each peg, one clue at a time is nearly
// always enough.
function hasOneLevel(rules) {
  return Boolean(rules) && isOnPegs(rules);
}

function fetchAnother(game, difficulty) {
  fetchPuzzle("extra", "puzzle", {
    rules: game.choices,
    difficulty: hasOneLevel(game.rules) ? null : difficulty,
  });
}

function choose() {
  const { extra, extraWork, shown } = store.state;
  const form = openForm(extra?.game.choices ?? { game: catalog.defaults.puzzle_game });
  const chosen = { difficulty: extra?.difficulty ?? "easy" };
  const leave = (action) => () => {
    closeDialog();
    action();
  };
  const resume = leave(() => store.set({ shown: "extra" }));
  const more = () => [
    actions(
      button("Today’s puzzle", leave(showDaily)),
      shown === "daily" && extra && !extraWork.solved && button("My unfinished one", resume),
    ),
    hasOneLevel(form.rules)
      ? quiet("Puzzles of this game have no choice of difficulty.")
      : tiles("Or a new one", DIFFICULTIES, chosen.difficulty, (difficulty) =>
          Object.assign(chosen, { difficulty }),
        ),
  ];
  const ondone = (game) => fetchAnother(game, chosen.difficulty);
  openDialog(() => rulesDialog({ title: "Puzzles", form, submit: "New puzzle", more: more(), ondone }));
}

function nameOf({ day, game }) {
  if (!day) return titleOf(game);
  if (day === dayOf(new Date())) return "Today’s puzzle";
  return `Puzzle of ${new Date(`${day}T12:00`).toLocaleDateString("en-GB", { day: "numeric", month: "long" })}`;
}

function draw() {
  const slot = store.state.shown;
  const [puzzle, work, help] = ["", "Work", "Help"].map((part) => store.state[slot + part]);
  if (!puzzle) {
    const waiting = isActing() ? quiet("Setting today’s puzzle…") : primary("Today’s puzzle", showDaily);
    return welcomeScreen(".welcome", statusView(), waiting);
  }
  const { game, clues, steps } = puzzle;
  const wrong = miss?.work === work && miss;
  const cited = wrong ? [wrong.turn] : (steps[work.steps - 1]?.turns ?? []);
  const marked = work.solved ? [] : cited;
  const shownSteps = work.solved ? steps : steps.slice(0, work.steps);
  const invitation = quiet("Stuck? “Next step” makes one deduction, and they are listed here.");
  return board({
    rules: game.rules,
    bar: [
      gameButton(nameOf(puzzle), capital(puzzle.difficulty), choose),
      undoButton(store, undefined, !work.solved),
      helpButton(game, ABOUT),
    ],
    status: statusView(),
    lead: h("p.task", {}, puzzle.task),
    columns: [
      { rows: clues.map(([guess, reply], at) => ({ guess, reply, isMarked: marked.includes(at + 1) })) },
    ],
    aside: { title: STEPS, contents: section(STEPS, shownSteps.length ? stepList(shownSteps) : invitation) },
    ...(work.solved ? resultParts(puzzle, work, help) : entryParts(slot, puzzle, work, help, wrong)),
  });
}

// What the board is told until the puzzle is solved.
function entryParts(slot, { game, clues, steps, solution, day }, work, help, wrong) {
  const [workKey, helpKey] = [`${slot}Work`, `${slot}Help`];
  const ondraft = (draft) => {
    const isMark = ["code", "crossed", "pencil"].some((part) => draft[part] !== work.draft[part]);
    if (isMark) store.change("the last mark", { [workKey]: { ...work, draft } });
    else store.set({ [workKey]: { ...work, draft } });
  };
  const step = () => {
    const sound = withoutSlips(work.draft, split(solution, game.rules));
    const draft = withFacts(sound, steps[work.steps], game.rules);
    store.change("the step", { [workKey]: { ...work, steps: work.steps + 1, draft } });
    store.set({ [helpKey]: { ...help, steps: Math.max(help.steps, work.steps + 1) } });
    if (JSON.stringify(sound) !== JSON.stringify(work.draft))
      tell("Some of your marks ruled out the answer, so they are rubbed out.");
  };
  const accept = (answer) => {
    store.set({ [workKey]: { ...work, solved: true, answer } });
    if (day) player.set({ days: [...new Set([...player.state.days, day])] });
    tell(null);
  };
  const onmove = ({ code }) => {
    if (code === solution) return accept(code);
    act(async (ask) => {
      const [misfit] = await ask("attempt", { rules: game.choices, turns: clues, code });
      if (store.state[slot].clues !== clues) return;
      // A stored word puzzle may be unique only among the listed secrets.
      if (!misfit) return accept(code);
      const [turn, earned] = misfit;
      if (!wrong) store.set({ [helpKey]: { ...help, misses: help.misses + 1 } });
      miss = { work, turn, earned, code };
    });
  };
  const last = steps[work.steps - 1];
  return {
    ask: {
      submit: "Check",
      tools: ["cross", "pencil"],
      more: tool("hint", "Next step", step, { disabled: work.steps >= steps.length }),
    },
    prompt: promptFor(wrong, last, work.steps, game.rules),
    isPromptLong: Boolean(last),
    draft: { ...work.draft, held: [] }, // there is no next guess to hold a peg for
    ondraft,
    onmove,
  };
}

// Why the last answer was wrong; or else the last step that was shown, with its number; or else the task.
function promptFor(wrong, step, place, rules) {
  if (wrong) {
    const earned = replyInWords(wrong.earned, rules);
    return h("p.problem", {}, `Not ${wrong.code}: then clue ${wrong.turn} would have earned ${earned}.`);
  }
  if (!step) return `One ${rules.words.code} fits every clue.`;
  const more = step.steps && button("See how", () => showAside(STEPS), { class: "link narrow" });
  return h("div", {}, h("strong", {}, `${place}. `), step.text, more);
}

// What the board is told once it is solved.
function resultParts(puzzle, { answer = puzzle.solution }, { steps, misses }) {
  const aids = [
    steps > 0 && `${counted(steps, "step")} shown`,
    misses > 0 && counted(misses, "wrong answer"),
  ].filter(Boolean);
  const how = aids.length ? `With ${aids.join(" and ")}.` : "At the first try, with no help.";
  const squares = `${"🟨".repeat(steps)}${"🟥".repeat(misses)}🟩`;
  const text = `Pegwise puzzle, ${puzzle.day ?? titleOf(puzzle.game)} (${puzzle.difficulty})\n${squares} ${how}`;
  return {
    result: [
      h("h2.outcome.win", { role: "status" }, "Solved!"),
      line(codeView(answer, puzzle.game.rules)),
      answer !== puzzle.solution &&
        quiet(`It fits every clue. So does ${puzzle.solution}, which the steps lead to.`),
      quiet(how, puzzle.day && ` ${counted(streak(), "day")} in a row.`),
      actions(
        asideButton(STEPS, "Steps"),
        button("Share", () => share(withAddress(text, "puzzles"))),
        primary("Another", () => fetchAnother(puzzle.game, puzzle.difficulty)),
      ),
    ],
  };
}
