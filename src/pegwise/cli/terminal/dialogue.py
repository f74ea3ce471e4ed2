"""Plays a match with a person: what to ask in each phase, and what the answers mean."""

from functools import partial

from pegwise.cli.terminal import boards
from pegwise.cli.terminal.console import Console
from pegwise.cli.terminal.output import styled
from pegwise.cli.terminal.questions import Questions, Quit
from pegwise.cli.terminal.reply_forms import reply_form
from pegwise.cli.terminal.reviewing import review_lines
from pegwise.coach.hint_results import outlook_in_words
from pegwise.core.clues import Clue
from pegwise.core.english_rules import has_dictionary_weights
from pegwise.core.grammar import counted
from pegwise.core.rules import spelling
from pegwise.formats.dialects import dialect_of
from pegwise.formats.transcripts.color_names import spelled_out
from pegwise.formats.transcripts.replies.any_feedback import write_reply
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.writer import turns_in_line
from pegwise.match.match import Match

_HELP = """\
/undo takes back a move. /hint helps with this one. /give-up ends the round.
/quit ends the match."""


def score_in_words(match: Match) -> str:
    """Each player's wins, and the draws."""
    first, second, draws = match.score
    return f"{match.names[0]} {first}, {match.names[1]} {second}, drawn {draws}"


class Dialogue:
    """The dialogue of `play`."""

    def __init__(self, match: Match, console: Console) -> None:
        self._match, self._console = match, console
        self._say = console.say
        self._introduced: object = None
        picture = partial(boards.draw_match, match)
        self._questions = Questions(console, match.rules, Style(), picture, self._obey)

    def run(self) -> int:
        """Ask until the player quits or breaks off, and return the status."""
        steps = {
            "secret": self._take_secret,
            "reply": self._take_reply,
            "dispute": self._take_correction,
            "guess": self._take_guess,
            "over": self._offer_another,
        }
        on_colors = self._questions.short_name_lines() if self._console.is_screen else []
        greeting = ["Type /help at any time.", *on_colors]
        return self._questions.converse(greeting, lambda: steps[self._match.phase]())

    def _obey(self, command: str) -> None:
        """Carry out a typed command other than /quit."""
        match = self._match
        if command == "help":
            lines = [self._questions.manual, *self._questions.short_name_lines(), _HELP]
            self._say("\n".join(lines))
        elif command == "undo":
            match.undo()
            self._say("Undone.")
        elif command == "give-up":
            match.give_up()
        elif match.phase == "guess":
            self._console.wait("Thinking...")
            advice = match.hint()
            self._say(f"Try {advice.guess}. {advice.explanation}")
            if advice.win_chance is not None and (outlook := outlook_in_words(advice)):
                self._say(outlook)
        elif match.phase == "reply":
            possible = match.possible_replies()
            replies = ", ".join(write_reply(reply, match.feedback) for reply in possible)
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
        think = f"Think of a {dialect_of(match.rules).code}"
        if match.rules.secrets and not has_dictionary_weights(match.rules):
            think += " from the list"
        self._introduce(f"{think}, and {reply_form(match.rules).how_to_answer}")
        turn, guess = len(match.board.clues) + 1, match.computer_guess()
        answer = self._questions.ask(f"Guess {turn}: Is it {guess}? {self._questions.prompt}:")
        match.reply(*self._questions.reply_from(answer))

    def _take_correction(self) -> None:
        dispute = self._match.dispute()
        remark = "Or your code is not in the list. Then /give-up ends the round."
        remarks = [remark] if "unlisted" in dispute.other_rules else []
        answer = self._questions.ask_about(dispute, remarks)
        turn, correction = self._questions.correction_in(answer, dispute)
        self._match.correct(turn, *correction)

    def _take_guess(self) -> None:
        match = self._match
        at, turn = match.round.active or 0, len(match.board.clues) + 1
        if match.mode == "friends":
            question = f"{match.names[match.player]}, your guess {turn}:"
        else:
            self._introduce(self._challenge())
            question = f"Your guess {turn}:"
        answer = self._questions.ask(question, takes_code=True)
        if earlier := match.turn_of(self._questions.code_in(answer)):
            self._say_turn(match.board.clues[earlier - 1])  # the match is about to refuse it
        match.guess(spelled_out(answer, match.rules))
        if not self._console.is_screen or match.round.active != at:
            self._say_turn(match.round.boards[at].clues[-1])

    def _challenge(self) -> str:
        """What is said before a person's first guess at the computer's code."""
        match, limit = self._match, self._match.rules.max_guesses
        within = f" in {counted(limit, 'guess')}" if limit else ""
        task = f"The computer has picked a {dialect_of(match.rules).code}. Find it{within}."
        if match.mode != "duel":
            return task
        if not (first := match.round.boards[0]).is_solved:
            return f"The computer ran out of guesses.\n{task}"
        return f"The computer found your code on guess {len(first.clues)}.\n{task}"

    def _say_turn(self, clue: Clue) -> None:
        guess = spelling(self._match.rules).write(clue.guess)
        self._say(f"{guess}: {self._match.feedback.in_words(clue.reply)}")

    def _offer_another(self) -> None:
        """Sum up the round that has ended, and ask whether to play another."""
        match = self._match
        self._console.wait("Reviewing...")
        self._say(styled(match.outcome(), bold=True) + match.note_on_help())
        self._report()
        self._say(f"Score: {score_in_words(match)}.")
        if not self._questions.says_yes(self._questions.ask, "Another round? (y/n)"):
            raise Quit
        match.next_round()

    def _report(self) -> None:
        """Say each board's turns, with their review."""
        match = self._match
        for board in match.round.boards:
            name, game = match.names[board.breaker], match.transcript(board)
            if not board.is_solved and (secret := match.revealed_secret(board)):
                self._say(f"{name} did not find {secret}.")
            if board.clues:
                self._say(f"{name} played: {turns_in_line(game)}")
            if graded := match.review(board):
                most_rows = 6 if match.rules.max_guesses else 5  # so that all of a Wordle shows
                if match.mode == "friends":
                    most_rows = 2
                lines = review_lines(graded, most_rows, len(board.clues), self._console.width)
                self._say("\n".join(filter(None, lines)))
