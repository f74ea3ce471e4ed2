"""Assembles a tree from its nodes in preorder."""

from pegwise.core.feedback import AnyReply
from pegwise.records.strategy import Node


class TreeBuilder:
    """A tree that is being built. It holds the path from the root to the latest node."""

    def __init__(self) -> None:
        self._open: list[tuple[AnyReply, str, dict[AnyReply, Node]]] = []

    @property
    def depth(self) -> int:
        """The greatest depth that the next node can have."""
        return len(self._open)

    def add(self, depth: int, reply: AnyReply, guess: str) -> bool:
        """Add a node, and return False if its parent has that branch already."""
        self._close_down_to(depth)
        is_new = not (depth and reply in self._open[-1][2])
        self._open.append((reply, guess, {}))
        return is_new

    def finish(self) -> Node:
        """The root of the finished tree."""
        self._close_down_to(1)
        _, guess, children = self._open.pop()
        return Node(guess, children)

    def _close_down_to(self, depth: int) -> None:
        while len(self._open) > depth:
            reply, guess, children = self._open.pop()
            self._open[-1][2][reply] = Node(guess, children)
