"""A tree held as a few nodes near the root and packed subtrees, so that threads can share it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, Protocol

from pegwise import _native
from pegwise.core.codes import Code
from pegwise.core.strategy import MAX_DEPTH, too_deep
from pegwise.engine.thread_pool import ThreadPool
from pegwise.solving.request import PackedTree


class Growth(NamedTuple):
    packed: bytes
    found: list[int]  # secrets, by depth


@dataclass
class Subtree:
    """A node with children, or a whole subtree."""

    secrets: bytes
    depth: int = 0
    reply: tuple[int, int] = (0, 0)
    breadth: int = 1
    growth: Growth = field(default_factory=lambda: Growth(b"", []))
    children: list["Subtree"] = field(default_factory=list)

    def preorder(self) -> list["Subtree"]:
        return [self, *(subtree for child in self.children for subtree in child.preorder())]

    def packed(self) -> PackedTree:
        growths = [subtree.growth for subtree in self.preorder()]
        found: Counter[int] = Counter()
        for growth in growths:
            found.update({depth: count for depth, count in enumerate(growth.found) if count})
        histogram = tuple(found[depth] for depth in range(max(found) + 1))
        return PackedTree(b"".join(growth.packed for growth in growths), histogram)


class Player(Protocol):
    native: _native.Greedy

    def choose(self, subtree: Subtree) -> tuple[Code, int]:
        """The guess, and the breadth for its parts."""

    def build(self, subtree: Subtree) -> tuple[bytes, list[int]]: ...


def built(player: Player, subtree: Subtree) -> Growth:
    try:
        packed, found = player.build(subtree)
    except OverflowError:
        raise too_deep() from None
    while not found[-1]:
        found.pop()
    return Growth(packed, found)


def grow(
    root: Subtree,
    first: Code | None,
    player: Player,
    job_size: int,
    pool: ThreadPool,
    on_found: Callable[[int], object] = lambda _: None,
) -> None:
    """Fill in the tree. Sets of up to `job_size` secrets become packed subtrees."""
    pegs = player.native.pegs

    def grow_one(subtree: Subtree) -> None:
        if subtree.depth == MAX_DEPTH:
            raise too_deep()
        size = len(subtree.secrets) // pegs
        fixed = first if subtree is root else subtree.secrets if size == 1 else None
        if size <= job_size and not fixed:
            subtree.growth = built(player, subtree)
        else:
            guess, breadth = (fixed, subtree.breadth) if fixed else player.choose(subtree)
            parts = player.native.split(subtree.secrets, guess)
            subtree.children = [
                Subtree(part, subtree.depth + 1, (b, w), breadth) for b, w, part in parts
            ]
            wins = size - sum(len(part) for _, _, part in parts) // pegs
            subtree.growth = Growth(
                bytes([subtree.depth, *subtree.reply]) + guess, [0] * subtree.depth + [wins]
            )
        on_found(sum(subtree.growth.found))

    level = [root]
    while level:
        level.sort(key=lambda subtree: -len(subtree.secrets))
        pool.run((partial(grow_one, subtree) for subtree in level), player.native.stop)
        level = [child for subtree in level for child in subtree.children]
