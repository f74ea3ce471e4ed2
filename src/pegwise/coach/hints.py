"""`hint`: the next guess, and why."""

import math
from collections.abc import Callable

from pegwise.coach.chances import expected_left, likely_codes, likely_count, win_chance
from pegwise.coach.choices import Choice
from pegwise.coach.chooser import Chooser, playable
from pegwise.coach.hint_results import Hint, Suggestion
from pegwise.core.arguments import as_count, check_progress
from pegwise.core.english_rules import has_dictionary_weights, is_shunned
from pegwise.core.errors import LimitError, OptionError
from pegwise.core.grammar import counted, percentage
from pegwise.core.other_words import AMONG_OTHER_WORDS, others_fit
from pegwise.core.rules import spelling
from pegwise.engine.ranking import Measure
from pegwise.formats.dialects import dialect_of
from pegwise.position import Position, notes_on
from pegwise.records.transcript import Transcript, require_transcript
from pegwise.solving.objectives import ObjectiveName, check_aim
from pegwise.solving.solution import Progress

MAX_TOP = 100

_WORTH_TELLING = 0.001  # a difference in the chance of a win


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
    called meanwhile as in `solve`. Coarse and doubtful words are shunned even then.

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
        (choice, *runners_up), rival = _ranked_exactly(chooser, top or 1, progress)
    else:
        choice = chooser.best()
        choice, *runners_up = chooser.best_few(choice, top) if top > 1 else [choice]
    choice = chooser.fit_to_say(choice)
    runners_up = [
        one for one in runners_up if one.guess != choice.guess and not is_shunned(rules, one.guess)
    ]
    best, candidate = _suggestion_of(choice, chooser), None
    if not best.is_candidate:
        rival = rival or chooser.best_candidate(choice.basis)
        candidate = _suggestion_of(chooser.fit_to_say(rival, only_candidates=True), chooser)

    others, notes = listed.other_count, notes_on(game) + position.notes
    is_among_others = position.rules != rules
    if is_among_others:
        notes += (AMONG_OTHER_WORDS,)
    if position.is_won:
        notes += ("The game is already won.",)
    elif position.is_lost:
        notes += ("No guess is left, so the game is lost. This hint is for playing on.",)
    explanation = _explanation(best, candidate, position, 0 if is_among_others else others)
    if best.win_chance is None and position.turns_left and (outlook := choice.outlook()):
        explanation += f" The chance of a win in time is at least {percentage(1 - outlook.lost)}."
    return Hint(
        **vars(best),
        rules=rules,
        others=others,
        likely=likely_codes(position),
        explanation=explanation,
        best_candidate=candidate,
        top=(best, *(_suggestion_of(one, chooser) for one in runners_up))[:top],
        notes=notes,
    )


def _ranked_exactly(
    chooser: Chooser, count: int, progress: Callable[[Progress], object] | None
) -> tuple[list[Choice], Choice]:
    """So many of the very best guesses, and the best that could be the secret."""
    # Both are slow to import, and seldom needed.
    if chooser.position.rules.weights:
        from pegwise.coach.exact_plans import rank_plans_exactly

        return rank_plans_exactly(chooser.position, count, progress)
    from pegwise.coach.exact_ranking import rank_exactly

    return rank_exactly(chooser.position, chooser.aim, count, progress)


def _suggestion_of(choice: Choice, chooser: Chooser) -> Suggestion:
    """The choice with its figures, as users see it."""
    position, guess, outlook = chooser.position, choice.guess, choice.outlook()
    sizes = chooser.one_step.part_sizes(guess)
    return Suggestion(
        guess=spelling(position.rules).write(guess),
        is_candidate=guess in position,
        chance=position.chance_of(guess),
        left=position.count,
        worst_left=max(sizes),
        expected_left=expected_left(position, guess, sizes),
        expected_guesses=outlook and outlook.guesses,
        win_chance=win_chance(position, outlook, choice.basis),
        basis=choice.basis,
    )


def _explanation(
    best: Suggestion, candidate: Suggestion | None, position: Position, others: int
) -> str:
    """The hint in words. `others` counts the words that fit besides those that are left."""
    rules = position.rules
    noun = "secret" if others else dialect_of(rules).code
    if rules.secrets and not has_dictionary_weights(rules):
        noun = f"listed {noun}"  # the other side may know words that no list has
    besides = f", but {others_fit(others)} too" if others else ""
    if best.left == 1:
        return f"{best.guess} is the only {noun} left{besides}."
    if (likely := likely_count(position)) < best.left:
        besides = f", {likely:,} of them likely{besides}"
    text = f"{counted(best.left, noun)} are left{besides}."
    if position.turns_left != 1:
        text += (
            f" After {best.guess} there will be {best.worst_left:,} at most, and "
            f"{best.expected_left:,.1f} on average."
        )
    if candidate:
        return f"{text} It cannot be the secret. {_comparison(best, candidate)}"
    if position.turns_left == 1:
        return f"{text} This is the last guess, so it must be one of them."
    if rules.weights:
        return f"{text} The chance that it is the secret is {percentage(best.chance)}."
    return f"{text} It could be the secret."


def _comparison(best: Suggestion, candidate: Suggestion) -> str:
    """A sentence on why the best guess that could be the secret is no better than the best."""
    text = f"The best guess that can, {candidate.guess},"
    ours, theirs, is_riskier = best.win_chance, candidate.win_chance, False
    if ours is not None and theirs is not None:
        is_riskier = theirs < ours
        if ours - theirs >= _WORTH_TELLING:
            chances = f"{percentage(theirs)}, against {percentage(ours)}"
            return f"{text} wins in time with a chance of {chances}."
    ours, theirs = best.expected_guesses, candidate.expected_guesses
    leaves = f"leaves up to {candidate.worst_left:,}, and {candidate.expected_left:,.1f} on average"
    if ours and theirs and math.isclose(ours, theirs):
        return f"{text} needs just as many guesses on average; it {leaves}."
    if ours and theirs and theirs > ours:
        return f"{text} {leaves}; it needs {theirs:.3f} guesses on average, against {ours:.3f}."
    if is_riskier:
        return f"{text} is a little likelier to lose."
    if candidate.worst_left > best.worst_left or candidate.expected_left > best.expected_left:
        return f"{text} {leaves}."
    return f"{text} {leaves}, but the strategy rates its parts lower."
