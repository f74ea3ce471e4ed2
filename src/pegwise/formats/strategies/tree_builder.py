"""Assembles a tree from its nodes in preorder."""

from pegwise.core.codes import Reply
from pegwise.core.errors import StrategyError
from pegwise.core.rules import Rules, spelling
from pegwise.core.strategy import Node


class TreeBuilder:
    def __init__(self) -> None:
        self._open: list[tuple[Reply, str, dict[Reply, Node]]] = []

    @property
    def depth(self) -> int:
        """The greatest depth that the next node can have."""
        return len(self._open)

    def add(self, depth: int, reply: Reply, guess: str) -> None:
        self._close_down_to(depth)
        if depth and reply in self._open[-1][2]:
            raise StrategyError(f"The reply {reply.black},{reply.white} has two branches.")
        self._open.append((reply, guess, {}))

    def finish(self) -> Node:
        self._close_down_to(1)
        _, guess, children = self._open.pop()
        return Node(guess, children)

    def _close_down_to(self, depth: int) -> None:
        while len(self._open) > depth:
            reply, guess, children = self._open.pop()
            self._open[-1][2][reply] = Node(guess, children)


def unpack_tree(packed: bytes, rules: Rules) -> Node:
    """Read the extension's form: a byte each for depth, black and white, then the guess."""
    write, size = spelling(rules).write, 3 + rules.pegs
    replies = [[Reply(b, w) for w in range(rules.pegs + 1)] for b in range(rules.pegs + 1)]
    tree = TreeBuilder()
    for at in range(0, len(packed), size):
        reply = replies[packed[at + 1]][packed[at + 2]]
        tree.add(packed[at], reply, write(packed[at + 3 : at + size]))
    return tree.finish()
