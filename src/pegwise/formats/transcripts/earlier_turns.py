"""The turns that a strategy starts after, as a caller gives them."""

from collections.abc import Sequence
from dataclasses import replace

from pegwise.core.rules import Rules, feedback_of
from pegwise.records.transcript import (
    Transcript,
    clues_of,
    named_secret,
    require_transcript,
    transcript_of,
)


def rules_implied_by(game: Transcript | str | None, rules: Rules) -> Rules:
    """The rules; but with no whites if the game tells none, as when read with reply="black"."""
    if not (isinstance(game, Transcript) and feedback_of(rules).tells_whites):
        return rules
    told = feedback_of(game.rules)
    return replace(rules, feedback=told.name) if told.tells == ("black",) else rules


def as_transcript(game: Transcript | str | None, rules: Rules) -> Transcript:
    """The game under these rules, from whatever a caller has."""
    if isinstance(game, str):
        from pegwise.formats.transcripts.reader import parse_transcript

        return parse_transcript(game, rules)
    if game is None or (isinstance(game, Sequence) and not game):
        return Transcript(rules)
    require_transcript(game)
    clues = clues_of(Transcript(rules, game.turns))
    return transcript_of(rules, clues, secret=named_secret(game))
