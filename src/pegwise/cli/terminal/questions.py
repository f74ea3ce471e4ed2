"""What `play` and `assist` both ask: commands, replies, and which turn is wrong."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import groupby

from pegwise.cli.naming import message_of
from pegwise.cli.terminal.console import Console
from pegwise.cli.terminal.output import styled
from pegwise.cli.terminal.verdicts import conflict_in_words, some_of
from pegwise.core.codes import Code
from pegwise.core.errors import CodeError, PegwiseError
from pegwise.core.feedback import AnyReply
from pegwise.core.quoting import quoted
from pegwise.core.rules import Rules, feedback_of, sample_reply, spelling
from pegwise.formats.transcripts.color_names import short_names, spelled_out
from pegwise.formats.transcripts.replies.any_feedback import read_reply
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.writer import as_typed
from pegwise.match.answers import MoveError
from pegwise.referee.diagnosis import Check

Answer = tuple[AnyReply, bool]  # a reply, and whether the player says that the guess is right

_COMMANDS = {
    **{name: name for name in ("undo", "hint", "help", "give-up", "quit")},
    **{"giveup": "give-up", "give up": "give-up", "exit": "quit", "?": "help"},
}
_YES_OR_NO = ("y", "yes", "n", "no")
_TURN_AND_REPLY = re.compile(r"(?i)(?:turn *)?([1-9]\d{0,3})(?: *: *(.+)|[ ,]+(\d+[ ,]+\d+))?")


class Command(Exception):
    """An answer that is a command."""


class Questions:
    def __init__(
        self,
        console: Console,
        rules: Rules,
        style: Style,
        picture: Callable[[int, int], list[str]],
        obey: Callable[[str], None],
    ) -> None:
        self._console, self._rules, self._picture, self._obey = console, rules, picture, obey
        self._feedback, self._style = feedback_of(rules), style.under(rules.feedback)
        self.manual = f"{self._feedback.manual} {self._feedback.how_to_type}".rstrip()
        self.asked_for = "Blacks and whites" if self._feedback.tells_whites else "Your reply"
        if self._style.order != "black-white" and self._feedback.tells_whites:
            self.asked_for = f"Your reply ({self._style.order})"

    def converse(self, step: Callable[[], None]) -> None:
        """Repeat the step until the command to quit. Bad input costs only a message."""
        while True:
            try:
                try:
                    step()
                except Command as command:
                    if str(command) == "quit":
                        return
                    self._obey(str(command))
            except Command:
                return
            except PegwiseError as error:
                self._console.say(styled(message_of(error), "yellow"))

    def ask(self, question: str, *, takes_code: bool = False, hidden: bool = False) -> str:
        answer = self._console.ask(question, self._picture, hidden=hidden)
        word = answer.casefold()
        if takes_code and word in _COMMANDS and self.code_in(answer):
            return answer
        if command := _COMMANDS.get(word.removeprefix("/")):
            raise Command(command)
        if word.startswith("/") and not any(s[0] == "/" for s in spelling(self._rules).symbols):
            raise MoveError("The commands are /undo, /hint, /help, /give-up and /quit.")
        return answer

    def follow_up(self, question: str) -> str:
        """Ask for the rest of an answer. Here /undo takes back only the first half."""
        while True:
            try:
                return self.ask(question)
            except Command as command:
                if str(command) == "undo":
                    raise MoveError("Undone.") from None
                if str(command) not in ("help", "hint"):
                    raise
                self._obey(str(command))

    def says_yes(self, ask: Callable[[str], str], question: str) -> bool:
        while (answer := ask(question).casefold()) not in _YES_OR_NO:
            self._console.say("Type y or n.")
        return answer.startswith("y")

    def code_in(self, answer: str) -> Code | None:
        with suppress(CodeError):
            return spelling(self._rules).read(spelled_out(answer, self._rules))
        return None

    def on_short_names(self) -> list[str]:
        """A line on typing colours, if the symbols are words."""
        short = short_names(self._rules.symbols)
        least = {
            name: start
            for start, name in sorted(short.items(), key=lambda p: -len(p[0]))
            if start.isalpha()
        }
        names = ", ".join(
            f"{least[name]} {name}" for name in self._rules.symbols[:12] if name in least
        )
        return [f"A colour's start or initial will do: {names}."] * bool(names)

    def reply_in(self, answer: str) -> Answer | None:
        """None if it is no reply. It may ask for the rest of one."""
        rules, feedback = self._rules, self._feedback
        full = feedback.full_reply(rules.pegs)
        said = read_reply(" " + answer, self._style, rules.pegs)
        if not said and answer.casefold() in ("y", "yes"):
            return full, True
        is_sure = said and (not said.doubt or said.doubt.usual or len(said.doubt.senses) == 1)
        if feedback.tells_whites and self._style.order != "black":
            if said and is_sure and said.pair[1] is not None:
                return said.reply, False
            return self._with_whites(answer) if self._style.order == "black-white" else None
        reply = said.under(feedback) if said else None
        return None if reply is None else self.confirmed(reply)

    def confirmed(self, reply: AnyReply) -> Answer:
        """Under totals, only the player knows whether a full reply is a win."""
        if self._feedback.hides_win and reply == self._feedback.full_reply(self._rules.pegs):
            return reply, self.says_yes(self.follow_up, "Is that the code? (y/n)")
        return reply, False

    def reply_from(self, answer: str) -> Answer:
        if reply := self.reply_in(answer):
            return reply
        if self._feedback.tells_whites:
            cure = "Type blacks and then whites, as in '1 2'."
        else:
            cure = f"Type one like {sample_reply(self._rules)}."
        raise MoveError(f"{quoted(answer)} is no reply. {cure}")

    def _with_whites(self, blacks: str) -> Answer | None:
        pegs = self._rules.pegs
        if not _is_number(blacks) or int(blacks) > pegs or len(blacks) > len(str(pegs)):
            return None
        while int(blacks) < pegs:
            if _is_number(whites := self.follow_up("And how many whites?")):
                return (int(blacks), int(whites)), False
            self._console.say(f"{quoted(whites)} is no number.")
        return (pegs, 0), False

    def correction(self, dispute: Check, remarks: list[str]) -> tuple[int, Answer]:
        """Show the conflict, and ask for a turn and its right reply."""
        return self.correction_in(self.ask_about(dispute, remarks), dispute)

    def ask_about(self, dispute: Check, remarks: list[str]) -> str:
        """Show the conflict, and return what is typed about it."""
        self._console.say("\n".join([*_conflict_in_brief(dispute), *remarks]))
        example = next((f", as in '{r.turn}: {as_typed(r.reply)}'" for r in dispute.repairs), "")
        example *= self._style.order in ("black-white", "black")
        return self.ask(f"Which turn is wrong? Type its number, or the reply too{example}.")

    def correction_in(self, answer: str, dispute: Check) -> tuple[int, Answer]:
        """The turn that the answer names, or else the last, and its right reply."""
        last = len(dispute.turns)
        named = _TURN_AND_REPLY.fullmatch(answer)
        if not named or (re.fullmatch(r"\d\d+", answer) and int(answer) > last):
            return last, self.reply_from(answer)
        if (turn := int(named[1])) > last:
            raise MoveError(f"Choose a turn from 1 to {last}.")
        question = f"Turn {turn}: Is it {dispute.turns[turn - 1].guess}? {self.asked_for}:"
        return turn, self.reply_from(named[2] or named[3] or self.follow_up(question))


def _conflict_in_brief(result: Check) -> list[str]:
    """A line for each suspect turn, so that the board still fits above."""
    reason = f": {result.reason}" if result.reason else ""
    lines = [styled(conflict_in_words(result).capitalize(), "red", bold=True) + f"{reason}."]
    order = " (blacks, whites)" * (feedback_of(result.rules).tells_whites)
    lines += [f"One of these changes would mend it{order}:"] * bool(result.repairs)
    for number, repairs in groupby(result.repairs, key=lambda repair: repair.turn):
        turn = result.turns[number - 1]
        replies = some_of([repair.reply for repair in repairs])
        lines.append(f"  Turn {number}, {turn.guess}, to {replies}")
    return lines


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,5}", text))
