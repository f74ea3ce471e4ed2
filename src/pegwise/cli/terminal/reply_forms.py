"""How the terminal shows a reply and asks for one. Nothing else in `cli` looks at its shape."""

from collections.abc import Callable

from pegwise.cli.terminal.output import can_print
from pegwise.core.feedback import AnyReply
from pegwise.core.rules import Rules, feedback_of, sample_reply
from pegwise.formats.transcripts.replies.any_feedback import read_reply
from pegwise.formats.transcripts.replies.notations import write_marks
from pegwise.formats.transcripts.replies.style import Style

_MOST_PEGS_DRAWN = 8


class ReplyForm:
    """A reply that is one piece of text, which will do for any rule."""

    titles: tuple[str, ...] = ("Reply",)
    """The headings of its columns in a table."""
    legend = plural_legend = ""
    """What follows a heading above a list of replies."""

    def __init__(self, rules: Rules, style: Style) -> None:
        self._rules, self._feedback, self.style = rules, feedback_of(rules), style
        self.prompt = "Your reply"
        self.how_to_answer = f"answer each guess.\n{self._feedback.manual}"  # it ends a sentence

    def cells(self, written: str) -> list[str]:
        """The reply that the rule writes so, as the cells under `titles`."""
        return [written]

    def in_sentence(self, written: str) -> str:
        """The same reply, among other words."""
        return written

    def on_board(self, reply: AnyReply) -> str:
        """The reply as it stands beside its guess."""
        return self._feedback.in_words(reply)

    def how_to_type(self) -> str:
        """What is said after an answer that is no reply."""
        return f"Type one like {sample_reply(self._rules)}."

    def reply_in(self, answer: str, ask_count: Callable[[str], int]) -> AnyReply | None:
        """The reply in an answer, or None. `ask_count` may be used to ask for the rest of it."""
        said = read_reply(" " + answer, self.style, self._rules.pegs)
        return said.under(self._feedback) if said else None


class _BlacksAndWhites(ReplyForm):
    """A reply of two counts, which have a column each and may be typed one at a time."""

    titles = "Black", "White"
    legend, plural_legend = " (black, white)", " (blacks, whites)"

    def __init__(self, rules: Rules, style: Style) -> None:
        super().__init__(rules, style)
        is_usual = style.order == "black-white"
        self.prompt = "Blacks and whites" if is_usual else f"Your reply ({style.option})"
        self.how_to_answer = "answer each guess with its blacks and whites."

    def cells(self, written: str) -> list[str]:
        return written.split(",")

    def in_sentence(self, written: str) -> str:
        return f"({', '.join(self.cells(written))})"

    def on_board(self, reply: AnyReply) -> str:
        (black, white), pegs = self._feedback.pair(reply), self._rules.pegs
        if black is None or white is None:
            return super().on_board(reply)
        signs = "●○·" if can_print("●○·") else "BW."
        is_drawn = max(pegs, black, white) <= _MOST_PEGS_DRAWN
        drawing = write_marks(black, white, signs, pegs) if is_drawn else ""
        return f"{drawing} {self._feedback.in_brief(reply)}"

    def how_to_type(self) -> str:
        return "Type blacks and then whites, as in '1 2'."

    def reply_in(self, answer: str, ask_count: Callable[[str], int]) -> AnyReply | None:
        pegs, style = self._rules.pegs, self.style
        if style.is_blacks_only:
            return super().reply_in(answer, ask_count)
        said = read_reply(" " + answer, style, pegs)
        is_sure = said and (not said.doubt or said.doubt.usual or len(said.doubt.senses) == 1)
        if said and is_sure and said.pair[1] is not None:
            return said.value
        is_count = answer.isascii() and answer.isdigit() and len(answer) <= len(str(pegs))
        if style.order != "black-white" or not is_count or int(answer) > pegs:
            return None
        whites = ask_count("And how many whites?") if int(answer) < pegs else 0
        return self._feedback.of_pair(int(answer), whites)


def reply_form(rules: Rules, style: Style | None = None) -> ReplyForm:
    """The form for the replies of these rules, typed in this style."""
    feedback = feedback_of(rules)
    is_pair = feedback.tells_whites and feedback.write(feedback.full_reply(1)) == "1,0"
    form = _BlacksAndWhites if is_pair else ReplyForm
    return form(rules, (style or Style()).under(rules.feedback))
