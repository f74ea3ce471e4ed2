"""The HTML with which values draw themselves in a notebook. Notebooks may strip style sheets."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import zip_longest
from typing import Protocol, Self

from pegwise.core.clues import Clue
from pegwise.core.feedback import ELSEWHERE, RIGHT, AnyReply
from pegwise.core.rules import Rules, feedback_of, spelling
from pegwise.drawing.colors import peg_colors

_MOST_NODES = 400  # a whole tree would make a notebook of megabytes
_MARK_COLORS = {RIGHT: "#5fcf76", ELSEWHERE: "#ffe34d"}
_PEG = (
    "display:inline-block;box-sizing:border-box;min-width:1.7em;margin:1px;padding:0 .4em;"
    "line-height:1.6em;border:1px solid #777;border-radius:1em;text-align:center"
)


class Tree(Protocol):
    """A node of a strategy."""

    @property
    def guess(self) -> str: ...
    @property
    def next(self) -> Mapping[AnyReply, Self]: ...


def framed(caption: object, *parts: str) -> str:
    """A whole drawing, from a caption in text and parts in HTML. Dollar signs start no formula."""
    body = f"<p>{escape(str(caption))}</p>{''.join(parts)}"
    return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table, from cells that are HTML."""
    head = "".join(f"<th>{name}</th>" for name in header)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def pegs(rules: Rules, code: str, marks: str = "") -> str:
    """A code as a row of pegs. Its marks colour them, unless the symbols are colours themselves."""
    speller, colors, cells = spelling(rules), peg_colors(rules), []
    for symbol, mark in zip_longest(speller.read(code), marks if len(set(colors)) == 1 else ""):
        color = colors[symbol]
        fill, ink = _MARK_COLORS.get(mark, color.css), "#fff" if color.is_dark else "#000"
        name = escape(speller.symbols[symbol])
        cells.append(f'<b style="{_PEG};background:{fill};color:{ink}">{name}</b>')
    return f'<span style="white-space:nowrap">{"".join(cells)}</span>'


def reply_in_words(rules: Rules, reply: AnyReply) -> str:
    """A reply, as HTML."""
    words = escape(feedback_of(rules).in_words(reply))
    return f"<code>{words}</code>" if feedback_of(rules).tells_marks else words


def board(rules: Rules, clues: Sequence[Clue]) -> str:
    """The turns of a game, as a table."""
    write, marks = spelling(rules).write, feedback_of(rules).marks
    rows = [
        (turn, pegs(rules, write(guess), marks(reply)), reply_in_words(rules, reply))
        for turn, (guess, reply, _) in enumerate(clues, 1)
    ]
    return table(("Turn", "Guess", "Reply"), rows) if rows else "<p>No turns yet.</p>"


def histogram(counts: Sequence[int]) -> str:
    """A table with a bar for the secrets found on each turn."""

    def bar(count: int) -> str:
        width = 16 * count / max(counts)
        return f'<div style="width:{width:.2f}em;height:1em;background:#4c8bf5"></div>'

    rows = [(turn, f"{count:,}", bar(count)) for turn, count in enumerate(counts, 1)]
    return table(("Guesses", "Secrets", ""), rows)


def tree(rules: Rules, root: Tree) -> str:
    """A strategy, with as many whole levels as fit, folded below the first."""
    levels, shown, level = 0, 0, [root]
    while level and (shown := shown + len(level)) <= _MOST_NODES:
        levels, level = levels + 1, [child for node in level for child in node.next.values()]

    def drawn(node: Tree, label: str, depth: int) -> str:
        line = f"{label}{pegs(rules, node.guess)}"
        if not node.next or depth == levels:
            more = " …" if node.next else ""
            return f'<div style="margin-left:1em">{line}{more}</div>'
        below = "".join(
            drawn(child, f"{reply_in_words(rules, reply)} → ", depth + 1)
            for reply, child in node.next.items()
        )
        state = " open" if depth == 1 else ""
        return (
            f'<details{state}><summary style="display:list-item">{line}</summary>'
            f'<div style="margin-left:1.5em">{below}</div></details>'
        )

    return drawn(root, "", 1)
