"""A tree that grows line by line, for the formats that have a line for each secret."""

from typing import NamedTuple

from pegwise.audit.verifier import verify
from pegwise.core.cures import Cure
from pegwise.core.errors import Caution
from pegwise.core.feedback import AnyReply
from pegwise.core.quoting import quoted
from pegwise.records.strategy import Node, Strategy, without_limits
from pegwise.records.transcript import Transcript


class Draft(NamedTuple):
    """A node that may still gain branches."""

    guess: str
    next: dict[AnyReply, "Draft"]


def finished_tree(root: Draft, before: Transcript) -> tuple[Node, list[Caution]]:
    """The tree, with a warning if it seems to start later than the given turns end."""
    tree = _as_node(root)
    strategy = Strategy(before.rules, tree, before.turns)
    # Nothing tells a tree that starts mid-game from one that has lost its other lines.
    if len(tree.next) == 1 and not verify(without_limits(strategy)).valid:
        cause = f"The guess {quoted(tree.guess)} has one branch, as if that turn had been played."
        return tree, [Caution(cause, Cure("If it was, give it with {}.", "after"))]
    return tree, []


def _as_node(draft: Draft) -> Node:
    return Node(draft.guess, {reply: _as_node(child) for reply, child in draft.next.items()})
