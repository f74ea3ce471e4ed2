"""A tree held as a few nodes near the root and packed subtrees, so that threads can share it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import zip_longest

from pegwise.core.codes import Code
from pegwise.core.hard_mode import Demands
from pegwise.engine.packed_trees import PackedTree, packed_node
from pegwise.engine.ranking import Ranker
from pegwise.engine.thread_pool import ThreadPool
from pegwise.records.strategy import MAX_DEPTH, too_deep


@dataclass
class Subtree:
    """The play for some secrets: one node with children, or with none, a whole packed subtree."""

    secrets: bytes
    depth: int = 0
    reply: int = 0
    breadth: int = 1
    demands: Demands | None = None  # in hard mode, below the root
    own: PackedTree = field(default_factory=lambda: PackedTree(b"", ()))
    children: list["Subtree"] = field(default_factory=list)

    def preorder(self) -> list["Subtree"]:
        """This and all below it, each before its children."""
        return [self, *(subtree for child in self.children for subtree in child.preorder())]

    def packed(self) -> PackedTree:
        """All of it, in one piece."""
        parts = [subtree.own for subtree in self.preorder()]
        by_turn = zip_longest(*(part.histogram for part in parts), fillvalue=0)
        return PackedTree(b"".join(part.packed for part in parts), tuple(map(sum, by_turn)))


def build_whole(ranker: Ranker, subtree: Subtree) -> PackedTree:
    """The whole subtree, in one call to the extension."""
    try:
        return ranker.build(
            subtree.secrets, subtree.depth, subtree.reply, subtree.breadth, subtree.demands
        )
    except OverflowError:
        raise too_deep() from None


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
                guess, breadth = ranker.choose(
                    subtree.secrets, subtree.depth, breadth, subtree.demands
                )
            parts = ranker.split(subtree.secrets, guess)
            subtree.children = [
                Subtree(
                    part,
                    subtree.depth + 1,
                    reply,
                    breadth,
                    ranker.demands_after(guess, part, subtree.demands),
                )
                for reply, part in parts
            ]
            wins = size - sum(len(part) for _, part in parts) // pegs
            subtree.own = PackedTree(
                packed_node(ranker.rules, subtree.depth, subtree.reply, guess),
                (0,) * subtree.depth + (wins,),
            )
        on_found(sum(subtree.own.histogram))

    level = [root]
    while level:
        level.sort(key=lambda subtree: -len(subtree.secrets))
        pool.run((partial(grow_one, subtree) for subtree in level), ranker.stop)
        level = [child for subtree in level for child in subtree.children]
