"""`puzzle`: new puzzles with one answer, no spare clue and a known difficulty."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import NoReturn

from pegwise.core.arguments import as_count, require_choice
from pegwise.core.clues import Clue
from pegwise.core.codes import Code
from pegwise.core.cures import Cure
from pegwise.core.errors import LimitError, OptionError
from pegwise.core.grammar import counted
from pegwise.core.results import Result
from pegwise.core.rules import Rules, feedback_of, require_rules, secret_space, spelling
from pegwise.core.space import how_many
from pegwise.deduction.attempt import Attempt
from pegwise.deduction.rulebook import Level, Rulebook
from pegwise.deduction.steps import DIFFICULTIES, Difficulty, Step, difficulty_of, steps_of
from pegwise.engine.listing import MAX_ENGINE_PEGS, can_list
from pegwise.formats.dialects import dialect_of
from pegwise.puzzles.clues import ClueDrawer
from pegwise.records.transcript import Transcript, transcript_of, written_turns

MAX_PUZZLE_SECRETS = 20_000_000
MAX_PUZZLES = 10_000

# In an Allowance's units. A puzzle that needs more than the first is not worth a person's time.
_WORK_PER_PROOF = 250_000
_WORK_PER_PUZZLE = 1_200_000
_WORK_PER_DRAW, _WORK_PER_PASS, _TESTS_PER_UNIT = 50, 5, 20_000

_MORE_GUESSES = Cure("The clues and the answer take a guess each, so raise {}.", "max_guesses")


@dataclass(frozen=True, slots=True)
class PuzzleTurn:
    """One clue of a puzzle. `black` and `white` are None where the reply does not tell them."""

    guess: str
    black: int | None
    white: int | None
    reply: str


@dataclass(frozen=True, kw_only=True)
class Puzzle(Result):
    """Clues that leave one `solution`, and the `steps` to it. `game` has the clues too."""

    turns: tuple[PuzzleTurn, ...]
    solution: str
    difficulty: Difficulty
    steps: tuple[Step, ...]
    game: Transcript = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class PuzzleSet(Result):
    """Different `puzzles` under one set of rules, and the `seed` that makes them again."""

    rules: Rules
    seed: int
    puzzles: tuple[Puzzle, ...]


def puzzle(
    rules: Rules | None = None,
    *,
    difficulty: Difficulty | None = None,
    count: int = 1,
    seed: int | None = None,
) -> PuzzleSet:
    """Make puzzles, by default for the lock and of any difficulty."""
    return puzzle_set(Rules.preset("lock") if rules is None else rules, difficulty, count, seed)


def puzzle_set(
    rules: Rules,
    difficulty: Difficulty | None,
    count: int,
    seed: int | None,
    on_progress: Callable[[float, str], None] | None = None,
) -> PuzzleSet:
    """The same as `puzzle`, but `on_progress` is told the share that is made, and a text."""
    require_rules(rules)
    if difficulty is not None:
        require_choice("The difficulty", difficulty, DIFFICULTIES)
    if (count := as_count("The count", count)) > MAX_PUZZLES:
        cure = Cure("For more, make several sets, each with its own {}.", "seed")
        raise LimitError(f"The limit is {MAX_PUZZLES:,} puzzles at a time.", cure)
    seed = SystemRandom().randrange(10**6) if seed is None else as_count("The seed", seed, 0)
    if not can_list(secret_space(rules), MAX_PUZZLE_SECRETS):
        raise LimitError(
            f"Puzzles are limited to {MAX_PUZZLE_SECRETS:,} secrets of up to {MAX_ENGINE_PEGS} "
            f"pegs; these rules have {how_many(rules.secret_count)} of {rules.pegs:,}."
        )
    if rules.secret_count == 1:
        raise OptionError("These rules have only one secret, so there is nothing to find.")
    if rules.max_guesses == 1:
        raise OptionError("With one guess in all, there is no turn for a clue.", _MORE_GUESSES)
    maker, made = _Maker(rules, difficulty, Random(seed)), list[Puzzle]()
    while len(made) < count:
        made.append(maker.another() or _refuse(rules, difficulty, len(made)))
        if on_progress:
            on_progress(len(made) / count, f"{len(made):,} of {count:,} puzzles")
    return PuzzleSet(rules=rules, seed=seed, puzzles=tuple(made))


class _Maker:
    """Draws clues until they make a new puzzle of the wanted difficulty."""

    def __init__(self, rules: Rules, difficulty: Difficulty | None, random: Random) -> None:
        self._rules, self._difficulty = rules, difficulty
        self._drawer, self._seen = ClueDrawer(rules, random), set[frozenset[Clue]]()
        self._per_pass = _WORK_PER_PASS + self._drawer.listing.tests // _TESTS_PER_UNIT
        self._work = 0

    def another(self) -> Puzzle | None:
        """A new puzzle, or None if the work for one runs out."""
        self._work, self._drawer.passes = _WORK_PER_PUZZLE, 0
        while self._work > self._drawer.passes * self._per_pass:
            self._work -= _WORK_PER_DRAW
            drawn = self._drawer.draw()
            if drawn and (key := frozenset(drawn[1])) not in self._seen:
                self._seen.add(key)
                if found := self._puzzle_if_wanted(*drawn):
                    return found
        return None

    def _puzzle_if_wanted(self, secret: Code, clues: list[Clue]) -> Puzzle | None:
        """The clues as a puzzle, if they can be reasoned through and are as hard as wanted."""
        rules, wanted = self._rules, self._difficulty
        book = Rulebook(rules, dict(enumerate(clues, 1)), _WORK_PER_PROOF)
        attempt = Attempt(book)
        # An easy puzzle needs no what-if either, though that uses one turn.
        attempt.apply_rules(Level.ONE_TURN if wanted == "easy" else Level.WHAT_IF)
        needs_cases = not attempt.is_solved
        grade = "hard" if needs_cases else difficulty_of(attempt.moves)
        is_wanted = wanted in (None, grade)
        if is_wanted and needs_cases:
            attempt.try_cases(book.grid.claims_of(secret) & book.grid.spots)
        self._work -= _WORK_PER_PROOF - book.allowance.left
        if not (is_wanted and attempt.is_solved):
            return None
        moves = attempt.needed_moves()
        # Pruning may drop the hardest step.
        if wanted not in (None, difficulty := difficulty_of(moves)):
            return None
        game = transcript_of(rules, clues)
        return Puzzle(
            turns=tuple(PuzzleTurn(*turn) for turn in written_turns(game)),
            solution=spelling(rules).write(secret),
            difficulty=difficulty,
            game=game,
            steps=steps_of(book, moves, dialect_of(rules)._replace(turn="clue")),
        )


def _refuse(rules: Rules, difficulty: Difficulty | None, made: int) -> NoReturn:
    """Raise the error for running out of puzzles after so many."""
    kind = f"{difficulty} puzzle" if difficulty else "puzzle"
    if made:
        found = f"Only {counted(made, f'different {kind}')} could be found for these rules."
        raise OptionError(found, Cure("Ask for fewer with {}.", "count"))
    cause = f"No {kind} could be found for these rules."
    limits = [_MORE_GUESSES] if rules.max_guesses else []
    if feedback_of(rules).tells == ("shared",) and not rules.secrets:
        cure = Cure("A total cannot tell anagrams apart, so list the secrets with {}.", "secrets")
    elif difficulty:
        cure = Cure("Try another {}, or other rules.", "difficulty")
    elif limits:
        cure = Cure("Each one that was tried has too many clues, or is too long to explain.")
    else:
        cure = Cure("Each one that was tried is too long to explain. Try smaller rules.")
    raise OptionError(cause, cure, *limits)
