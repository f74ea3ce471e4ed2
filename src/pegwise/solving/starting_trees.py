"""The tree that a search is given to begin with, as the best so far."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from pegwise.core.codes import Code
from pegwise.core.rules import Rules
from pegwise.engine.packed_trees import PackedTree, packed_node
from pegwise.engine.prices import Prices
from pegwise.solving.pieces import Line


@dataclass(frozen=True)
class StartingTree:
    """A node that some secret reaches, with all below it. Turns count from the search's start."""

    guess: Code
    reply: int  # the number of the one that leads here
    turn: int
    wins: bool
    next: Mapping[int, "StartingTree"]

    def after(self, line: Line) -> "StartingTree | None":
        """The node at the end of the line, unless the line leaves the tree."""
        node = self
        for guess, reply in line:
            if guess != node.guess:
                return None
            node = node.next[reply]
        return node

    def nodes(self) -> Iterator["StartingTree"]:
        """This node and those below it, in preorder."""
        yield self
        for node in self.next.values():
            yield from node.nodes()

    @cached_property
    def histogram(self) -> tuple[int, ...]:
        """The secrets that are found on each turn, here and below."""
        found = Counter(node.turn for node in self.nodes() if node.wins)
        return tuple(found[turn] for turn in range(1, max(found) + 1))

    def cost(self, prices: Prices) -> int:
        """What those secrets cost, or NEVER."""
        return prices.cost_of(self.histogram)

    def packed(self, rules: Rules) -> PackedTree:
        """The same tree as the search builds them."""
        nodes = (packed_node(rules, n.turn - 1, n.reply, n.guess) for n in self.nodes())
        return PackedTree(b"".join(nodes), self.histogram)
