"""Reads a pasted game: under the rules in use, or else under those that it suggests."""

from collections.abc import Sequence
from typing import Any

from pegwise.app.fields import MAX_TURNS, Fields, is_within_limits, on_the_page, with_few_turns
from pegwise.app.games import described
from pegwise.core.errors import LimitError, TranscriptError, turns_found
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules, feedback_of, spelling
from pegwise.formats.transcripts.assumed_rules import ASSUMED_RULES
from pegwise.formats.transcripts.reader import half_read, read_transcript
from pegwise.formats.transcripts.replies.style import Style
from pegwise.records.transcript import turns_as_text

_TOO_LARGE = "If the secret is from a list, choose “Your own list” as the game, and paste again."


def read(fields: Fields) -> dict[str, Any]:
    """A turn whose reply could not be read has None for it."""
    text, in_use = fields.required("text", str), fields.rules()
    refusals, too_large = list[TranscriptError](), None
    for given in (in_use, RuleChoices(), RuleChoices(game="words")):
        try:
            game = with_few_turns(read_transcript(text, given, Style(), on_the_page))
        except TranscriptError as error:
            refusals.append(error)
            continue
        if is_within_limits(game.rules):
            return _answer(game.rules, in_use, turns_as_text(game), [*game.notes])
        too_large = game.rules
    if too_large:
        raise LimitError(f"This reads as a game too large for here: {too_large}. {_TOO_LARGE}")
    for refusal in refusals:
        if (rules := _rules_of(refusal.guesses, in_use)) and (turns := _turns_in(refusal, rules)):
            notes = ["You will be asked for each missing reply. See that no guess is missing."]
            return _answer(rules, in_use, turns, notes)
    raise max(refusals, key=lambda refusal: len(refusal.guesses))


def _rules_of(guesses: Sequence[str], in_use: Rules) -> Rules | None:
    if not 0 < len(guesses) <= MAX_TURNS:
        return None
    for rules in (in_use, Rules.preset("words")):
        if None not in spelling(rules).read_many(guesses):
            return rules
    try:
        stand_in = "\n".join(f"{guess}: 0 0" for guess in guesses)
        rules = read_transcript(stand_in, RuleChoices(), Style()).rules
    except TranscriptError:
        return None
    return rules if is_within_limits(rules) else None


def _turns_in(refusal: TranscriptError, rules: Rules) -> list[tuple[str, str | None]]:
    """Nothing, if the fault is not in the replies: the text is then better mended."""
    speller, write = spelling(rules), feedback_of(rules).write
    same = RuleChoices(pegs=rules.pegs, symbols=",".join(rules.symbols), feedback=rules.feedback)
    if half := half_read(refusal, same, Style()):
        return [(speller.write(g), None if told is None else write(told)) for g, told in half[1]]
    if any(reply for _, reply in turns_found(refusal)):
        return []
    return [(speller.write(code), None) for code in speller.read_many(refusal.guesses) if code]


def _answer(read_as: Rules, in_use: Rules, turns: list[Any], notes: list[str]) -> dict[str, Any]:
    return {
        "game": None if read_as == in_use else described(read_as),
        "turns": turns,
        "notes": [note for note in notes if note != ASSUMED_RULES],
    }
