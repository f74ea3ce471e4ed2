"""Reads a pasted game: under the rules in use, or else under those that it suggests."""

from contextlib import suppress
from typing import Any

from pegwise.app.fields import MAX_TURNS, Fields, on_the_page, with_few_turns, within_limits
from pegwise.app.games import described
from pegwise.core.errors import PegwiseError, TranscriptError
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules, feedback_of, spelling
from pegwise.formats.page_json import page_turns
from pegwise.formats.transcripts.assumed_rules import ASSUMED_RULES
from pegwise.formats.transcripts.reader import half_read, read_transcript
from pegwise.formats.transcripts.replies.style import Style

_ASK_FOR_REPLIES = "Not every reply could be read. You will be asked for those that are missing."
_WORDS = RuleChoices(game="words")


def read(fields: Fields) -> dict[str, Any]:
    """A turn whose reply could not be read has None for it."""
    text, rules = fields.required("text", str), fields.rules()
    refusals = []
    for given in (rules, RuleChoices()):
        try:
            game = with_few_turns(read_transcript(text, given, Style(), on_the_page))
        except TranscriptError as error:
            refusals.append(error)
            continue
        if given is not rules and _is_like_words(game.rules):
            with suppress(TranscriptError):
                game = read_transcript(text, _WORDS, Style(), on_the_page)
        return _answer(game.rules, rules, page_turns(game), [*game.notes])
    for refusal in refusals:
        if found := _guesses_in(refusal, rules):
            return _answer(found[0], rules, found[1], [_ASK_FOR_REPLIES])
    raise refusals[0]


def _is_like_words(rules: Rules) -> bool:
    """Five free letters make too many secrets, and are seldom what is meant."""
    return (rules.pegs, len(rules.symbols), rules.feedback) == (5, 26, "positions")


def _guesses_in(error: TranscriptError, rules: Rules) -> tuple[Rules, list[Any]] | None:
    guesses = error.guesses[: MAX_TURNS + 1]
    if not guesses:
        return None
    try:
        codes = list(map(spelling(rules).read, guesses))
    except PegwiseError:
        try:
            stand_in = "\n".join(f"{guess}: 0 0" for guess in guesses)
            rules = read_transcript(stand_in, RuleChoices(), Style()).rules
            codes = list(map(spelling(rules).read, guesses))
        except PegwiseError:
            return None
    same = RuleChoices(pegs=rules.pegs, symbols=",".join(rules.symbols), feedback=rules.feedback)
    half = half_read(error, same, Style())
    replies = [reply for _, reply in half[1]] if half else [None] * len(codes)
    write = feedback_of(rules).write
    turns = zip(spelling(rules).write_many(codes), replies, strict=False)
    return rules, [(guess, None if reply is None else write(reply)) for guess, reply in turns]


def _answer(read_as: Rules, in_use: Rules, turns: list[Any], notes: list[str]) -> dict[str, Any]:
    return {
        "game": None if read_as == in_use else described(within_limits(read_as)),
        "turns": turns,
        "notes": [note for note in notes if note != ASSUMED_RULES],
    }
