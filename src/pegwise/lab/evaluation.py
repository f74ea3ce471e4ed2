"""`evaluate`: plays a solver of the caller's against every secret."""

import math
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pegwise.core.codes import Code, CodeLike
from pegwise.core.errors import CodeError, OptionError, SolverError
from pegwise.core.grammar import counted
from pegwise.core.picking import with_pickable_secrets
from pegwise.core.quoting import quoted
from pegwise.core.rules import Rules, feedback_of, require_rules, spelling
from pegwise.engine.ranking import Ranker
from pegwise.formats.transcripts.writer import turns_in_line
from pegwise.position import Position
from pegwise.records.strategy import MAX_DEPTH, Node
from pegwise.records.transcript import Transcript, clues_of
from pegwise.solving.answers import TreeAnswer, solution_of
from pegwise.solving.counting import counting_bound
from pegwise.solving.greedy import check_tree_size
from pegwise.solving.solution import Solution

GuessFunction = Callable[[Transcript], CodeLike]


def evaluate(solver: GuessFunction, rules: Rules) -> Solution:
    """Build the tree of a solver, which is asked for its guess once in each position.

    It plays on past the rules' limit, and `lost` is the share of such games. Under `wordle` it
    meets only the secrets that Pegwise picks, and the result's rules have just those.

    Raises SolverError if it raises, plays a forbidden guess or does not finish in 100 turns.
    """
    started = time.monotonic()
    if not callable(solver):
        raise OptionError(
            f"A solver is a function from a Transcript to a guess, not {quoted(solver)}."
        )
    require_rules(rules)
    check_tree_size(rules)
    start = Position(with_pickable_secrets(rules))
    split, decode = Ranker(start, "first", 0).split, feedback_of(rules).decode
    found: dict[int, list[str]] = defaultdict(list)  # the secrets, by the turn that finds them
    positions = 0

    def tree_from(position: Position, secrets: bytes, stuck_from: int) -> Node:
        """The solver's tree for the secrets left. No turn after `stuck_from` ruled any out."""
        nonlocal positions
        if len(position.clues) == MAX_DEPTH:
            raise _never_finishes(position, stuck_from, len(secrets) // rules.pegs)
        positions += 1
        guess, turn = _guess_of(solver, position), len(position.clues) + 1
        text, parts, branches = spelling(rules).write(guess), split(secrets, guess), {}
        if sum(len(part) for _, part in parts) < len(secrets):
            found[turn].append(text)
        for number, part in parts:
            reply, stuck = decode(number, rules.pegs), stuck_from if part == secrets else turn
            branches[reply] = tree_from(position.then(guess, reply, won=False), part, stuck)
        return Node(text, branches)

    root = tree_from(Position(rules), start.secrets, 0)
    answer = TreeAnswer(
        partial(Node, root.guess, dict(root.next)),
        root.guess,
        tuple(len(found[turn]) for turn in range(1, max(found) + 1)),
        counting_bound(start),
        positions,
    )
    return _weighed(solution_of(start, answer, {"strategy": "custom"}, started), found)


def _weighed(solution: Solution, found: dict[int, list[str]]) -> Solution:
    """The solution with its average by the secrets' weights, and the share that it loses."""
    weights, limit = solution.rules.weights, solution.rules.max_guesses
    by_turn = {
        turn: math.fsum(weights[secret] for secret in secrets) if weights else len(secrets)
        for turn, secrets in found.items()
    }
    whole = math.fsum(by_turn.values())
    return replace(
        solution,
        average=math.fsum(turn * weight for turn, weight in by_turn.items()) / whole,
        lost=limit and math.fsum(by_turn[turn] for turn in by_turn if turn > limit) / whole,
    )


def _guess_of(solver: GuessFunction, position: Position) -> Code:
    """The solver's guess. Raises SolverError if it fails, or gives none that is legal."""
    game = position.transcript()
    try:
        guess = solver(game)
    except Exception as error:
        cause = f"raised {type(error).__name__}: {quoted(str(error), 300)}."
        raise _failure(game, cause) from error
    except KeyboardInterrupt as stop:
        stop.add_note(f"The solver was stopped {_when(game)}.")
        raise
    try:
        return position.read_guess(guess)
    except CodeError as error:
        is_wrapped = isinstance(guess, list) and len(guess) == 1 < game.rules.pegs
        cure = " Return the code itself, not a list of one." if is_wrapped else ""
        raise _failure(game, f"gave no legal guess. {error}{cure}") from None


def _never_finishes(position: Position, stuck_from: int, left: int) -> SolverError:
    """The error for a game that is too long. It names the last turn that made progress."""
    rules = position.rules
    idle = [spelling(rules).write(clue.guess) for clue in position.clues[stuck_from:]]
    cause = f"still has {counted(left, 'secret')} to find, and a game may last {MAX_DEPTH} turns."
    if len(idle) > 1:
        cause = (
            f"never finishes. With {counted(left, 'secret')} left it plays "
            f"{', '.join(idle[:3])} and so on to turn {MAX_DEPTH}, and rules nothing out."
        )
    return _failure(position.after_turn(stuck_from).transcript(), cause)


def _failure(game: Transcript, cause: str) -> SolverError:
    when = _when(game)
    error = SolverError(f"{when[0].upper()}{when[1:]}, the solver {cause}")
    error.game = game
    return error


def _when(game: Transcript) -> str:
    """The point in the game: 'at the start', or 'after' its turns."""
    return f"after {quoted(turns_in_line(game), 2000)}" if clues_of(game) else "at the start"
