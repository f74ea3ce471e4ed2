"""Alexey Slovesnov's outline: one node a line, as in `0.1 turn2 1456 (7935) [1440]`."""

import re
from collections.abc import Iterator
from functools import cache, partial

from pegwise.core.errors import Caution, CodeError, StrategyError, located
from pegwise.core.quoting import quoted
from pegwise.core.rules import Rules, feedback_of, spelling
from pegwise.formats.strategies.figures import Figures, figures_of
from pegwise.formats.strategies.interface import Format
from pegwise.formats.strategies.labels import outline_label, reply_in_outline
from pegwise.formats.strategies.plain_text import (
    GIVE_EARLIER_TURNS,
    without_comments,
    without_signs,
)
from pegwise.records.strategy import MAX_DEPTH, NO_REPLY, Node, Strategy, too_deep
from pegwise.records.transcript import Transcript, clues_of
from pegwise.records.tree_builder import TreeBuilder

_CELL_SIGNS = '",;'  # a spreadsheet puts them around cells and between them
_HEAD = re.compile(r"(?:([^ ,]+) )??turn ?(\d{1,5}) ", re.IGNORECASE)
_START = re.compile(r"\s*+turn\s*+\d++\s", re.IGNORECASE)
_NODE = re.compile(
    r"^[^\S\n]*+(\d\S*+\s++|[GY-]++\s++)?turn\s*+\d++\s++(?!turn\s*+2\s)",
    re.IGNORECASE | re.MULTILINE,
)
_FIGURES = re.compile(r" \((?:\d+ ?[a-z]{2} )?\d+\) \[\d+\]$", re.IGNORECASE)


def starts_as_an_outline(text: str) -> bool:
    """Whether it starts as a sound one does."""
    return bool(_START.match(text))


def is_outline(text: str, rules: Rules) -> bool:
    """Whether some line starts as a node does. A heading such as "Turn 1, Turn 2" is none."""
    return bool(_NODE.search(without_comments(without_signs(text, _CELL_SIGNS, rules))))


def write_outline(strategy: Strategy) -> str:
    """The strategy as a line for each node, indented by its depth."""
    label = cache(partial(outline_label, rules=strategy.rules))

    def lines(node: Figures, indent: str) -> Iterator[str]:
        start = f"{indent}{label(node.reply)} " if indent else ""
        yield f"{start}turn{node.turn} {node.guess} ({node.total}) [{node.secrets}]\n"
        for child in node.children:
            yield from lines(child, indent + "  ")

    return "".join(lines(figures_of(strategy), ""))


def read_outline(text: str, before: Transcript) -> tuple[Node, list[Caution]]:
    """The tree, and no warnings. Turn numbers give the shape; indents and figures are ignored."""
    rules, first_turn = before.rules, len(clues_of(before)) + 1
    speller, reply_in = spelling(rules), cache(partial(reply_in_outline, rules=rules))
    tree = TreeBuilder()
    for number, raw in enumerate(without_signs(text, _CELL_SIGNS, rules).split("\n"), 1):
        line = " ".join(raw.split())
        if not line or line.startswith("#"):
            continue
        try:
            head = _HEAD.match(line)
            if not head:
                raise StrategyError("A node looks like '0.1 turn2 1456 (7935) [1440]'.")
            reply = reply_in(head[1]) if head[1] else NO_REPLY
            if reply is None:
                raise StrategyError(f"{quoted(head[1])} is no reply under these rules: {rules}.")
            depth = int(head[2]) - first_turn
            if not tree.depth and (depth or head[1]):
                cause = f"The first node must be turn{first_turn}, with no reply."
                raise StrategyError(cause, GIVE_EARLIER_TURNS)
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
    return tree.finish(), []


FORMAT = Format(write=write_outline, test=is_outline, read=read_outline, shows_totals=True)
