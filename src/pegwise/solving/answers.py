"""What a builder of trees answers, and how that becomes a Solution."""

import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pegwise.audit.verifier import verify
from pegwise.core.rules import spelling
from pegwise.engine.packed_trees import PackedTree, first_guess, unpack
from pegwise.engine.prices import Prices
from pegwise.position import Position
from pegwise.records.strategy import MAX_DEPTH, Node, Strategy, too_deep
from pegwise.solving.objectives import Rating
from pegwise.solving.solution import Solution


class TreeAnswer(NamedTuple):
    """A tree, or none if no strategy is known. Turns count from the start of the game."""

    tree: Callable[[], Node] | None  # a large tree takes longer to unpack than to build
    first_guess: str | None = None
    histogram: tuple[int, ...] = ()
    lower_bound: int | None = None  # None if the tree is proved optimal, or proved not to exist
    nodes: int = 0
    at_least: Rating | None = None  # from the position: what an unfinished proof has shown


def answer_with(
    position: Position, tree: PackedTree | None, lower_bound: int | None, nodes: int
) -> TreeAnswer:
    """The answer that this tree gives, or the lack of one."""
    if not tree:
        return TreeAnswer(None, lower_bound=lower_bound, nodes=nodes)
    rules = position.rules
    return TreeAnswer(
        partial(unpack, rules, tree.packed),
        spelling(rules).write(first_guess(rules, tree.packed)),
        (0,) * len(position.clues) + tree.histogram,
        lower_bound,
        nodes,
    )


def replay_claim(
    position: Position, packed: bytes, prices: Prices, cost: int
) -> tuple[PackedTree, Node]:
    """The tree, packed and unpacked, once the verifier has found the cost that is claimed for it.

    No tree is called optimal without this.
    """
    root = unpack(position.rules, packed)
    replay = verify(Strategy(position.rules, root, position.transcript().turns))
    histogram = replay.histogram[len(position.clues) :]
    if len(histogram) > MAX_DEPTH:
        raise too_deep()
    if not replay.valid or prices.cost_of(histogram) != cost:
        raise AssertionError(f"The search claims a cost of {cost}, but its tree gives {replay}.")
    return PackedTree(packed, histogram), root


def solution_of(
    position: Position, answer: TreeAnswer, made_by: dict[str, object], started: float
) -> Solution:
    """The answer as users see it. `started` is when the work began, by the monotonic clock."""
    total, proven = Prices().cost_of(answer.histogram) or None, answer.lower_bound is None
    is_decided = proven or answer.tree
    return Solution(
        rules=position.rules,
        feasible=bool(answer.tree) if is_decided else None,
        secrets=position.count,
        total=total,
        average=total / position.count if total else None,
        worst=len(answer.histogram) or None,
        histogram=answer.histogram,
        lost=0.0 if answer.tree and position.rules.max_guesses else None,
        first_guess=answer.first_guess,
        proven=proven,
        lower_bound=answer.lower_bound or total,
        seconds=time.monotonic() - started,
        nodes=answer.nodes,
        _unpack=answer.tree and partial(_strategy, position, answer.tree, made_by),
    )


def _strategy(position: Position, tree: Callable[[], Node], made_by: dict[str, object]) -> Strategy:
    return Strategy(position.rules, tree(), position.transcript().turns, made_by)
