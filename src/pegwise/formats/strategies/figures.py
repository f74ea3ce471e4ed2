"""Each node of a strategy with its figures, for the formats that show them."""

from typing import Any, NamedTuple

from pegwise.audit.verifier import replay, verify
from pegwise.core.feedback import AnyReply
from pegwise.core.rules import feedback_of
from pegwise.formats.strategies.plain_text import cannot_hold
from pegwise.records.strategy import NO_REPLY, Strategy, without_limits
from pegwise.records.transcript import Transcript, turns_as_text


class Figures(NamedTuple):
    """A node with the secrets that reach it. Turns count from the start of the game."""

    reply: AnyReply
    guess: str
    turn: int
    secrets: int
    total: int
    worst: int
    wins: bool
    children: list["Figures"]


def figures_of(strategy: Strategy) -> Figures:
    """The figures of the root, with those of every node below it."""
    below: dict[int, list[Figures]] = {}
    # Backwards, a node comes right after all its children.
    for node, reply, turn, secrets, wins, _ in reversed(list(replay(strategy))):
        children = below.pop(turn + 1, [])[::-1]
        winning_turn = turn if wins else 0
        total = winning_turn + sum(child.total for child in children)
        worst = max([winning_turn, *(child.worst for child in children)])
        own = Figures(reply, node.guess, turn, secrets, total, worst, wins, children)
        below.setdefault(turn, []).append(own)
    return own


def working_figures(strategy: Strategy, format: str) -> Figures:
    """The nodes that some secret reaches, for a format that cannot show where a tree fails."""

    def without_dead_ends(node: Figures) -> Figures:
        children = [without_dead_ends(child) for child in node.children if child.secrets]
        return node._replace(children=children)

    if not (replayed := verify(without_limits(strategy))).valid:
        raise cannot_hold(format, f"cannot hold a broken strategy: {replayed.reason}")
    return without_dead_ends(figures_of(strategy))


def explorer_data(strategy: Strategy) -> dict[str, Any]:
    """The strategy's verdict and its tree, as web/page/tree.js reads them."""
    write = feedback_of(strategy.rules).write

    def as_list(node: Figures) -> list[Any]:
        children = [as_list(child) for child in node.children if child.secrets]
        reply = None if node.reply == NO_REPLY else write(node.reply)
        return [reply, node.guess, node.secrets, node.total, node.worst, int(node.wins), children]

    return vars(verify(strategy)) | {
        "after": turns_as_text(Transcript(strategy.rules, strategy.after)),
        "tree": as_list(figures_of(strategy)),
    }
