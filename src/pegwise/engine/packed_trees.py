"""The extension's form of a tree: for each node in preorder, its depth, its reply and its guess."""

from functools import cache
from typing import NamedTuple

from pegwise import _native
from pegwise.core.codes import Code
from pegwise.core.rules import Rules, feedback_of, spelling
from pegwise.records.strategy import Node
from pegwise.records.tree_builder import TreeBuilder


class PackedTree(NamedTuple):
    """A tree, and the secrets that it finds on each turn from the position being solved."""

    packed: bytes
    histogram: tuple[int, ...]

    @property
    def total(self) -> int:
        """The guesses from the position on, summed over the secrets."""
        return sum(turn * count for turn, count in enumerate(self.histogram, 1))


def packed_node(rules: Rules, depth: int, reply: int, guess: Code) -> bytes:
    """One node, which the reply of this number leads to."""
    return bytes([depth]) + reply.to_bytes(_head_size(rules) - 1) + guess


def first_guess(rules: Rules, packed: bytes) -> Code:
    """The guess at the root."""
    return packed[_head_size(rules) : _head_size(rules) + rules.pegs]


def count_nodes(rules: Rules, packed: bytes) -> int:
    """How many guesses the tree has."""
    return len(packed) // (_head_size(rules) + rules.pegs)


def unpack(rules: Rules, packed: bytes) -> Node:
    """The same tree as a strategy holds it."""
    write, head, size = spelling(rules).write, _head_size(rules), _head_size(rules) + rules.pegs
    reply_in = cache(lambda data: feedback_of(rules).decode(int.from_bytes(data), rules.pegs))
    tree = TreeBuilder()
    for at in range(0, len(packed), size):
        tree.add(
            packed[at], reply_in(packed[at + 1 : at + head]), write(packed[at + head : at + size])
        )
    return tree.finish()


def _head_size(rules: Rules) -> int:
    """The bytes of a node that come before its guess."""
    return 1 + _native.packed_reply_bytes(rules.feedback, rules.pegs)
