"""Plays a match with a person: what to ask in each phase, and what the answers mean."""

import io
import re
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from functools import partial
from itertools import groupby

from pegwise.cli.terminal import boards
from pegwise.cli.terminal.coaching import print_review
from pegwise.cli.terminal.console import Console
from pegwise.cli.terminal.output import styled, turns_in_line
from pegwise.cli.terminal.verdicts import conflict_in_words
from pegwise.core.errors import CodeError, PegwiseError, quoted
from pegwise.core.rules import spelling
from pegwise.formats.transcripts.replies import Style, read_reply
from pegwise.match.match import Match, MoveError
from pegwise.referee.diagnosis import Check

_COMMANDS = {
    **{name: name for name in ("undo", "hint", "help", "give-up", "quit")},
    **{"giveup": "give-up", "give up": "give-up", "exit": "quit", "?": "help"},
}
_HELP = """\
A black is a right symbol in the right place; a white is one in another place.
Each peg earns one mark at most. Type a reply as '1 2': blacks, then whites.
/undo takes back a move. /hint helps with this one. /give-up ends the round.
/quit ends the match."""
_YES_OR_NO = ("y", "yes", "n", "no")
_TURN_AND_REPLY = re.compile(r"(?i)(?:turn *)?([1-9]\d{0,3})(?: *: *(.+)|[ ,]+(\d+[ ,]+\d+))?")


class _Command(Exception):
    """An answer that is a command."""


class Dialogue:
    def __init__(self, match: Match, console: Console) -> None:
        self._match, self._console = match, console
        self._say = console.say
        self._introduced: object = None

    def run(self) -> None:
        """Returns when the player quits; raises EOFError or KeyboardInterrupt if they break off."""
        match = self._match
        steps = {
            "secret": self._take_secret,
            "reply": self._take_reply,
            "dispute": self._take_correction,
            "guess": self._take_guess,
            "over": self._offer_another,
        }
        if not self._console.is_screen:
            self._say(f"Rules: {match.rules}")
        self._say("Type /help at any time.")
        while True:
            try:
                try:
                    steps[match.phase]()
                except _Command as command:
                    if str(command) == "quit":
                        return
                    self._obey(str(command))
            except PegwiseError as error:
                self._say(styled(str(error), "yellow"))

    def _ask(self, question: str) -> str:
        match = self._match
        picture = partial(boards.draw, match)
        answer = self._console.ask(question, picture, hidden=match.phase == "secret")
        word = answer.casefold()
        if (
            match.phase in ("guess", "secret")
            and word.removeprefix("/") in _COMMANDS
            and word[0] != "/"
        ):
            with suppress(CodeError):
                spelling(match.rules).read(answer)
                return answer
        if command := _COMMANDS.get(word.removeprefix("/")):
            raise _Command(command)
        if word.startswith("/") and not any(
            s.startswith("/") for s in spelling(match.rules).symbols
        ):
            raise MoveError("The commands are /undo, /hint, /help, /give-up and /quit.")
        return answer

    def _follow_up(self, question: str) -> str:
        """Ask for the rest of an answer. Here /undo takes back only the first half."""
        while True:
            try:
                return self._ask(question)
            except _Command as command:
                if str(command) == "undo":
                    raise MoveError("Undone.") from None
                if str(command) not in ("help", "hint"):
                    raise
                self._obey(str(command))

    def _obey(self, command: str) -> None:
        match = self._match
        if command == "help":
            self._say(_HELP)
        elif command == "undo":
            match.undo()
            self._say("Undone.")
        elif command == "give-up":
            match.give_up()
        elif match.phase == "guess":
            self._console.wait("Thinking...")
            advice = match.hint()
            self._say(f"Try {advice.guess}. {advice.explanation}")
        elif match.phase == "reply":
            replies = ", ".join(f"{black} {white}" for black, white in match.possible_replies())
            self._say(f"Compare the guess with your code. These replies fit so far: {replies}.")
        else:
            advice_by_phase = {
                "secret": "Any legal code will do. A random one is hardest to guess.",
                "dispute": "Score each turn of the conflict against your code again.",
                "over": "The round is over.",
            }
            self._say(advice_by_phase[match.phase])

    def _introduce(self, text: str) -> None:
        """Say this once for each board."""
        here = self._match.round.number, self._match.round.active
        if self._introduced != here:
            self._introduced = here
            self._say(text)

    def _take_secret(self) -> None:
        name = self._match.names[self._match.player]
        self._match.set_secret(self._ask(f"{name}, type your secret. It will not be shown."))

    def _take_reply(self) -> None:
        match = self._match
        self._introduce("Think of a code, and answer each guess with its blacks and whites.")
        turn, guess = len(match.board.clues) + 1, match.computer_guess()
        match.reply(
            *self._reply_from(self._ask(f"Guess {turn}: Is it {guess}? Blacks and whites:"))
        )

    def _reply_from(self, answer: str) -> tuple[int, int]:
        pegs = self._match.rules.pegs
        said = read_reply(" " + answer, Style(), pegs)
        if said and said.white is not None and not said.lone_b:
            return said.black, said.white
        if not _is_number(answer) or int(answer) > pegs:
            raise MoveError(
                f"{quoted(answer)} is no reply. Type blacks and then whites, as in '1 2'."
            )
        while int(answer) < pegs:
            if _is_number(whites := self._follow_up("And how many whites?")):
                return int(answer), int(whites)
            self._say(f"{quoted(whites)} is no number.")
        return pegs, 0

    def _take_correction(self) -> None:
        match, last = self._match, len(self._match.board.clues)
        self._say(_conflict_in_brief(match.dispute()))
        answer = self._ask("Which turn is wrong? Type its number, or the reply too: '2: 1 0'.")
        named = _TURN_AND_REPLY.fullmatch(answer)
        if not named or (re.fullmatch(r"\d\d", answer) and int(answer) > last):
            match.correct(last, *self._reply_from(answer))
        elif (turn := int(named[1])) > last:
            raise MoveError(f"Choose a turn from 1 to {last}.")
        else:
            guess = match.transcript(match.board).turns[turn - 1].guess
            question = f"Turn {turn}: Is it {guess}? Blacks and whites:"
            reply = named[2] or named[3] or self._follow_up(question)
            match.correct(turn, *self._reply_from(reply))

    def _take_guess(self) -> None:
        match = self._match
        at, turn = match.round.active or 0, len(match.board.clues) + 1
        if match.mode == "friends":
            question = f"{match.names[match.player]}, your guess {turn}:"
        else:
            took = len(match.round.boards[0].clues)
            found = f"The computer found your code on guess {took}.\n" * (match.mode == "duel")
            self._introduce(f"{found}The computer has picked a code. Find it.")
            question = f"Your guess {turn}:"
        match.guess(self._ask(question))
        if not self._console.is_screen or match.round.active != at:
            guess, black, white = match.transcript(match.round.boards[at]).turns[-1]
            self._say(f"{guess}: {black} black, {white} white")

    def _offer_another(self) -> None:
        match = self._match
        self._console.wait("Reviewing...")
        self._say(styled(match.outcome(), bold=True) + " (With help.)" * bool(match.helps))
        self._report()
        first, second, draws = match.score
        self._say(f"Score: {match.names[0]} {first}, {match.names[1]} {second}, drawn {draws}.")
        while (answer := self._ask("Another round? (y/n)").casefold()) not in _YES_OR_NO:
            self._say("Type y or n.")
        if answer.startswith("n"):
            raise _Command("quit")
        match.next_round()

    def _report(self) -> None:
        match = self._match
        for board in match.round.boards:
            name, game = match.names[board.breaker], match.transcript(board)
            if not board.is_solved and (secret := match.revealed_secret(board)):
                self._say(f"{name} did not find {secret}.")
            if game.turns:
                self._say(f"{name} played: {turns_in_line(game.turns)}")
            if graded := match.review(board):
                most_rows = 2 if match.mode == "friends" else 5
                self._say(_printed(partial(print_review, graded, most_rows, len(game.turns))))


def _conflict_in_brief(result: Check) -> str:
    """A line for each suspect turn, so that the board still fits above."""
    reason = f": {result.reason}" if result.reason else ""
    lines = [styled(conflict_in_words(result).capitalize(), "red", bold=True) + f"{reason}."]
    lines += ["One of these changes would mend it (blacks, whites):"] * bool(result.repairs)
    for number, repairs in groupby(result.repairs, key=lambda repair: repair.turn):
        turn = result.turns[number - 1]
        replies = "  ".join(f"{repair.black},{repair.white}" for repair in repairs)
        lines.append(f"  Turn {number}, {turn.guess}, to {replies}")
    return "\n".join(lines)


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,5}", text))


def _printed(show: Callable[[], None]) -> str:
    with redirect_stdout(io.StringIO()) as text:
        show()
    return "\n".join(line for line in text.getvalue().split("\n") if line)
