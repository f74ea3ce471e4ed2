"""A tree held as a few nodes near the root and packed subtrees, so that threads can share it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from pegwise.core.codes import Code
from pegwise.engine.packed_trees import PackedTree, packed_node
from pegwise.engine.ranking import Ranker
from pegwise.engine.thread_pool import ThreadPool
from pegwise.records.strategy import MAX_DEPTH, too_deep


class Built(NamedTuple):
    packed: bytes
    found: list[int]  # secrets, by depth


@dataclass
class Subtree:
    """A node with children, or a whole subtree."""

    secrets: bytes
    depth: int = 0
    reply: int = 0
    breadth: int = 1
    own: Built = field(default_factory=lambda: Built(b"", []))
    children: list["Subtree"] = field(default_factory=list)

    def preorder(self) -> list["Subtree"]:
        return [self, *(subtree for child in self.children for subtree in child.preorder())]

    def packed(self) -> PackedTree:
        parts = [subtree.own for subtree in self.preorder()]
        found: Counter[int] = Counter()
        for part in parts:
            found.update({depth: count for depth, count in enumerate(part.found) if count})
        histogram = tuple(found[depth] for depth in range(max(found) + 1))
        return PackedTree(b"".join(part.packed for part in parts), histogram)


def built(player: Ranker, subtree: Subtree) -> Built:
    try:
        packed, found = player.build(subtree.secrets, subtree.depth, subtree.reply, subtree.breadth)
    except OverflowError:
        raise too_deep() from None
    while not found[-1]:
        found.pop()
    return Built(packed, found)


def grow(
    root: Subtree,
    first: Code | None,
    player: Ranker,
    job_size: int,
    pool: ThreadPool,
    on_found: Callable[[int], object] = lambda _: None,
) -> None:
    """Fill in the tree. Sets of up to `job_size` secrets become packed subtrees."""
    pegs = player.rules.pegs

    def grow_one(subtree: Subtree) -> None:
        if subtree.depth == MAX_DEPTH:
            raise too_deep()
        size = len(subtree.secrets) // pegs
        fixed = first if subtree is root else subtree.secrets if size == 1 else None
        if size <= job_size and not fixed:
            subtree.own = built(player, subtree)
        else:
            guess, breadth = (
                (fixed, subtree.breadth)
                if fixed
                else player.choose(subtree.secrets, subtree.depth, subtree.breadth)
            )
            parts = player.split(subtree.secrets, guess)
            subtree.children = [
                Subtree(part, subtree.depth + 1, reply, breadth) for reply, part in parts
            ]
            wins = size - sum(len(part) for _, part in parts) // pegs
            subtree.own = Built(
                packed_node(player.rules, subtree.depth, subtree.reply, guess),
                [0] * subtree.depth + [wins],
            )
        on_found(sum(subtree.own.found))

    level = [root]
    while level:
        level.sort(key=lambda subtree: -len(subtree.secrets))
        pool.run((partial(grow_one, subtree) for subtree in level), player.stop)
        level = [child for subtree in level for child in subtree.children]
