"""A move in a match. The page keeps the round and sends it along, so nothing is kept here."""

from pegwise.app.assistant import conflict_in
from pegwise.app.fields import Answer, Fields
from pegwise.app.games import DEFAULTS
from pegwise.app.limits import PAGE_TURNS
from pegwise.core.arguments import require_choice
from pegwise.core.other_words import read_secret
from pegwise.core.rules import Rules, spelling
from pegwise.engine.ranking import MEASURES
from pegwise.match.answers import MoveError
from pegwise.match.match import Match
from pegwise.match.rounds import Board
from pegwise.position import Position
from pegwise.records.transcript import turns_as_text
from pegwise.records.turns import read_turns

_ACTIONS = "secret", "guess", "reply", "correct", "rescore", "give-up", "resume"


def move(fields: Fields) -> Answer:
    """The round after the move, or with no round, a new one."""
    opponent = fields.choice("opponent", DEFAULTS["opponent"])
    rules, mode = fields.rules(), fields.choice("mode", DEFAULTS["mode"])
    if mode in ("break", "friends"):  # the page keeps its last opponent, who may not suit the rules
        match = Match(rules, mode)
    elif opponent in MEASURES:
        match = Match(rules, mode, strategy=opponent)
    else:
        match = Match(rules, mode, objective=opponent)
    kept = fields.inner("round")
    if boards := kept.optional("boards", list):
        if kept.optional("quitter", int) is not None:
            raise MoveError("The round is already over.")
        played = fields.inner("move")
        was_disputed = kept.optional("phase", str) == "dispute"
        is_disputed = was_disputed and played.optional("action", str) != "resume"
        match.resume([_board(Fields(board), rules) for board in boards], is_disputed)
        _play(match, played, kept.optional("guess", str))
    return _round_of(match)


def _board(fields: Fields, rules: Rules) -> Board:
    """One board of the round that the page kept."""
    secret, told = fields.optional("secret", str), fields.position(rules)
    is_solved = bool(told.clues) and fields.flag("solved")
    return Board(
        fields.required("breaker", int),
        read_secret(rules, secret) if secret else None,
        told.ending(won=is_solved).clues,
        is_solved,
    )


def _play(match: Match, move: Fields, shown_guess: str | None) -> None:
    """Make the move. A reply answers `shown_guess`, which the player was asked to score."""
    action, rules = move.required("action", str), match.rules
    require_choice("The action", action, _ACTIONS)
    if move.required("turn", int) != _turn_of(match):
        raise MoveError("That was for another turn, so it was not played.")
    if action in ("guess", "reply") and len(match.board.clues) >= PAGE_TURNS:
        raise MoveError(f"A round has {PAGE_TURNS} guesses at most. Undo one, or give up.")
    is_win = move.flag("won")
    if action == "reply":
        [(guess, reply)] = read_turns(rules, [(shown_guess, move.required("reply", str))])
        match.reply(reply, is_win, guess)
    elif action == "correct":
        any_guess = rules.symbols[:1] * rules.pegs  # a reply is only read along with one
        [(_, reply)] = read_turns(rules, [(any_guess, move.required("reply", str))])
        match.correct(move.required("row", int), reply, is_win)
    elif action == "guess":
        _guess(match, move.required("code", str))
    elif action == "secret":
        match.set_secret(move.required("code", str))
    elif action == "rescore":
        match.rescore(move.required("code", str))
    elif action == "give-up":
        match.give_up()
    # "resume" only has the round judged again.


def _guess(match: Match, code: str) -> None:
    """Play the guess. A word that the list lacks gets a shorter refusal than the library's."""
    position = Position(match.rules, match.board.clues)
    if position.guesses.listed:
        guess = spelling(match.rules).read(code)
        if guess != match.board.secret and position.guesses.fault(guess):
            raise MoveError(f"{code} is not in the list.")
    match.guess(code)


def _turn_of(match: Match) -> int:
    """How many secrets were set and guesses scored in the round: the number of its next move."""
    boards = match.round.boards
    return sum(len(board.clues) for board in boards) + sum(1 for board in boards if board.secret)


def _round_of(match: Match) -> Answer:
    """The round as the page keeps it."""
    phase, write = match.phase, spelling(match.rules).write
    return {
        "boards": [
            {
                "breaker": board.breaker,
                "secret": write(board.secret) if board.secret else None,
                "turns": turns_as_text(match.transcript(board)),
                "solved": board.is_solved,
            }
            for board in match.round.boards
        ],
        "turn": _turn_of(match),
        "phase": phase,
        "player": match.player,
        "active": match.round.active,
        "guess": match.computer_guess() if phase == "reply" else None,
        "conflict": conflict_in(match.transcript(match.board)) if phase == "dispute" else None,
        "quitter": match.round.quitter,
        "winner": match.round.winner if phase == "over" else None,
    }
