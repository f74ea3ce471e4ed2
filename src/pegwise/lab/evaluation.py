"""`evaluate`: plays a solver of the caller's against every secret."""

import time
from collections import Counter
from collections.abc import Callable
from functools import partial

from pegwise.core.clues import Clue
from pegwise.core.codes import Code, CodeLike
from pegwise.core.errors import CodeError, OptionError, SolverError
from pegwise.core.grammar import counted
from pegwise.core.quoting import quoted
from pegwise.core.rules import Rules, feedback_of, require_rules, spelling
from pegwise.engine.ranking import Ranker
from pegwise.formats.transcripts.writer import turns_in_line
from pegwise.position import Position
from pegwise.records.strategy import MAX_DEPTH, Node
from pegwise.records.transcript import Transcript, clues_of, transcript_of
from pegwise.solving.greedy import check_size
from pegwise.solving.objectives import counting_bound
from pegwise.solving.request import Answer, solution_of
from pegwise.solving.solution import Solution

Solver = Callable[[Transcript], CodeLike]


def evaluate(solver: Solver, rules: Rules) -> Solution:
    """Build the tree of a solver, which is asked for its guess once in each position.

    Raises SolverError if it raises, plays a forbidden guess or does not finish in 100 turns.
    """
    started = time.monotonic()
    if not callable(solver):
        raise OptionError(
            f"A solver is a function from a Transcript to a guess, not {quoted(solver)}."
        )
    require_rules(rules)
    check_size(rules)
    split, decode = Ranker(rules, "first", False, 0).split, feedback_of(rules).decode
    found: Counter[int] = Counter()
    positions = 0

    def played(game: Transcript, secrets: bytes, stuck_from: int) -> Node:
        nonlocal positions
        if len(game.turns) == MAX_DEPTH:
            raise _never_finishes(game, stuck_from, len(secrets) // rules.pegs)
        positions += 1
        guess, turn = _guess_of(solver, game), len(game.turns) + 1
        parts, branches = split(secrets, guess), {}
        if sum(len(part) for _, part in parts) < len(secrets):
            found[turn] += 1
        for number, part in parts:
            reply, stuck = decode(number, rules.pegs), stuck_from if part == secrets else turn
            after = transcript_of(rules, (*clues_of(game), Clue(guess, reply, won=False)))
            branches[reply] = played(after, part, stuck)
        return Node(spelling(rules).write(guess), branches)

    start = Transcript(rules)
    root = played(start, Position(rules).secrets, 0)
    answer = Answer(
        partial(Node, root.guess, dict(root.next)),
        root.guess,
        [found[turn] for turn in range(1, max(found) + 1)],
        counting_bound(rules.secret_count, rules),
        positions,
    )
    return solution_of(start, rules.secret_count, answer, {"strategy": "custom"}, started)


def _guess_of(solver: Solver, game: Transcript) -> Code:
    try:
        guess = solver(game)
    except Exception as error:
        cause = f"raised {type(error).__name__}: {quoted(str(error), 300)}."
        raise _failure(game, cause) from error
    except KeyboardInterrupt as stop:
        stop.add_note(f"The solver was stopped {_position(game)}.")
        raise
    try:
        return Position.of(game).read_guess(guess)
    except CodeError as error:
        is_wrapped = isinstance(guess, list) and len(guess) == 1 < game.rules.pegs
        cure = " Return the code itself, not a list of one." * is_wrapped
        raise _failure(game, f"gave no legal guess. {error}{cure}") from None


def _never_finishes(game: Transcript, stuck_from: int, left: int) -> SolverError:
    """It is shown where it stopped making progress, not a hundred turns later."""
    rules, idle = game.rules, [turn.guess for turn in game.turns[stuck_from:]]
    cause = f"still has {counted(left, 'secret')} to find, and a game may last {MAX_DEPTH} turns."
    if len(idle) > 1:
        cause = (
            f"never finishes. With {counted(left, 'secret')} left it plays "
            f"{', '.join(idle[:3])} and so on to turn {MAX_DEPTH}, and rules nothing out."
        )
    return _failure(transcript_of(rules, clues_of(game)[:stuck_from]), cause)


def _failure(game: Transcript, cause: str) -> SolverError:
    error = SolverError(f"{_position(game).replace('a', 'A', 1)}, the solver {cause}")
    error.game = game
    return error


def _position(game: Transcript) -> str:
    return f"after {quoted(turns_in_line(game), 2000)}" if game.turns else "at the start"
