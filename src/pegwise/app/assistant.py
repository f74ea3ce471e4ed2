"""What can be said of a game so far, whoever is playing it."""

from typing import Any

from pegwise.app.fields import Fields
from pegwise.coach import hints, reviews
from pegwise.coach.position import Position
from pegwise.core.codes import codes_in
from pegwise.core.errors import ImpossibleGameError
from pegwise.core.rules import feedback_of, read_legal, spelling
from pegwise.core.transcript import Clues, Transcript, agrees, clues_of, is_won, notes_on
from pegwise.referee.diagnosis import check

_CHECK_SECONDS = 5
_CODES_AT_FIRST = 60


def position(fields: Fields) -> dict[str, Any]:
    """The codes that are left, or else the conflict."""
    game = _game(fields)
    try:
        now = Position(game.rules, clues_of(game))
    except ImpossibleGameError:
        return {"conflict": diagnosis(game)}
    pegs, symbols = game.rules.pegs, list(enumerate(game.rules.symbols))
    columns = (now.secrets[peg::pegs] for peg in range(pegs))
    return {
        "left": now.counts_by_turn,
        "won": is_won(game) or bool(game.turns and fields.optional("won", bool)),
        "possible": [[name for symbol, name in symbols if symbol in held] for held in columns],
        "codes": _first_codes(now, _CODES_AT_FIRST),
        "notes": notes_on(game),
    }


def codes(fields: Fields) -> list[str]:
    game = fields.game()
    now = Position(game.rules, clues_of(game))
    return _first_codes(now, fields.optional("most", int) or now.count)


def _first_codes(now: Position, most: int) -> list[str]:
    pegs = now.rules.pegs
    return spelling(now.rules).write_many([*codes_in(now.secrets[: most * pegs], pegs)])


def diagnosis(game: Transcript) -> dict[str, Any]:
    verdict = check(game, time_limit=_CHECK_SECONDS)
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
    secret = read_legal(game.rules, fields.required("code", str), "secret")
    feedback = feedback_of(game.rules)
    return [
        (turn, feedback.write(feedback.score(secret, clue[0])))
        for turn, clue in enumerate(clues_of(game), 1)
        if not agrees(feedback, secret, clue)
    ]


def hint(fields: Fields) -> hints.Hint:
    consistent = bool(fields.optional("consistent", bool))
    return hints.hint(fields.game(), consistent=consistent, top=fields.optional("top", int) or 0)


def review(fields: Fields) -> reviews.ReviewedTurn | None:
    """Of the last turn. The page asks for one at a time, so that it can show each and can stop."""
    return next(reversed(reviews.review(_game(fields)).turns), None)


def reasoning(fields: Fields) -> object:
    from pegwise.referee.explanation import explain

    return explain(fields.game())


def _game(fields: Fields) -> Transcript:
    """`won` is for feedback whose replies do not show a win."""
    game = fields.game()
    if not (game.turns and fields.optional("won", bool)):
        return game
    return Transcript(game.rules, Clues(clues_of(game), game.turns[-1].guess))
