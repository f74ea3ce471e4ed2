"""Reads a pasted game: under the rules in use, or else under those that it suggests."""

from collections.abc import Sequence

from pegwise.app.fields import Answer, Fields, option_on_the_page
from pegwise.app.games import game_with
from pegwise.app.limits import PAGE_TURNS, is_within_limits, require_few_turns
from pegwise.core.errors import LimitError, TranscriptError
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules, feedback_of, spelling
from pegwise.formats.transcripts.assumed_rules import ASSUMED_RULES
from pegwise.formats.transcripts.found import Refusal
from pegwise.formats.transcripts.reader import half_read_game, read_or_refuse, read_transcript
from pegwise.formats.transcripts.replies.style import Style
from pegwise.records.transcript import turns_as_text

_Turns = Sequence[tuple[str, str | None]]

_TOO_LARGE = "If the secret is from a list, choose “Your own list” as the game, and paste again."


def read(fields: Fields) -> Answer:
    """The turns in the text, and its game if that is another. An unreadable reply is None."""
    text, in_use = fields.required("text", str), fields.rules()
    refusals, too_large = list[Refusal](), None
    for given in (in_use, RuleChoices(), RuleChoices(game="words")):
        game = read_or_refuse(text, given, Style(), option_on_the_page)
        if isinstance(game, Refusal):
            refusals.append(game)
            continue
        turns: _Turns = turns_as_text(game)
        require_few_turns(len(turns))
        if is_within_limits(game.rules):
            return _answer(game.rules, in_use, turns, game.notes)
        too_large = game.rules
    if too_large:
        raise LimitError(f"This reads as a game too large for here: {too_large}. {_TOO_LARGE}")
    for refusal in refusals:
        if (rules := _rules_of(refusal.guesses, in_use)) and (turns := _turns_in(refusal, rules)):
            notes = ["You will be asked for each missing reply. See that no guess is missing."]
            return _answer(rules, in_use, turns, notes)
    raise max(refusals, key=lambda refusal: len(refusal.guesses)).as_error()


def _rules_of(guesses: Sequence[str], in_use: Rules) -> Rules | None:
    """Rules that can spell all the guesses, and that the page takes, if there are any."""
    if not 0 < len(guesses) <= PAGE_TURNS:
        return None
    for rules in (in_use, Rules.preset("words")):
        if None not in spelling(rules).read_many(guesses):
            return rules
    try:
        # As text, so that only guesses that would read with a reply beside them suggest rules.
        stand_in = "\n".join(f"{guess}: 0 0" for guess in guesses)
        rules = read_transcript(stand_in, RuleChoices(), Style()).rules
    except TranscriptError:
        return None
    return rules if is_within_limits(rules) else None


def _turns_in(refusal: Refusal, rules: Rules) -> _Turns:
    """The turns of a refused text. There are none if its fault is not in the replies."""
    speller, write = spelling(rules), feedback_of(rules).write
    same = RuleChoices(pegs=rules.pegs, symbols=",".join(rules.symbols), feedback=rules.feedback)
    if half := half_read_game(refusal, same, Style()):
        return [(speller.write(g), None if told is None else write(told)) for g, told in half[1]]
    if refusal.reply_count:
        return []
    return [(speller.write(code), None) for code in speller.read_many(refusal.guesses) if code]


def _answer(read_as: Rules, in_use: Rules, turns: _Turns, notes: Sequence[str]) -> Answer:
    return {
        "game": None if read_as == in_use else game_with(read_as),
        "turns": turns,
        "notes": [note for note in notes if note != ASSUMED_RULES],
    }
