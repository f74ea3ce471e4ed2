"""What can be said of a game so far, whoever is playing it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from pegwise.app.fields import MAX_SECRETS, Fields
from pegwise.coach import hints, reviews
from pegwise.coach.playable import playable
from pegwise.core.coarse_words import is_coarse
from pegwise.core.codes import Code
from pegwise.core.other_words import AMONG_OTHER_WORDS, read_secret, widened
from pegwise.core.rules import Rules, secret_space, spelling
from pegwise.position import Position, notes_on
from pegwise.records.transcript import Transcript, clues_of, transcript_of
from pegwise.referee.diagnosis import check_in_play

_CHECK_SECONDS = 5
_CODES_AT_FIRST = 60


def position(fields: Fields) -> dict[str, Any]:
    """The codes that are left, or else the conflict."""
    game = fields.game()
    won = bool(fields.optional("won", bool))  # for a reply that cannot show it
    left = Position.of(game).ending(won=won).in_play()
    if not left.count:
        return {"conflict": diagnosis(game)}
    pegs, symbols = game.rules.pegs, list(enumerate(game.rules.symbols))
    columns = (left.secrets[peg::pegs] for peg in range(pegs))
    is_listed = left.rules == game.rules
    return {
        "left": left.counts_by_turn,
        "others": left.going_on().other_count,
        "won": left.is_won,
        "possible": [[name for symbol, name in symbols if symbol in held] for held in columns],
        "codes": _first_codes(game.rules, left, _CODES_AT_FIRST),
        "notes": notes_on(game) if is_listed else (*notes_on(game), AMONG_OTHER_WORDS),
    }


def codes(fields: Fields) -> list[str]:
    """Those that are left, or with `others`, the other words that fit."""
    game, most = fields.game(), fields.optional("most", int) or MAX_SECRETS
    rules, position = game.rules, Position.of(game).going_on()
    if not fields.optional("others", bool):
        return _first_codes(rules, playable(position), most)
    words, secrets = position.under(widened(rules)), secret_space(rules)
    others = (word for word in words if secrets.fault(word))
    return _first_codes(rules, sorted(others, key=partial(is_coarse, rules)), most)


def _first_codes(rules: Rules, found: Iterable[Code], most: int) -> list[str]:
    return spelling(rules).write_many([*islice(found, max(0, min(most, MAX_SECRETS)))])


def diagnosis(game: Transcript) -> dict[str, Any]:
    verdict = check_in_play(game, time_limit=_CHECK_SECONDS)
    return {
        "turns": verdict.conflict,
        "reason": verdict.reason,
        "repairs": [(repair.turn, repair.reply) for repair in verdict.repairs],
        "other_rules": verdict.other_rules,
        "complete": verdict.complete,
    }


def misfits(fields: Fields) -> list[tuple[int, str]]:
    """Each turn that a secret does not fit, with the reply that it would earn."""
    game = fields.game()
    secret = read_secret(game.rules, fields.required("code", str))
    position = Position.of(game)
    score, write = position.feedback.score, position.feedback.write
    return [
        (turn, write(score(secret, position.clues[turn - 1].guess)))
        for turn in position.wrong_turns(secret)
    ]


def hint(fields: Fields) -> hints.Hint:
    """Its `others` are as in `position`: only those that `left` does not count."""
    game, consistent = fields.game(), bool(fields.optional("consistent", bool))
    found = hints.hint(game, consistent=consistent, top=fields.optional("top", int) or 0)
    return replace(found, others=Position.of(game).going_on().in_play().other_count)


def review(fields: Fields) -> dict[str, Any] | None:
    """The last turn's review. The page asks for one at a time, so that it can show each and stop.

    `secret` is the whole game's, if that is known. `outlasted` says that the turn ruled out the
    last listed secret.
    """
    game, secret = fields.game(), fields.word("secret")
    if not game.turns:
        return None
    rules, clues = game.rules, clues_of(game)
    named = spelling(rules).read(secret) if secret else None
    position = Position(rules, clues).ending(won=None if clues[-1].guess == named else False)
    written = spelling(rules).write(named) if named else None
    turn = reviews.review(transcript_of(rules, position.clues, secret=written)).turns[-1]
    before, after = position.after_turn(len(clues) - 1).in_play(named), position.in_play(named)
    return vars(turn) | {
        "others_before": before.other_count,
        "outlasted": before.rules == rules and after.rules != rules,
    }


def reasoning(fields: Fields) -> object:
    from pegwise.referee.explanation import explain

    position = Position.of(fields.game()).going_on().in_play()
    return explain(transcript_of(position.rules, position.clues))
