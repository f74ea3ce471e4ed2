"""`hint`: the next guess, and why."""

from collections.abc import Callable
from dataclasses import dataclass

from pegwise.coach.chooser import Basis, Choice, Chooser
from pegwise.coach.exact_ranking import ranked_exactly
from pegwise.coach.position import Position
from pegwise.core.errors import LimitError, OptionError, as_count, counted
from pegwise.core.results import Result
from pegwise.core.rules import Rules, spelling
from pegwise.core.transcript import Transcript, clues_of, notes_on, require_transcript
from pegwise.engine.ranking import Measure
from pegwise.solving.objectives import Objective, check_aim
from pegwise.solving.solution import Progress, check_progress

MAX_TOP = 100


@dataclass(frozen=True, kw_only=True)
class Suggestion(Result):
    """A guess, with how many codes are `left` now and how many would be after it.

    `expected_guesses` counts this guess and all later ones, where that is known.
    """

    guess: str
    is_candidate: bool
    left: int
    worst_left: int
    expected_left: float
    expected_guesses: float | None
    basis: Basis


@dataclass(frozen=True, kw_only=True)
class Hint(Suggestion):
    """The best guess. If it cannot be the secret, `best_candidate` is the best one that can."""

    rules: Rules
    explanation: str
    best_candidate: Suggestion | None
    top: tuple[Suggestion, ...]
    notes: tuple[str, ...]


def hint(
    game: Transcript,
    *,
    strategy: str | Measure = "optimal",
    objective: Objective = "average",
    consistent: bool = False,
    top: int = 0,
    exact: bool = False,
    progress: Callable[[Progress], object] | None = None,
) -> Hint:
    """Suggest the next guess in any position. `top` asks for a comparison of so many guesses.

    With `exact` they are the very best, valued exactly however long it takes, and `progress` is
    called meanwhile as in `solve`.

    Raises ImpossibleGameError if no secret is left.
    """
    require_transcript(game)
    check_aim(strategy, objective)
    top = as_count("The number of guesses to compare", top, 0)
    if top > MAX_TOP:
        raise LimitError(f"A hint compares {MAX_TOP} guesses at most. Ask for fewer.")
    check_progress(progress)
    if exact and strategy != "optimal":
        raise OptionError("A one-step strategy has no exact values. Give only one of the two.")
    position = Position(game.rules, clues_of(game))
    if exact:
        ranked = ranked_exactly(position, objective, bool(consistent), top or 1, progress)
        (choice, *others), rival = ranked
    else:
        chooser = Chooser(position, strategy, objective, bool(consistent))
        choice = rival = chooser.best()
        if not position.could_be_secret(choice.guess):
            rival = chooser.best_candidate(choice.basis)
        others = chooser.runners_up(choice, top - 1) if top > 1 else []
    best = _described(choice, position)
    candidate = None if best.is_candidate else _described(rival, position)
    return Hint(
        **vars(best),
        rules=game.rules,
        explanation=_explanation(best, candidate),
        best_candidate=candidate,
        top=(best, *(_described(other, position) for other in others))[:top],
        notes=notes_on(game),
    )


def _described(choice: Choice, position: Position) -> Suggestion:
    sizes, further = position.part_sizes(choice.guess), choice.further_guesses()
    return Suggestion(
        guess=spelling(position.rules).write(choice.guess),
        is_candidate=position.could_be_secret(choice.guess),
        left=position.count,
        worst_left=max(sizes),
        expected_left=sum(size * size for size in sizes) / position.count,
        expected_guesses=None if further is None else further / position.count,
        basis=choice.basis,
    )


def _explanation(best: Suggestion, candidate: Suggestion | None) -> str:
    if best.left == 1:
        return f"{best.guess} is the only code left."
    text = (
        f"{counted(best.left, 'code')} are left. After {best.guess} there will be "
        f"{best.worst_left:,} at most, and {best.expected_left:,.1f} on average."
    )
    if not candidate:
        return f"{text} It could be the secret."
    text += f" It cannot be the secret. The best guess that can, {candidate.guess},"
    ours, theirs = best.expected_guesses, candidate.expected_guesses
    leaves = f"leaves up to {candidate.worst_left:,}, and {candidate.expected_left:,.1f} on average"
    if ours and theirs and theirs > ours:
        return f"{text} {leaves}; it needs {theirs:.3f} guesses on average, against {ours:.3f}."
    if ours and theirs == ours:
        return f"{text} needs just as many guesses on average; it {leaves}."
    if candidate.worst_left > best.worst_left or candidate.expected_left > best.expected_left:
        return f"{text} {leaves}."
    return f"{text} {leaves}, but the strategy rates its parts lower."
