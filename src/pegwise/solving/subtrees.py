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
    """Some packed nodes, and what they find."""

    packed: bytes
    found: list[int]  # secrets, by depth


@dataclass
class Subtree:
    """The play for some secrets: one node with children, or with none, a whole packed subtree."""

    secrets: bytes
    depth: int = 0
    reply: int = 0
    breadth: int = 1
    own: Built = field(default_factory=lambda: Built(b"", []))
    children: list["Subtree"] = field(default_factory=list)

    def preorder(self) -> list["Subtree"]:
        """This and all below it, each before its children."""
        return [self, *(subtree for child in self.children for subtree in child.preorder())]

    def packed(self) -> PackedTree:
        """All of it, in one piece."""
        parts = [subtree.own for subtree in self.preorder()]
        found: Counter[int] = Counter()
        for part in parts:
            found.update({depth: count for depth, count in enumerate(part.found) if count})
        histogram = tuple(found[depth] for depth in range(max(found) + 1))
        return PackedTree(b"".join(part.packed for part in parts), histogram)


def build_whole(ranker: Ranker, subtree: Subtree) -> Built:
    """The whole subtree, in one call to the extension."""
    try:
        packed, found = ranker.build(subtree.secrets, subtree.depth, subtree.reply, subtree.breadth)
    except OverflowError:
        raise too_deep() from None
    while not found[-1]:
        found.pop()
    return Built(packed, found)


def grow(
    root: Subtree,
    first: Code | None,
    ranker: Ranker,
    job_size: int,
    pool: ThreadPool,
    on_found: Callable[[int], object] = lambda _: None,
) -> None:
    """Fill in the tree. Sets of up to `job_size` secrets become packed subtrees."""
    pegs = ranker.rules.pegs

    def grow_one(subtree: Subtree) -> None:
        if subtree.depth == MAX_DEPTH:
            raise too_deep()
        size = len(subtree.secrets) // pegs
        guess, breadth = None, subtree.breadth
        if subtree is root:
            guess = first
        elif size == 1:
            guess = subtree.secrets
        if size <= job_size and not guess:
            subtree.own = build_whole(ranker, subtree)
        else:
            if not guess:
                guess, breadth = ranker.choose(subtree.secrets, subtree.depth, breadth)
            parts = ranker.split(subtree.secrets, guess)
            subtree.children = [
                Subtree(part, subtree.depth + 1, reply, breadth) for reply, part in parts
            ]
            wins = size - sum(len(part) for _, part in parts) // pegs
            subtree.own = Built(
                packed_node(ranker.rules, subtree.depth, subtree.reply, guess),
                [0] * subtree.depth + [wins],
            )
        on_found(sum(subtree.own.found))

    level = [root]
    while level:
        level.sort(key=lambda subtree: -len(subtree.secrets))
        pool.run((partial(grow_one, subtree) for subtree in level), ranker.stop)
        level = [child for subtree in level for child in subtree.children]
