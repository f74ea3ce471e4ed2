"""`hint`: the next guess, and why."""

from collections.abc import Callable
from dataclasses import dataclass

from pegwise.coach.chooser import Basis, Choice, Chooser, playable
from pegwise.core.arguments import as_count, check_progress
from pegwise.core.coarse_words import is_coarse
from pegwise.core.errors import LimitError, OptionError
from pegwise.core.grammar import counted
from pegwise.core.other_words import AMONG_OTHER_WORDS, others_fit
from pegwise.core.results import Result
from pegwise.core.rules import Rules, spelling
from pegwise.engine.ranking import Measure
from pegwise.formats.dialects import dialect_of
from pegwise.position import Position, notes_on
from pegwise.records.transcript import Transcript, require_transcript
from pegwise.solving.objectives import ObjectiveName, check_aim
from pegwise.solving.solution import Progress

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
    """The best guess. If it cannot be the secret, `best_candidate` is the best one that can.

    `others` counts the listed guesses that fit every reply but are no listed secret.
    """

    rules: Rules
    others: int
    explanation: str
    best_candidate: Suggestion | None
    top: tuple[Suggestion, ...]
    notes: tuple[str, ...]


def hint(
    game: Transcript,
    *,
    strategy: str | Measure = "optimal",
    objective: ObjectiveName = "average",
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
    rules, listed = game.rules, Position.of(game, consistent=bool(consistent)).going_on()
    position = playable(listed)
    chooser = Chooser(position, strategy, objective)
    rival: Choice | None = None
    if exact:
        from pegwise.coach.exact_ranking import rank_exactly  # slow to import, and seldom needed

        ranked = rank_exactly(position, chooser.objective, top or 1, progress)
        (choice, *runners_up), rival = ranked
    else:
        choice = chooser.best()
        runners_up = chooser.runners_up(choice, top - 1) if top > 1 else []
    choice = chooser.fit_to_say(choice)
    runners_up = [
        one for one in runners_up if one.guess != choice.guess and not is_coarse(rules, one.guess)
    ]
    best, candidate = _suggestion_of(choice, chooser), None
    if not best.is_candidate:
        rival = rival or chooser.best_candidate(choice.basis)
        candidate = _suggestion_of(chooser.fit_to_say(rival, only_candidates=True), chooser)

    others, notes = listed.other_count, notes_on(game) + position.notes
    is_among_others = position.rules != rules
    if is_among_others:
        notes += (AMONG_OTHER_WORDS,)
    return Hint(
        **vars(best),
        rules=rules,
        others=others,
        explanation=_explanation(best, candidate, rules, 0 if is_among_others else others),
        best_candidate=candidate,
        top=(best, *(_suggestion_of(one, chooser) for one in runners_up))[:top],
        notes=notes,
    )


def _suggestion_of(choice: Choice, chooser: Chooser) -> Suggestion:
    """The choice with its figures, as users see it."""
    position = chooser.position
    sizes, further = chooser.one_step.part_sizes(choice.guess), choice.further_guesses()
    return Suggestion(
        guess=spelling(position.rules).write(choice.guess),
        is_candidate=choice.guess in position,
        left=position.count,
        worst_left=max(sizes),
        expected_left=sum(size * size for size in sizes) / position.count,
        expected_guesses=None if further is None else further / position.count,
        basis=choice.basis,
    )


def _explanation(best: Suggestion, candidate: Suggestion | None, rules: Rules, others: int) -> str:
    """The hint in words. `others` counts the words that fit besides those that are left."""
    noun = "secret" if others else dialect_of(rules).code
    if rules.secrets:
        noun = f"listed {noun}"  # the other side may know words that no list has
    besides = f", but {others_fit(others)} too" if others else ""
    if best.left == 1:
        return f"{best.guess} is the only {noun} left{besides}."
    text = (
        f"{counted(best.left, noun)} are left{besides}. After {best.guess} there will be "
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
