"""Questions and answers: a redrawn board on a terminal, and plain lines through a pipe."""

import getpass
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress

import click

from pegwise.cli.streams import STANDARD_INPUT, standard_input
from pegwise.cli.terminal.output import is_terminal, width_of
from pegwise.formats.decoding import decode_lines

Picture = Callable[[int, int], list[str]]
"""Draws the lines above a question, into a width and a height."""

_CLEAR = "\x1b[H\x1b[2J"
_LONGEST_LINE = 100_000
_LEAST_HEIGHT = 6  # of a picture


class Console:
    """Where a dialogue takes place: a screen, or a pair of plain streams."""

    def __init__(self) -> None:
        self._lines = decode_lines(standard_input(), STANDARD_INPUT, _LONGEST_LINE)
        self.is_screen = is_terminal() and sys.stdin.isatty()
        self._said: list[str] = []
        if self.is_screen:
            with suppress(ImportError):
                import readline  # noqa: F401  (importing it gives input() line editing)

    @property
    def width(self) -> int:
        """How long a line may be."""
        return shutil.get_terminal_size().columns if self.is_screen else _LONGEST_LINE

    def say(self, text: str) -> None:
        """Show the text: on a screen, with the next question."""
        if self.is_screen:
            self._said += text.split("\n")
        else:
            print(text, flush=True)

    def wait(self, text: str) -> None:
        """Show that something slow has begun."""
        if self.is_screen:
            print(text, flush=True)

    def ask(self, question: str, picture: Picture, *, hidden: bool = False) -> str:
        """The answer to a question. Raises EOFError at the end of the input."""
        if not self.is_screen:
            print(question, flush=True)
            if hidden and sys.stdin.isatty():
                return getpass.getpass("")
            for line in self._lines:
                return (line or "").strip()
            raise EOFError
        width, height = shutil.get_terminal_size()
        text = [row for line in (*self._said, question) for row in _wrap(line, width)]
        self._said = []
        room = height - len(text) - 2
        above = picture(width, room) if room >= _LEAST_HEIGHT else []
        print(_CLEAR + "\n".join([*above, "", *text] if above else text), flush=True)
        try:
            return (getpass.getpass("> ") if hidden else input("> ")).strip()
        except UnicodeDecodeError:
            self.say("That is not text in this terminal's encoding.")
            return self.ask(question, picture, hidden=hidden)

    def fit(self, lines: Iterable[str]) -> str:
        """The lines as one text, wrapped to the width."""
        return "\n".join(row for line in lines for row in _wrap(line, self.width))

    def close(self) -> None:
        """Show what was said after the last question."""
        if self._said:
            print("\n" + self.fit(self._said))


@contextmanager
def open_console(as_json: bool) -> Iterator[Console]:
    """A console for one dialogue. It is on standard error if the output is for JSON."""
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        console = Console()
        yield console
        console.close()


def _wrap(line: str, width: int) -> list[str]:
    if width_of(line) <= width:
        return [line]
    indent = " " * 2 * (len(line) - len(line.lstrip()))
    return textwrap.wrap(click.unstyle(line), width, subsequent_indent=indent)
