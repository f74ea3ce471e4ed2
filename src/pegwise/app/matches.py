"""A move in a match. The page keeps the round and sends it along, so nothing is kept here."""

from typing import Any

from pegwise.app.assistant import diagnosis
from pegwise.app.fields import MAX_TURNS, Fields
from pegwise.core.arguments import require_choice
from pegwise.core.clues import Clue
from pegwise.core.other_words import read_secret
from pegwise.core.rules import Rules, guess_space, spelling
from pegwise.engine.ranking import MEASURES
from pegwise.match.answers import MoveError
from pegwise.match.match import Match
from pegwise.match.rounds import Board
from pegwise.position import Position
from pegwise.records.transcript import Transcript, clues_of, turns_as_text

_ACTIONS = "secret", "guess", "reply", "correct", "rescore", "give-up", "resume"


def move(fields: Fields) -> dict[str, Any]:
    """The round after the move, or with no round, a new one."""
    opponent = fields.word("opponent", "average")
    aim = {"strategy" if opponent in MEASURES else "objective": opponent}
    match = Match(fields.rules(), fields.word("mode", "break"), **aim)
    kept = fields.inner("round")
    if boards := kept.optional("boards", list):
        if kept.optional("quitter", int) is not None:
            raise MoveError("The round is already over.")
        played = fields.inner("move")
        is_disputed = kept.word("phase") == "dispute" and played.word("action") != "resume"
        match.resume([_board(Fields(board), match.rules) for board in boards], is_disputed)
        _play(match, played, kept.word("guess"))
    return _round_of(match)


def _board(fields: Fields, rules: Rules) -> Board:
    secret, told = fields.word("secret"), Position.of(fields.game(rules))
    is_solved = bool(told.clues and fields.optional("solved", bool))
    return Board(
        fields.required("breaker", int),
        secret and read_secret(rules, secret),
        told.ending(won=is_solved).clues,
        is_solved,
    )


def _play(match: Match, move: Fields, shown_guess: str | None) -> None:
    action, clues = move.required("action", str), match.board.clues
    require_choice("The action", action, _ACTIONS)
    if move.required("turn", int) != _turn_of(match):
        raise MoveError("That was for another turn, so it was not played.")
    if action in ("guess", "reply") and len(clues) >= MAX_TURNS:
        raise MoveError(f"A round has {MAX_TURNS} guesses at most. Undo one, or give up.")
    is_win = bool(move.optional("won", bool))
    if action == "reply":
        guess, reply, _ = _clue(match.rules, shown_guess, move)
        match.reply(reply, is_win, guess)
    elif action == "correct":
        # A reply is read along with a guess, and any will do.
        reply = _clue(match.rules, match.rules.symbols[:1] * match.rules.pegs, move).reply
        match.correct(move.required("row", int), reply, is_win)
    elif action == "give-up":
        match.give_up()
    elif action != "resume":  # which only judges the round again
        play = {"secret": match.set_secret, "guess": match.guess, "rescore": match.rescore}
        code, guesses = move.required("code", str), guess_space(match.rules)
        if action == "guess" and guesses.listed:
            guess = spelling(match.rules).read(code)
            if guess != match.board.secret and guesses.fault(guess):
                raise MoveError(f"{code} is not in the list.")
        play[action](code)


def _clue(rules: Rules, guess: Any, move: Fields) -> Clue:
    return clues_of(Transcript(rules, [(guess, move.required("reply", str))]))[0]


def _turn_of(match: Match) -> int:
    """Of the whole round: each secret that is set and each guess that is scored adds one."""
    return sum(len(board.clues) + bool(board.secret) for board in match.round.boards)


def _round_of(match: Match) -> dict[str, Any]:
    phase, write = match.phase, spelling(match.rules).write
    return {
        "boards": [
            {
                "breaker": board.breaker,
                "secret": board.secret and write(board.secret),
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
        "conflict": diagnosis(match.transcript(match.board)) if phase == "dispute" else None,
        "quitter": match.round.quitter,
        "winner": match.round.winner if phase == "over" else None,
    }
