"""Plays a match with a person: what to ask in each phase, and what the answers mean."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import groupby

from pegwise.cli.naming import message_of
from pegwise.cli.terminal import boards
from pegwise.cli.terminal.coaching import review_lines
from pegwise.cli.terminal.console import Console
from pegwise.cli.terminal.output import styled
from pegwise.cli.terminal.verdicts import conflict_in_words
from pegwise.core.errors import CodeError, PegwiseError, quoted
from pegwise.core.feedback import BLACK_WHITE, AnyReply
from pegwise.core.rules import feedback_of, sample_reply, spelling
from pegwise.formats.transcripts.replies import Style, read_reply
from pegwise.formats.transcripts.writer import as_typed, turns_in_line
from pegwise.match.match import Match, MoveError
from pegwise.referee.diagnosis import Check

_COMMANDS = {
    **{name: name for name in ("undo", "hint", "help", "give-up", "quit")},
    **{"giveup": "give-up", "give up": "give-up", "exit": "quit", "?": "help"},
}
_HELP = """\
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
        self._asked_for = "Blacks and whites" if match.feedback is BLACK_WHITE else "Your reply"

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
                self._say(styled(message_of(error), "yellow"))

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
            self._say(f"{match.feedback.manual}\n{_HELP}")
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
            replies = ", ".join(
                as_typed(match.feedback.write(reply)) for reply in match.possible_replies()
            )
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
        think = "Think of a code" + " from the list of secrets" * bool(match.rules.secrets)
        if match.feedback is BLACK_WHITE:
            self._introduce(f"{think}, and answer each guess with its blacks and whites.")
        else:
            self._introduce(f"{think}, and answer each guess.\n{match.feedback.manual}")
        turn, guess = len(match.board.clues) + 1, match.computer_guess()
        match.reply(
            *self._reply_from(self._ask(f"Guess {turn}: Is it {guess}? {self._asked_for}:"))
        )

    def _reply_from(self, answer: str) -> tuple[AnyReply, bool]:
        """The reply, and whether the player says that the guess is right."""
        rules, feedback = self._match.rules, self._match.feedback
        if feedback is BLACK_WHITE:
            return self._pair_from(answer), False
        full = feedback.score(range(rules.pegs), range(rules.pegs))
        said = read_reply(" " + answer, Style().under(feedback.name), rules.pegs)
        if not said and answer.casefold() in ("y", "yes"):
            return full, True
        if said and feedback.of_pair:
            reply = feedback.of_pair(said.black or said.lone_b, said.white)
        else:
            reply = said and said.reply
        if reply is None:
            raise MoveError(f"{quoted(answer)} is no reply. Type one like {sample_reply(rules)}.")
        if reply == full and feedback.ignores_order:
            return reply, self._says_yes(self._follow_up, "Is that your code? (y/n)")
        return reply, False

    def _says_yes(self, ask: Callable[[str], str], question: str) -> bool:
        while (answer := ask(question).casefold()) not in _YES_OR_NO:
            self._say("Type y or n.")
        return answer.startswith("y")

    def _pair_from(self, answer: str) -> tuple[int, int]:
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
        self._say(_conflict_in_brief(dispute := match.dispute()))
        example = next((f", as in '{r.turn}: {as_typed(r.reply)}'" for r in dispute.repairs), "")
        answer = self._ask(f"Which turn is wrong? Type its number, or the reply too{example}.")
        named = _TURN_AND_REPLY.fullmatch(answer)
        if not named or (re.fullmatch(r"\d\d+", answer) and int(answer) > last):
            match.correct(last, *self._reply_from(answer))
        elif (turn := int(named[1])) > last:
            raise MoveError(f"Choose a turn from 1 to {last}.")
        else:
            guess = match.transcript(match.board).turns[turn - 1].guess
            question = f"Turn {turn}: Is it {guess}? {self._asked_for}:"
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
            guess, reply = match.round.boards[at].clues[-1]
            self._say(f"{spelling(match.rules).write(guess)}: {match.feedback.in_words(reply)}")

    def _offer_another(self) -> None:
        match = self._match
        self._console.wait("Reviewing...")
        self._say(styled(match.outcome(), bold=True) + " (With help.)" * bool(match.helps))
        self._report()
        first, second, draws = match.score
        self._say(f"Score: {match.names[0]} {first}, {match.names[1]} {second}, drawn {draws}.")
        if not self._says_yes(self._ask, "Another round? (y/n)"):
            raise _Command("quit")
        match.next_round()

    def _report(self) -> None:
        match = self._match
        for board in match.round.boards:
            name, game = match.names[board.breaker], match.transcript(board)
            if not board.is_solved and (secret := match.revealed_secret(board)):
                self._say(f"{name} did not find {secret}.")
            if game.turns:
                self._say(f"{name} played: {turns_in_line(game)}")
            if graded := match.review(board):
                most_rows = 2 if match.mode == "friends" else 5
                self._say("\n".join(filter(None, review_lines(graded, most_rows, len(game.turns)))))


def _conflict_in_brief(result: Check) -> str:
    """A line for each suspect turn, so that the board still fits above."""
    reason = f": {result.reason}" if result.reason else ""
    lines = [styled(conflict_in_words(result).capitalize(), "red", bold=True) + f"{reason}."]
    order = " (blacks, whites)" * (feedback_of(result.rules) is BLACK_WHITE)
    lines += [f"One of these changes would mend it{order}:"] * bool(result.repairs)
    for number, repairs in groupby(result.repairs, key=lambda repair: repair.turn):
        turn = result.turns[number - 1]
        replies = "  ".join(repair.reply for repair in repairs)
        lines.append(f"  Turn {number}, {turn.guess}, to {replies}")
    if "unlisted" in result.other_rules:
        lines.append("Or your code is not in the list of secrets. Then /give-up ends the round.")
    return "\n".join(lines)


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,5}", text))
