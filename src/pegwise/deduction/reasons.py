"""Short reasons, to follow a colon: why a game is impossible, or why a guess could not have won."""

from collections.abc import Mapping

from pegwise.core.clues import Clue
from pegwise.core.codes import Code
from pegwise.core.rules import Rules, feedback_of, secret_space
from pegwise.deduction.english import number, so_many
from pegwise.deduction.knowledge import grid_of, lowest
from pegwise.deduction.reasoner import Reasoner, never
from pegwise.deduction.rulebook import Level, OutOfWork, Rulebook
from pegwise.deduction.steps import steps_of
from pegwise.deduction.tallies import tallies_of
from pegwise.deduction.voice import Voice
from pegwise.formats.dialects import dialect_of

_MOST_STEPS, _LONGEST = 4, 400  # or the reason is not short
_MOST_TURNS = 3  # more seldom give a short reason, and a log of games would pay for each try
_MOST_NAMED = 4
_WORK = 20_000


def why_impossible(rules: Rules, clues: Mapping[int, Clue]) -> str | None:
    """Why no secret fits the clues, which are keyed by turn. None if there is no short reason."""
    if len(clues) > (_MOST_STEPS if feedback_of(rules).tells_marks else _MOST_TURNS):
        return None
    book = Rulebook(rules, clues, _WORK)
    reasoner = Reasoner(book)
    try:
        moves = list(reasoner.from_the_start(Level.SEVERAL_TURNS))
    except OutOfWork:
        return None
    if not moves or moves[-1].after or len(moves := reasoner.pruned(moves, never)) > _MOST_STEPS:
        return None
    steps = steps_of(book, reasoner.trimmed(moves, never), dialect_of(rules))
    text = " ".join([step.text for step in steps])
    return text[0].lower() + text[1:-1] if len(text) <= _LONGEST else None


def why_ruled_out(rules: Rules, guess: Code, turn: int, clue: Clue) -> str | None:
    """Why an earlier turn's clue rules the guess out. None if only the guess's blanks clash."""
    grid, feedback = grid_of(secret_space(rules)), feedback_of(rules)
    voice = Voice(rules, grid, {turn: clue}, dialect_of(rules), grid.start, 0)
    true = grid.claims_of(guess)
    tallies, is_all = tallies_of(grid, feedback, turn, clue)
    spoilt = [tally for tally in tallies if (tally.claims & true).bit_count() != tally.value]
    if guess == clue.guess:
        return f"it was already tried on turn {turn}"
    supposing = f"if it were the {voice.words.code}"
    if not spoilt:
        return None if is_all else f"{supposing}, {voice.would_have_had(turn, guess)}"
    # That something is absent is the easiest to see.
    tally = min(spoilt, key=lambda tally: (tally.value > 0, not tally.is_shared))
    found = tally.claims & true
    if feedback.tells_marks:
        told = lowest(tally.claims, tally.value)
        facts = voice.facts(told & ~true, found & ~told)
        return f"the marks of {voice.turn(turn)} show that {facts}"
    if not tally.value:
        return f"{voice.has(tally)}, so {voice.facts(0, lowest(found, _MOST_NAMED))}"
    count = found.bit_count()
    named = f" ({voice.items(found)})" if tally.value < count <= _MOST_NAMED else ""
    would = f"{voice.turn(turn)} would have had {so_many(count, voice.noun(tally))}{named}"
    return f"{supposing}, {would}, but it had {number(tally.value)}"
