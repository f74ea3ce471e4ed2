"""Helps a person at a real board: shows the hint, and takes what they played and were told."""

from typing import NoReturn

from pegwise.cli.naming import as_an_option
from pegwise.cli.terminal import boards
from pegwise.cli.terminal.console import Console
from pegwise.cli.terminal.output import styled
from pegwise.cli.terminal.questions import Questions, Quit
from pegwise.coach.hint_results import basis_in_words, outlook_in_words
from pegwise.core.codes import Code
from pegwise.core.errors import TranscriptError
from pegwise.core.feedback import AnyReply
from pegwise.core.grammar import counted, percentage
from pegwise.core.other_words import AMONG_OTHER_WORDS, others_fit
from pegwise.core.quoting import quoted
from pegwise.core.rules import feedback_of, sample_reply, spelling
from pegwise.formats.dialects import dialect_of
from pegwise.formats.transcripts.color_names import spelled_out
from pegwise.formats.transcripts.reader import read_transcript
from pegwise.formats.transcripts.replies.style import Style
from pegwise.match.answers import MoveError
from pegwise.match.assistance import Assistance
from pegwise.position import Position
from pegwise.records.transcript import clues_of
from pegwise.referee.alternatives import EXPLANATIONS
from pegwise.referee.candidates import named_examples
from pegwise.referee.diagnosis import check_in_play

_HOW = "Type the reply to the hint, or another guess with its reply."
_HELP = """\
/undo takes back a turn. /hint lists the codes and the replies that fit.
/give-up shows what is left, and /quit does not. Both end with the review."""
_FEW, _SEVERAL = 6, 24  # codes to list unasked, and when asked
_WORTH_NAMING = 0.01  # a chance, below which the likeliest codes are just a few among equals

Queued = list[tuple[Code, AnyReply | None]]
"""Guesses that are played already, some with no reply yet."""


class Assistant:
    """The dialogue of `assist`."""

    def __init__(
        self, assistance: Assistance, console: Console, style: Style, queued: Queued
    ) -> None:
        self._assistance, self._console, self._style = assistance, console, style
        self._rules, self._say = assistance.rules, console.say
        self._write, self._noun = spelling(self._rules).write, dialect_of(self._rules).code
        self._questions = Questions(console, self._rules, style, self._picture, self._obey)
        self._queued = queued
        self._told: object = None  # the board whose hint was last explained
        self._repeated: Code | None = None

    def run(self) -> int:
        """Ask until the game ends or breaks off, and return the status."""
        greeting = [f"{_HOW} /help says more.", *self._questions.short_name_lines()]
        return self._questions.converse(greeting, self._step)

    def _step(self) -> None:
        """Do the next thing: end, settle a dispute, or add a turn."""
        if self._assistance.board.is_solved:
            raise Quit
        if self._assistance.is_disputed:
            self._settle_dispute()
        elif self._queued and (reply := self._queued[0][1]) is not None:
            self._play(self._queued.pop(0)[0], reply)
        elif not self._queued and self._assistance.position.is_lost:
            limit = counted(self._rules.max_guesses or 0, "guess")
            self._say(styled(f"The game is lost: the rules allow {limit}.", bold=True))
            self._end()
        else:
            self._take_turn()

    def _settle_dispute(self) -> None:
        """Take a correction; or further turns, if the secret may be a word that no list has."""
        assistance, questions = self._assistance, self._questions
        dispute = check_in_play(assistance.transcript())
        remarks = [f"Or perhaps {EXPLANATIONS[name]}." for name in dispute.other_rules[:2]]
        if may_be_unlisted := "unlisted" in dispute.other_rules:
            remarks[0] += " Then type your next guess with its reply."
        answer = questions.ask_about(dispute, remarks)
        first, *rest = answer.split() or [""]
        if may_be_unlisted and rest and questions.code_in(first):
            for guess, reply in self._turns_in(answer):
                self._play(guess, reply)
        else:
            turn, correction = questions.correction_in(answer, dispute)
            assistance.correct(turn, *correction)

    def _play(self, guess: Code, reply: AnyReply) -> None:
        """Add a turn. It cannot be a win if more are queued."""
        reply, is_win = (reply, False) if self._queued else self._questions.with_win(reply)
        self._add_turn(guess, reply, is_win)

    def _add_turn(self, guess: Code, reply: AnyReply, is_win: bool) -> None:
        """Put a turn on the board. An illegal guess is only noted: the board is someone else's."""
        breach = Position(self._rules, self._assistance.board.clues).breach_by(guess)
        self._assistance.play(guess, reply, is_win)
        if breach:
            self._say(f"{self._write(guess)} {breach}. It is scored all the same.")

    def _end(self) -> NoReturn:
        """Show what is left of a game that was not won, and end the dialogue."""
        if not self._assistance.is_disputed:
            self._say(f"These {self._noun}s still fit: {self._codes_left(_SEVERAL)}.")
        raise Quit

    def _pending_guess(self) -> Code:
        """The guess whose reply is awaited."""
        if self._queued:
            return self._queued[0][0]
        return spelling(self._rules).read(self._assistance.hint().guess)

    def _take_turn(self) -> None:
        """Ask for the pending guess's reply. The answer may be another guess, or whole turns."""
        assistance, questions = self._assistance, self._questions
        if not self._queued and (self._console.is_screen or self._told != assistance.board):
            self._console.wait("Thinking...")
            self._explain_hint()
        turn, guess = len(assistance.board.clues) + 1, self._pending_guess()
        name = styled(self._write(guess), "green", bold=True)
        question = f"Turn {turn}: {'You played' if self._queued else 'Try'} {name}."
        answer = questions.ask(f"{question} {questions.prompt}:", takes_code=True)
        code = questions.code_in(answer)
        if told := questions.reply_in(answer):
            self._add_turn(guess, *told)
            del self._queued[:1]
            if code:
                self._say(f"{quoted(answer)} is taken for a reply. As a guess, add its reply.")
        elif code:
            self._refuse_repeat(code)
            self._queued[:1] = [(code, None)]
        else:
            self._queued[:1] = self._turns_in(answer)

    def _explain_hint(self) -> None:
        advice, self._told = self._assistance.hint(), self._assistance.board
        if AMONG_OTHER_WORDS in advice.notes:
            self._say(AMONG_OTHER_WORDS)
        if advice.left == 1:
            self._say(advice.explanation)
            return
        has_favourite = self._rules.weights and advice.likely[0][1] >= _WORTH_NAMING
        is_listed = advice.left <= _FEW or has_favourite
        listed = f": {self._codes_left(_FEW)}" if is_listed else ""
        could = "could be the secret" if advice.is_candidate else "cannot be the secret"
        if advice.is_candidate and self._rules.weights:
            could = f"is the secret with a chance of {percentage(advice.chance)}"
        self._say(
            f"{counted(advice.left, self._noun)} are left{listed}. "
            f"The hint ({basis_in_words(advice)}) leaves {advice.worst_left:,} at most, "
            f"and {could}."
        )
        if advice.win_chance is not None and (outlook := outlook_in_words(advice)):
            self._say(outlook)
        if advice.others and AMONG_OTHER_WORDS not in advice.notes:
            self._say(f"Besides those, {others_fit(advice.others)}.")

    def _codes_left(self, most: int) -> str:
        """So many candidates in words: the first, or under weights the likeliest."""
        left = self._assistance.position
        codes = named_examples(left, most)
        # Long codes would push the board off the screen.
        del codes[max(2, 4 * self._console.width // (len(codes[0]) + 2)) :]
        more = f" and {left.count - len(codes):,} more" if left.count > len(codes) else ""
        return ", ".join(codes) + more

    def _turns_in(self, answer: str) -> list[tuple[Code, AnyReply]]:
        """The turns in an answer. Raises MoveError if it has none."""
        try:
            game = read_transcript(answer, self._rules, self._style, as_an_option)
        except TranscriptError as error:
            spelled = spelled_out(answer, self._rules)  # it says what a start could mean
            if answer.isalpha() and spelled != answer:
                spelling(self._rules).read(spelled)  # it says what is wrong with the initials
            problem = str(error.args[0]).partition("\n")[2]
            if problem.startswith("No guess") or not problem:
                problem = f"{quoted(answer)} is neither a reply nor a guess."
            raise MoveError(f"{problem} {self._how_to_type()}") from None
        if not clues_of(game):
            raise MoveError(self._how_to_type())
        self._refuse_repeat(clues_of(game)[0].guess)
        for note in game.notes:
            self._say(note.removeprefix("Turn 1: "))
        return [(guess, reply) for guess, reply, _ in clues_of(game)]

    def _how_to_type(self) -> str:
        return f"Type a reply such as {sample_reply(self._rules)}, or a guess and then its reply."

    def _refuse_repeat(self, guess: Code) -> None:
        """Refuse a repeated guess, but not twice running: it may be on the board by now."""
        clues = self._assistance.board.clues
        turn = next((n for n, clue in enumerate(clues, 1) if clue.guess == guess), None)
        was_warned, self._repeated = self._repeated == guess, None
        if turn and not was_warned:
            self._repeated, reply = guess, feedback_of(self._rules).in_words(clues[turn - 1].reply)
            raise MoveError(
                f"You already played {self._write(guess)} on turn {turn}, for {reply}. "
                "If it is on the board again, type it once more."
            )

    def _obey(self, command: str) -> None:
        """Carry out a typed command other than /quit."""
        assistance, feedback = self._assistance, feedback_of(self._rules)
        if command == "help":
            lines = [self._questions.manual, _HOW, *self._questions.short_name_lines(), _HELP]
            self._say("\n".join(lines))
        elif command == "undo":
            if len(self._queued) == 1:
                self._queued.clear()
            else:
                last = assistance.board.clues[-1:]
                assistance.undo()
                if self._queued:  # the guesses are on the board all the same
                    self._queued[:0] = [(clue.guess, None) for clue in last]
            self._told = None
            self._say("Undone.")
        elif assistance.is_disputed and command == "hint":
            self._say("Check each turn of the conflict against the board again.")
        elif command == "hint":
            guess = self._pending_guess()
            parts = assistance.position.partition(guess)
            replies = "  ".join(map(feedback.write, sorted(parts)[:_SEVERAL]))
            more = " and more" if len(parts) > _SEVERAL else ""
            self._say(f"These {self._noun}s fit: {self._codes_left(_SEVERAL)}.")
            self._say(f"So the reply to {self._write(guess)} is one of: {replies}{more}.")
        else:
            self._end()

    def _picture(self, width: int, height: int) -> list[str]:
        """The board, to fit above the question."""
        pending = None if self._assistance.is_disputed else self._pending_guess()
        return boards.draw_game(self._rules, self._assistance.board.clues, pending, width, height)
