"""Each node of a strategy with its figures, for the formats that show them."""

from typing import Any, NamedTuple

from pegwise.audit.verifier import replay, verify
from pegwise.core.errors import StrategyError
from pegwise.core.feedback import AnyReply
from pegwise.core.rules import feedback_of
from pegwise.records.strategy import NO_REPLY, Strategy
from pegwise.records.transcript import Transcript, turns_as_text


class Figures(NamedTuple):
    """Turns count from the start of the game."""

    reply: AnyReply
    guess: str
    turn: int
    secrets: int
    total: int
    worst: int
    wins: bool
    children: list["Figures"]


def figures_of(strategy: Strategy) -> Figures:
    below: dict[int, list[Figures]] = {}
    # Backwards, a node comes right after all its children.
    for node, reply, turn, secrets, wins, _ in reversed(list(replay(strategy))):
        children = below.pop(turn + 1, [])[::-1]
        total = wins * turn + sum(child.total for child in children)
        worst = max([wins * turn, *(child.worst for child in children)])
        own = Figures(reply, node.guess, turn, secrets, total, worst, wins, children)
        below.setdefault(turn, []).append(own)
    return own


def working_figures(strategy: Strategy, format: str) -> Figures:
    """The nodes that some secret reaches, for a format that cannot show where a tree fails."""

    def reached(node: Figures) -> Figures:
        return node._replace(children=[reached(own) for own in node.children if own.secrets])

    if not (replayed := verify(strategy)).valid:
        raise StrategyError(
            f"The {format} format cannot hold a broken strategy: {replayed.reason}. "
            "Use json or outline."
        )
    return reached(figures_of(strategy))


def explorer_data(strategy: Strategy) -> dict[str, Any]:
    """What web/page/tree.js reads."""
    write = feedback_of(strategy.rules).write

    def packed(node: Figures) -> list[Any]:
        children = [packed(child) for child in node.children if child.secrets]
        reply = None if node.reply == NO_REPLY else write(node.reply)
        return [reply, node.guess, node.secrets, node.total, node.worst, int(node.wins), children]

    return vars(verify(strategy)) | {
        "after": turns_as_text(Transcript(strategy.rules, strategy.after)),
        "tree": packed(figures_of(strategy)),
    }
