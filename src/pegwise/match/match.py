"""Rounds between two players, with the score. A refused move changes nothing."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from pegwise.coach.chooser import Chooser, check_objective, playable
from pegwise.coach.hint_results import Hint
from pegwise.coach.hints import hint
from pegwise.coach.review_results import Review
from pegwise.coach.reviews import review
from pegwise.core.arguments import is_whole, require_choice
from pegwise.core.clues import Clue, clue_of, earned_clue
from pegwise.core.codes import Code, CodeLike
from pegwise.core.cures import Cure
from pegwise.core.english_rules import is_shunned
from pegwise.core.errors import CodeError, LimitError
from pegwise.core.feedback import AnyReply
from pegwise.core.grammar import counted
from pegwise.core.other_words import every_word, read_secret
from pegwise.core.picking import pick_secret
from pegwise.core.rules import Rules, feedback_of, read_legal, spelling
from pegwise.engine.listing import require_listable
from pegwise.match.answers import MoveError, answer_turn
from pegwise.match.game import game_under_way, position_in
from pegwise.match.rounds import COMPUTER, MODES, PERSON, Board, Mode, Round
from pegwise.position import Position
from pegwise.records.strategy import Node
from pegwise.records.transcript import Transcript, transcript_of
from pegwise.referee.check_results import Check
from pegwise.referee.diagnosis import check_in_play
from pegwise.solving.objectives import ObjectiveName, check_aim

Phase = Literal["secret", "reply", "dispute", "guess", "over"]

MAX_ROUND_TURNS = 200
REVIEWED_TURNS = 14  # a review of a large game takes up to a second a turn


class Match:
    """A series of rounds. `phase` says which move it is waiting for."""

    def __init__(
        self,
        rules: Rules,
        mode: Mode = "duel",
        *,
        strategy: str = "optimal",
        objective: ObjectiveName = "average",
        seed: int | None = None,
        tree: Node | None = None,
    ) -> None:
        """The computer follows `tree` for as long as the game does."""
        require_choice("The mode", mode, MODES)
        check_aim(strategy, objective)
        check_objective(rules, objective)
        if mode in ("duel", "make"):
            require_listable(
                rules, Cure("The computer cannot break such codes; try {}.", "mode", "break")
            )
        self.rules, self.mode, self.feedback = rules, mode, feedback_of(rules)
        self.names = ("Player 1", "Player 2") if mode == "friends" else ("You", "The computer")
        self._strategy, self._objective, self._tree = strategy, objective, tree
        self._random = random.SystemRandom() if seed is None else random.Random(seed)
        self.past: list[Round] = []
        self.round = self._new_round()
        self._before: list[Round] = []
        self.helped: set[int] = set()  # who took a hint, or took back a guess, in this round

    @property
    def phase(self) -> Phase:
        """What the round needs next."""
        if self.round.active is None:
            return "over"
        if self.mode == "friends" and self._unset is not None:
            return "secret"
        if self.board.secret is not None:
            return "guess"
        return "dispute" if self.round.is_disputed else "reply"

    @property
    def board(self) -> Board:
        """The board being played, or the last one."""
        return self.round.boards[-1 if self.round.active is None else self.round.active]

    @property
    def player(self) -> int:
        """The person who must act."""
        if self.phase == "secret":
            return 1 - self.round.boards[self._unset or 0].breaker
        return self.board.breaker if self.mode == "friends" else PERSON

    @property
    def finished(self) -> list[Round]:
        """The rounds that are over."""
        return [*self.past, self.round] if self.phase == "over" else list(self.past)

    @property
    def score(self) -> tuple[int, int, int]:
        """The rounds won by each player, and those drawn."""
        winners = [one.winner for one in self.finished]
        return winners.count(0), winners.count(1), winners.count(None)

    @property
    def can_undo(self) -> bool:
        """Whether a move can be taken back. None can once the round's end has shown a secret."""
        has_shown = self.phase == "over" and any(board.secret for board in self.round.boards)
        return bool(self._before) and not has_shown

    def transcript(self, board: Board) -> Transcript:
        """A board's turns."""
        return transcript_of(self.rules, board.clues)

    def turn_of(self, guess: Code | None) -> int | None:
        """The turn, counted from 1, on which the guess was played on this board, if it was."""
        turns = enumerate(self.board.clues, 1)
        return next((turn for turn, clue in turns if clue.guess == guess), None)

    def revealed_secret(self, board: Board) -> str | None:
        """The board's secret, once the round is over."""
        secret = board.clues[-1].guess if board.is_solved else board.secret
        return spelling(self.rules).write(secret) if secret and self.phase == "over" else None

    def computer_guess(self) -> str:
        """The guess that awaits a reply."""
        self._require("reply")
        return spelling(self.rules).write(self._computer_guess())

    def dispute(self) -> Check:
        """The referee's findings on replies that cannot all be true."""
        self._require("dispute")
        return check_in_play(self.transcript(self.board))

    def outcome(self) -> str:
        """A sentence on how the round ended."""
        self._require("over")
        boards, winner = self.round.boards, self.round.winner
        if winner is None:
            length = counted(len(boards[0].clues), "guess")
            if not boards[0].is_solved:
                return f"A draw: neither code was found in {length}."
            return f"A draw: {length} each."
        wins = "You win" if self.names[winner] == "You" else f"{self.names[winner]} wins"
        if self.round.quitter is not None:
            return f"{self.names[self.round.quitter]} gave up. {wins}."
        if not any(board.is_solved for board in boards):
            return f"{self.names[1 - winner]} ran out of guesses. {wins}."
        lengths = {board.breaker: len(board.clues) for board in boards}
        took = counted(lengths[winner], "guess")
        if len(boards) == 1:
            return f"{self.names[winner]} found the code in {took}."
        if self.round.takes_turns or not all(board.is_solved for board in boards):
            return f"{wins}, in {took}."
        return f"{wins}, in {took} against {lengths[1 - winner]}."

    def note_on_help(self) -> str:
        """A remark to follow the outcome. It names whoever had help, unless that is the winner."""
        if not self.helped:
            return ""
        if self.helped == {self.round.winner}:
            return " (With help.)"
        return f" ({' and '.join(self.names[player] for player in sorted(self.helped))} had help.)"

    def review(self, board: Board) -> Review | None:
        """How well a person guessed, if that can be said."""
        self._require("over")
        if not board.clues or board.secret is None:
            return None
        clues = board.clues[:REVIEWED_TURNS]
        game = transcript_of(self.rules, clues, secret=spelling(self.rules).write(board.secret))
        try:
            return review(game, objective=self._objective)
        except LimitError:
            return None

    def resume(self, boards: Sequence[Board], is_disputed: bool = False) -> None:
        """Take up a round that was kept elsewhere."""
        if [board.breaker for board in boards] != [board.breaker for board in self.round.boards]:
            raise MoveError("Those boards are not from a match of this kind.")
        self.round = replace(self.round, boards=tuple(boards))
        first = boards[0]
        if first.breaker == COMPUTER and not (first.secret or first.is_solved):
            is_disputed = is_disputed or not Position(self.rules, first.clues).in_play().count
            self.round = replace(self.round, is_disputed=is_disputed)

    def set_secret(self, code: CodeLike) -> None:
        """Take a secret that one friend types for the other."""
        self._require("secret")
        allowed = every_word(self.rules)
        try:
            secret = read_legal(self.rules, code, "secret", allowed)
        except CodeError:
            # The usual message would show the code to the other player.
            raise MoveError(
                f"That is not among the {allowed.size:,} in the list."
                if allowed.listed
                else f"That is no secret under these rules: {self.rules}."
            ) from None
        at = self._unset or 0
        self._advance(self.round.with_board(at, replace(self.round.boards[at], secret=secret)))

    def guess(self, code: CodeLike) -> None:
        """Score a person's guess."""
        self._require("guess")
        board, guess = self.board, spelling(self.rules).read(code)
        if turn := self.turn_of(guess):
            raise MoveError(f"You already played that as guess {turn}, so it costs no turn.")
        game = game_under_way(self.rules, board.secret or b"", board.clues)
        game.guess(code)
        if len(board.clues) >= MAX_ROUND_TURNS:
            raise MoveError(f"A round has {MAX_ROUND_TURNS} guesses at most. Undo one, or give up.")
        played = replace(board, clues=position_in(game).clues, is_solved=game.is_won)
        self._advance(self.round.with_board(self.round.active or 0, played))

    def reply(self, reply: AnyReply, is_win: bool = False, guess: Code | None = None) -> None:
        """Answer the computer's guess. `is_win` is for feedback whose replies do not show it.

        `guess` is the one that was shown, in a resumed round: this release might choose another.
        """
        self._require("reply")
        clue = clue_of(self.feedback, guess or self._computer_guess(), reply, is_win)
        self._answer(len(self.board.clues) + 1, clue)

    def correct(self, turn: int, reply: AnyReply, is_win: bool = False) -> None:
        """Change the reply of a turn, counted from 1."""
        self._require("dispute")
        clues = self.board.clues
        if not is_whole(turn, 1) or turn > len(clues):
            raise MoveError(f"Choose a turn from 1 to {len(clues)}.")
        self._answer(turn, clue_of(self.feedback, clues[turn - 1].guess, reply, is_win))

    def rescore(self, code: CodeLike) -> None:
        """Change every reply to what this secret earns."""
        self._require("dispute")
        secret, guesses = read_secret(self.rules, code), [clue.guess for clue in self.board.clues]
        played = guesses[: guesses.index(secret) + 1] if secret in guesses else guesses
        clues = tuple(earned_clue(self.feedback, secret, guess) for guess in played)
        board = replace(self.board, clues=clues, is_solved=secret in guesses)
        self._advance(self.round.with_board(self.round.active or 0, board))

    def hint(self) -> Hint:
        """A hint for the person who is guessing, who then counts as helped."""
        self._require("guess")
        advice = hint(self.transcript(self.board), objective=self._objective)
        self.helped.add(self.player)
        return advice

    def possible_replies(self) -> list[AnyReply]:
        """The replies to the computer's guess that agree with the earlier ones."""
        self._require("reply")
        return sorted(self._position.in_play().partition(self._computer_guess()))

    def undo(self) -> None:
        """Take back the last move."""
        if not self._before:
            raise MoveError("There is nothing to undo in this round.")
        if not self.can_undo:
            raise MoveError("The secret is out, so there is no way to undo this round.")
        self.round = self._before.pop()
        if self.phase == "guess":
            self.helped.add(self.player)

    def give_up(self) -> None:
        """End the round as a loss for the person who must act."""
        if self.phase == "over":
            raise MoveError("The round is already over.")
        self._advance(replace(self.round, quitter=self.player, is_disputed=False))

    def next_round(self) -> None:
        """Start a round, once this one is over."""
        self._require("over")
        self.past.append(self.round)
        self.round, self._before, self.helped = self._new_round(), [], set()

    def _answer(self, turn: int, clue: Clue) -> None:
        board, is_possible = answer_turn(self.rules, self.board, turn, clue)
        self._advance(
            self.round.with_board(self.round.active or 0, board, is_disputed=not is_possible)
        )

    def _computer_guess(self) -> Code:
        node, read = self._tree, spelling(self.rules).read
        for guess, reply, _ in self.board.clues:
            node = node.next.get(reply) if node and read(node.guess) == guess else None
        if node and not is_shunned(self.rules, read(node.guess)):
            return read(node.guess)
        return _chosen_guess(self.rules, self.board.clues, self._strategy, self._objective)

    @property
    def _position(self) -> Position:
        return Position(self.rules, self.board.clues)

    @property
    def _unset(self) -> int | None:
        """Among friends, the board whose secret is typed next. The first player types first."""
        return next((at for at in (1, 0) if self.round.boards[at].secret is None), None)

    def _advance(self, new: Round) -> None:
        self._before = [*self._before[-2 * MAX_ROUND_TURNS :], self.round]
        self.round = new

    def _require(self, phase: Phase) -> None:
        if self.phase != phase:
            awaited = {"over": "a new round", "dispute": "a correction"}.get(
                self.phase, f"a {self.phase}"
            )
            raise MoveError(f"That is not possible now: the match is waiting for {awaited}.")

    def _new_round(self) -> Round:
        if self.mode == "friends":
            boards = [Board(0, None), Board(1, None)]
        else:
            boards = [] if self.mode == "break" else [Board(COMPUTER, None)]
            if self.mode != "make":
                boards.append(Board(PERSON, pick_secret(self.rules, self._random)))
        takes_turns = self.mode == "friends"
        return Round(len(self.past) + 1, tuple(boards), takes_turns, self.rules.max_guesses)


@lru_cache(maxsize=4096)
def _chosen_guess(
    rules: Rules, clues: tuple[Clue, ...], strategy: str, objective: ObjectiveName
) -> Code:
    """The computer's guess after these clues, where it has no tree to follow."""
    chooser = Chooser(playable(Position(rules, clues)), strategy, objective)
    return chooser.fit_to_say(chooser.best(for_whole_game=True)).guess
