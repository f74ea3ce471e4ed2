"""Alexey Slovesnov's outline: one node a line, as in `0.1 turn2 1456 (7935) [1440]`."""

import re
from collections.abc import Iterator

from pegwise.core.cures import Cure
from pegwise.core.errors import CodeError, StrategyError, located
from pegwise.core.feedback import AnyReply
from pegwise.core.quoting import quoted
from pegwise.core.rules import Rules, feedback_of, spelling
from pegwise.formats.strategies.branches import reply_in
from pegwise.formats.strategies.figures import Figures, figures_of
from pegwise.records.strategy import MAX_DEPTH, NO_REPLY, Node, Strategy, too_deep
from pegwise.records.tree_builder import TreeBuilder

_HEAD = re.compile(r"(?:([^ ,]+) )??turn ?(\d{1,5}) ", re.IGNORECASE)
_START = re.compile(r"\s*+turn\s*+\d++\s", re.IGNORECASE)
_NODE = re.compile(
    r"^[^\S\n]*+(\d\S*+\s++|[GY-]++\s++)?turn\s*+\d++\s++(?!turn\s*+2\s)",
    re.IGNORECASE | re.MULTILINE,
)
_FIGURES = re.compile(r" \((?:\d+ ?[a-z]{2} )?\d+\) \[\d+\]$", re.IGNORECASE)


def is_outline(text: str) -> bool:
    """Whether it starts as a sound one does."""
    return bool(_START.match(text))


def looks_like_an_outline(text: str) -> bool:
    """Whether some line starts as a node does. A heading such as "Turn 1, Turn 2" is none."""
    return bool(_NODE.search(text))


def write_outline(strategy: Strategy) -> str:
    write = feedback_of(strategy.rules).write

    def lines(node: Figures, indent: str) -> Iterator[str]:
        reply = "" if node.reply == NO_REPLY else write(node.reply).replace(",", ".") + " "
        yield f"{indent}{reply}turn{node.turn} {node.guess} ({node.total}) [{node.secrets}]\n"
        for child in node.children:
            yield from lines(child, indent + "  ")

    return "".join(lines(figures_of(strategy), ""))


def read_outline(text: str, rules: Rules, first_turn: int) -> Node:
    """The turn numbers give the shape; indents and figures are ignored."""
    speller = spelling(rules)
    tree = TreeBuilder()
    for number, raw in enumerate(text.split("\n"), 1):
        line = " ".join(raw.split())
        if not line or line.startswith("#"):
            continue
        try:
            head = _HEAD.match(line)
            if not head:
                raise StrategyError("A node looks like '0.1 turn2 1456 (7935) [1440]'.")
            reply: AnyReply | None = NO_REPLY
            if head[1]:
                reply = reply_in(head[1].replace(".", ","), feedback_of(rules), rules.pegs)
            if reply is None:
                raise StrategyError(f"{quoted(head[1])} is no reply under these rules: {rules}.")
            depth = int(head[2]) - first_turn
            if not tree.depth and (depth or head[1]):
                raise StrategyError(
                    f"The first node must be turn{first_turn}, with no reply.",
                    Cure(
                        "If the strategy starts mid-game, give the turns before it with {}.",
                        "after",
                    ),
                )
            if tree.depth and not (head[1] and 0 < depth <= tree.depth):
                raise StrategyError("It does not follow from a node on the turn before.")
            if depth >= MAX_DEPTH:
                raise too_deep()
            guess = speller.write(speller.read(_FIGURES.sub("", line[head.end() :])))
            if not tree.add(depth, reply, guess):
                raise StrategyError(
                    f"The reply {feedback_of(rules).write(reply)} has two branches."
                )
        except (StrategyError, CodeError) as error:
            raise located(error, f"Line {number}, {quoted(line)}", StrategyError) from None
    if not tree.depth:
        raise StrategyError("There is no strategy in it.")
    return tree.finish()
