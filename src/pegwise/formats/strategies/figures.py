"""Each node of a strategy with its figures, for the formats that show them."""

from typing import Any, NamedTuple

from pegwise.audit.verifier import replay, verify
from pegwise.core.codes import Reply
from pegwise.core.strategy import Strategy
from pegwise.formats.results import page_fields


class Figures(NamedTuple):
    """Turns count from the start of the game."""

    reply: Reply | None
    guess: str
    turn: int
    secrets: int
    total: int
    worst: int
    children: list["Figures"]


def figures_of(strategy: Strategy) -> Figures:
    below: dict[int, list[Figures]] = {}
    # Backwards, a node comes right after all its children.
    for node, reply, turn, secrets, wins, _ in reversed(list(replay(strategy))):
        children = below.pop(turn + 1, [])[::-1]
        total = wins * turn + sum(child.total for child in children)
        worst = max([wins * turn, *(child.worst for child in children)])
        own = Figures(reply, node.guess, turn, secrets, total, worst, children)
        below.setdefault(turn, []).append(own)
    return own


def explorer_data(strategy: Strategy) -> dict[str, Any]:
    """What static/tree.js draws."""

    def packed(node: Figures) -> list[Any]:
        children = [packed(child) for child in node.children if child.secrets]
        return [*(node.reply or (0, 0)), node.guess, node.secrets, node.total, node.worst, children]

    return vars(verify(strategy)) | {
        "rules": page_fields(strategy.rules),
        "after": strategy.after,
        "tree": packed(figures_of(strategy)),
    }
