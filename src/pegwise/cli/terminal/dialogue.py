"""Plays a match with a person: what to ask in each phase, and what the answers mean."""

from functools import partial

from pegwise.cli.terminal import boards
from pegwise.cli.terminal.coaching import review_lines
from pegwise.cli.terminal.console import Console
from pegwise.cli.terminal.output import styled
from pegwise.cli.terminal.questions import Command, Questions
from pegwise.core.clues import Clue
from pegwise.core.rules import spelling
from pegwise.formats.transcripts.color_names import spelled_out
from pegwise.formats.transcripts.replies.any_feedback import write_reply
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.writer import turns_in_line
from pegwise.match.answers import MoveError
from pegwise.match.match import Match

_HELP = """\
/undo takes back a move. /hint helps with this one. /give-up ends the round.
/quit ends the match."""


class Dialogue:
    def __init__(self, match: Match, console: Console) -> None:
        self._match, self._console = match, console
        self._say = console.say
        self._introduced: object = None
        picture = partial(boards.draw, match)
        self._questions = Questions(console, match.rules, Style(), picture, self._obey)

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
        if self._console.is_screen:
            for line in self._questions.on_short_names():
                self._say(line)
        self._questions.converse(lambda: steps[match.phase]())

    def _obey(self, command: str) -> None:
        match = self._match
        if command == "help":
            self._say("\n".join([self._questions.manual, *self._questions.on_short_names(), _HELP]))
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
                write_reply(reply, match.feedback) for reply in match.possible_replies()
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
        question = f"{name}, type your secret. It will not be shown."
        answer = self._questions.ask(question, takes_code=True, hidden=True)
        # An error from spelling it out would show a part of it.
        code = self._questions.code_in(answer)
        self._match.set_secret(spelling(self._match.rules).write(code) if code else answer)

    def _take_reply(self) -> None:
        match = self._match
        think = "Think of a code from the list" if match.rules.secrets else "Think of a code"
        if match.feedback.tells_whites:
            self._introduce(f"{think}, and answer each guess with its blacks and whites.")
        else:
            self._introduce(f"{think}, and answer each guess.\n{match.feedback.manual}")
        turn, guess = len(match.board.clues) + 1, match.computer_guess()
        answer = self._questions.ask(f"Guess {turn}: Is it {guess}? {self._questions.asked_for}:")
        match.reply(*self._questions.reply_from(answer))

    def _take_correction(self) -> None:
        dispute = self._match.dispute()
        remark = "Or your code is not in the list. Then /give-up ends the round."
        turn, answer = self._questions.correction(
            dispute, [remark] * ("unlisted" in dispute.other_rules)
        )
        self._match.correct(turn, *answer)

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
        answer = self._questions.ask(question, takes_code=True)
        guesses = [clue.guess for clue in match.board.clues]
        if (code := self._questions.code_in(answer)) in guesses:
            turn = guesses.index(code) + 1
            self._say_turn(match.board.clues[turn - 1])
            raise MoveError(f"You already played that as guess {turn}, so it costs no turn.")
        match.guess(spelled_out(answer, match.rules))
        if not self._console.is_screen or match.round.active != at:
            self._say_turn(match.round.boards[at].clues[-1])

    def _say_turn(self, clue: Clue) -> None:
        rules, feedback = self._match.rules, self._match.feedback
        self._say(
            f"{spelling(rules).write(clue.guess)}: {write_reply(clue.reply, feedback, 'words')}"
        )

    def _offer_another(self) -> None:
        match = self._match
        self._console.wait("Reviewing...")
        self._say(styled(match.outcome(), bold=True) + match.note_on_help())
        self._report()
        first, second, draws = match.score
        self._say(f"Score: {match.names[0]} {first}, {match.names[1]} {second}, drawn {draws}.")
        if not self._questions.says_yes(self._questions.ask, "Another round? (y/n)"):
            raise Command("quit")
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
                lines = review_lines(graded, most_rows, len(game.turns), self._console.width)
                self._say("\n".join(filter(None, lines)))
