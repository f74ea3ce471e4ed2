"""The requests about a game so far, whoever is playing it."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from pegwise.app.fields import Answer, Fields
from pegwise.app.limits import PAGE_SECRETS
from pegwise.coach import hints
from pegwise.coach.chances import likely_codes
from pegwise.coach.chooser import playable
from pegwise.coach.hint_results import Hint
from pegwise.core.codes import Code
from pegwise.core.english_rules import shunned_codes
from pegwise.core.other_words import AMONG_OTHER_WORDS, read_secret, widened
from pegwise.core.rules import Rules, secret_space, spelling
from pegwise.position import Breach, Position, notes_on
from pegwise.records.transcript import Transcript, transcript_of
from pegwise.referee.diagnosis import check_in_play

_CHECK_SECONDS = 5
_CODES_AT_FIRST = 60


def position(fields: Fields) -> Answer:
    """The codes that are left, or else the conflict."""
    game = fields.game()
    left = Position.of(game).ending(won=fields.flag("won")).in_play()
    if not left.count:
        return {"conflict": conflict_in(game)}
    pegs, symbols = game.rules.pegs, list(enumerate(game.rules.symbols))
    columns = (left.secrets[peg::pegs] for peg in range(pegs))
    is_listed = left.rules == game.rules
    return {
        "left": left.counts_by_turn,
        "others": left.going_on().other_count,
        "won": left.is_won,
        "lost": left.is_lost,
        "possible": [[name for symbol, name in symbols if symbol in held] for held in columns],
        "codes": _first_codes(game.rules, _in_order(left), _CODES_AT_FIRST),
        "likely": likely_codes(left) if game.rules.secrets else (),
        "illegal": {
            turn: _breach_in_brief(breach, game.rules)
            for turn, breach in Position.of(game).illegal_turns().items()
        },
        "notes": notes_on(game) if is_listed else (*notes_on(game), AMONG_OTHER_WORDS),
    }


def _breach_in_brief(breach: Breach, rules: Rules) -> str:
    """Why a guess was illegal, in so few words that they fit beside it."""
    if breach.is_of_hard_mode:
        return "not hard mode"
    return "not in the list" if rules.guesses else "not allowed"


def codes(fields: Fields) -> list[str]:
    """The codes that are left, or with "others", the other words that fit."""
    told, most = fields.position().going_on(), fields.optional("most", int) or PAGE_SECRETS
    rules = told.rules
    if not fields.flag("others"):
        return _first_codes(rules, _in_order(playable(told)), most)
    words, secrets = told.under(widened(rules)), secret_space(rules)
    others = (word for word in words if secrets.fault(word))
    return _first_codes(rules, sorted(others, key=shunned_codes(rules).__contains__), most)


def _in_order(left: Position) -> Iterable[Code]:
    """The candidates as they are shown: ascending, or under weights the likeliest first."""
    return left.likeliest_first if left.rules.weights else left


def _first_codes(rules: Rules, found: Iterable[Code], most: int) -> list[str]:
    return spelling(rules).write_many([*islice(found, max(0, min(most, PAGE_SECRETS)))])


def conflict_in(game: Transcript) -> Answer:
    """The turns whose replies cannot all be true, with the reason and the ways to mend them."""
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
    told = fields.position()
    secret = read_secret(told.rules, fields.required("code", str))
    score, write = told.feedback.score, told.feedback.write
    return [
        (turn, write(score(secret, told.clues[turn - 1].guess)))
        for turn in told.wrong_turns(secret)
    ]


def hint(fields: Fields) -> Hint:
    """The next guess. As in `position`, its `others` are only those that `left` does not count."""
    game, consistent = fields.game(), fields.flag("consistent")
    found = hints.hint(game, consistent=consistent, top=fields.optional("top", int) or 0)
    return replace(found, others=Position.of(game).going_on().in_play().other_count)


def reasoning(fields: Fields) -> object:
    """The steps by which a person could deduce what is known so far."""
    from pegwise.referee.explanation import explain  # slow to load, and seldom asked for

    told = fields.position().going_on().in_play()
    return explain(transcript_of(told.rules, told.clues))
