"""What `play` and `assist` both ask: commands, replies, and which turn is wrong."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import groupby

from pegwise.cli.naming import message_of
from pegwise.cli.statuses import DONE
from pegwise.cli.stops import status_after
from pegwise.cli.terminal.console import Console, Picture
from pegwise.cli.terminal.output import styled
from pegwise.cli.terminal.reply_forms import reply_form
from pegwise.core.codes import Code
from pegwise.core.errors import CodeError, PegwiseError
from pegwise.core.feedback import AnyReply
from pegwise.core.hard_mode import HARD_MODE_MANUAL
from pegwise.core.quoting import quoted
from pegwise.core.rules import Rules, feedback_of, spelling
from pegwise.formats.transcripts.color_names import short_names, spelled_out
from pegwise.formats.transcripts.replies.any_feedback import read_reply
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.writer import as_typed
from pegwise.match.answers import MoveError
from pegwise.referee.check_results import Check, conflict_in_words, some_of

ToldReply = tuple[AnyReply, bool]
"""A reply, and whether the player says that the guess is right."""

_COMMANDS = {
    **{name: name for name in ("undo", "hint", "help", "give-up", "quit")},
    **{"giveup": "give-up", "give up": "give-up", "exit": "quit", "?": "help"},
}
_YES_OR_NO = ("y", "yes", "n", "no")
_TURN_AND_REPLY = re.compile(r"(?i)(?:turn *)?([1-9]\d{0,3})(?: *: *(.+)|[ ,]+(\d+[ ,]+\d+))?")


class TypedCommand(Exception):
    """An answer that is a command, such as /undo. Its text is the command's name."""


class Quit(EOFError):
    """The end of a dialogue, as at the end of the input."""


class Questions:
    """Asks on a console, under a picture. `obey` carries out the commands that are typed."""

    def __init__(
        self,
        console: Console,
        rules: Rules,
        style: Style,
        picture: Picture,
        obey: Callable[[str], None],
    ) -> None:
        self._console, self._rules, self._picture, self._obey = console, rules, picture, obey
        self._feedback, self._form = feedback_of(rules), reply_form(rules, style)
        self.manual = f"{self._feedback.manual} {self._feedback.how_to_type}".rstrip()
        if rules.hard:
            self.manual += f"\n{HARD_MODE_MANUAL}"
        self.prompt = self._form.prompt

    def converse(self, greeting: list[str], step: Callable[[], None]) -> int:
        """Greet the player, repeat the step until they quit or break off, and return the status."""
        try:
            if not self._console.is_screen:
                self._console.say(f"Rules: {self._rules}")
            self._console.say("\n".join(greeting))
            while True:
                self._take_step(step)
        except EOFError:
            return DONE
        except KeyboardInterrupt as stop:
            return status_after(stop)

    def _take_step(self, step: Callable[[], None]) -> None:
        """Take the step, or obey a command that is typed in it. Bad input costs only a message."""
        try:
            try:
                step()
            except TypedCommand as command:
                self._obey(str(command))
        except PegwiseError as error:
            self._console.say(styled(message_of(error), "yellow"))

    def ask(self, question: str, *, takes_code: bool = False, hidden: bool = False) -> str:
        """The answer to a question. Raises Quit for /quit, and TypedCommand for the others.

        With `takes_code`, a word such as 'help' is taken for a code if it is one.
        """
        answer = self._console.ask(question, self._picture, hidden=hidden)
        word = answer.casefold()
        if takes_code and word in _COMMANDS and self.code_in(answer):
            return answer
        if command := _COMMANDS.get(word.removeprefix("/")):
            raise Quit if command == "quit" else TypedCommand(command)
        if word.startswith("/") and not any(s[0] == "/" for s in spelling(self._rules).symbols):
            raise MoveError("The commands are /undo, /hint, /help, /give-up and /quit.")
        return answer

    def follow_up(self, question: str) -> str:
        """Ask for the rest of an answer. Here /undo takes back only the first half."""
        while True:
            try:
                return self.ask(question)
            except TypedCommand as command:
                if str(command) == "undo":
                    raise MoveError("Undone.") from None
                if str(command) not in ("help", "hint"):
                    raise
                self._obey(str(command))

    def says_yes(self, ask: Callable[[str], str], question: str) -> bool:
        """Whether the answer is yes. It asks until it gets a yes or a no."""
        while (answer := ask(question).casefold()) not in _YES_OR_NO:
            self._console.say("Type y or n.")
        return answer.startswith("y")

    def code_in(self, answer: str) -> Code | None:
        """The code that the answer spells, if any."""
        with suppress(CodeError):
            return spelling(self._rules).read(spelled_out(answer, self._rules))
        return None

    def short_name_lines(self) -> list[str]:
        """A line on typing colours, if the symbols are words."""
        short = short_names(self._rules.symbols, self._rules.blank)
        longest_first = sorted(short, key=len, reverse=True)
        least = {short[start]: start for start in longest_first if start.isalpha()}
        names = ", ".join(
            f"{least[name]} {name}" for name in self._rules.symbols[:12] if name in least
        )
        return [f"A colour's start or initial will do: {names}."] if names else []

    def reply_in(self, answer: str) -> ToldReply | None:
        """The reply in an answer, or None if it is none. It may ask for the rest of one."""
        is_yes = answer.casefold() in ("y", "yes")
        # Under marks, a y may be a yellow.
        if is_yes and not read_reply(" " + answer, self._form.style, self._rules.pegs):
            return self._feedback.full_reply(self._rules.pegs), True
        reply = self._form.reply_in(answer, self._ask_count)
        return None if reply is None else self.with_win(reply)

    def with_win(self, reply: AnyReply) -> ToldReply:
        """The reply, and whether it won. That is asked where only the player can know."""
        if self._feedback.hides_win and reply == self._feedback.full_reply(self._rules.pegs):
            return reply, self.says_yes(self.follow_up, "Is that the code? (y/n)")
        return reply, False

    def reply_from(self, answer: str) -> ToldReply:
        """As `reply_in`, but it raises MoveError for an answer that is no reply."""
        if reply := self.reply_in(answer):
            return reply
        raise MoveError(f"{quoted(answer)} is no reply. {self._form.how_to_type()}")

    def _ask_count(self, question: str) -> int:
        while not re.fullmatch(r"[0-9]{1,5}", answer := self.follow_up(question)):
            self._console.say(f"{quoted(answer)} is no number.")
        return int(answer)

    def ask_about(self, dispute: Check, remarks: list[str]) -> str:
        """Show the conflict, and return what is typed about it."""
        self._console.say("\n".join([*_conflict_in_brief(dispute), *remarks]))
        example = ""
        if dispute.repairs and self._form.style.order in ("black-white", None):
            example = f", as in '{dispute.repairs[0].turn}: {as_typed(dispute.repairs[0].reply)}'"
        return self.ask(f"Which turn is wrong? Type its number, or the reply too{example}.")

    def correction_in(self, answer: str, dispute: Check) -> tuple[int, ToldReply]:
        """The turn that the answer names, or else the last, and its right reply."""
        last = len(dispute.turns)
        named = _TURN_AND_REPLY.fullmatch(answer)
        if not named or (re.fullmatch(r"\d\d+", answer) and int(answer) > last):
            return last, self.reply_from(answer)
        if (turn := int(named[1])) > last:
            raise MoveError(f"Choose a turn from 1 to {last}.")
        question = f"Turn {turn}: Is it {dispute.turns[turn - 1].guess}? {self.prompt}:"
        return turn, self.reply_from(named[2] or named[3] or self.follow_up(question))


def _conflict_in_brief(result: Check) -> list[str]:
    """A line for each suspect turn, so that the board still fits above."""
    reason = f": {result.reason}" if result.reason else ""
    lines = [styled(conflict_in_words(result).capitalize(), "red", bold=True) + f"{reason}."]
    if result.repairs:
        lines.append(f"One of these changes would mend it{reply_form(result.rules).plural_legend}:")
    for number, repairs in groupby(result.repairs, key=lambda repair: repair.turn):
        turn = result.turns[number - 1]
        replies = some_of([repair.reply for repair in repairs])
        lines.append(f"  Turn {number}, {turn.guess}, to {replies}")
    return lines
