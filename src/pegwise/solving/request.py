"""What `solve` is asked, and what a builder answers."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from pegwise.audit.verifier import verify
from pegwise.core.codes import Code
from pegwise.core.rules import spelling
from pegwise.engine.packed_trees import PackedTree, first_guess, unpack
from pegwise.engine.prices import Prices
from pegwise.records.strategy import MAX_DEPTH, Node, Strategy, too_deep
from pegwise.records.transcript import Transcript
from pegwise.solving.solution import Progress, Solution


@dataclass(frozen=True)
class Request:
    game: Transcript
    secrets: bytes  # the candidates, ascending and end to end
    first: Code | None
    consistent: bool
    threads: int
    memory: int
    progress: Callable[[Progress], object] | None

    @property
    def count(self) -> int:
        return len(self.secrets) // self.game.rules.pegs

    @property
    def sunk(self) -> int:
        """The guesses already made, summed over the secrets."""
        return len(self.game.turns) * self.count

    def replayed(self, packed: bytes, prices: Prices, cost: int) -> tuple[PackedTree, Node]:
        """No tree is called optimal until the verifier has found the cost that is claimed."""
        game = self.game
        root = unpack(game.rules, packed)
        replay = verify(Strategy(game.rules, root, game.turns))
        histogram = replay.histogram[len(game.turns) :]
        if len(histogram) > MAX_DEPTH:
            raise too_deep()
        if not replay.valid or prices.cost_of(histogram) != cost:
            raise AssertionError(
                f"The search claims a cost of {cost}, but its tree gives {replay}."
            )
        return PackedTree(packed, histogram), root

    def answer(self, tree: PackedTree | None, lower_bound: int | None, nodes: int) -> "Answer":
        if not tree:
            return Answer(None, lower_bound=lower_bound, nodes=nodes)
        rules = self.game.rules
        return Answer(
            partial(unpack, rules, tree.packed),
            spelling(rules).write(first_guess(rules, tree.packed)),
            (0,) * len(self.game.turns) + tree.histogram,
            lower_bound,
            nodes,
        )


@dataclass(frozen=True)
class Answer:
    """A tree, or none if no strategy is known."""

    tree: Callable[[], Node] | None  # a large tree takes longer to unpack than to build
    first_guess: str | None = None
    histogram: Sequence[int] = ()
    lower_bound: int | None = None  # None if the tree is proved optimal, or proved not to exist
    nodes: int = 0
    at_least: tuple[int, ...] | None = None  # with a lower bound: what a certificate can say


def solution_of(
    game: Transcript, secrets: int, answer: Answer, made_by: dict[str, object], started: float
) -> Solution:
    total = sum(turn * count for turn, count in enumerate(answer.histogram, 1)) or None
    return Solution(
        rules=game.rules,
        feasible=True if answer.tree else False if answer.lower_bound is None else None,
        secrets=secrets,
        total=total,
        average=total / secrets if total else None,
        worst=len(answer.histogram) or None,
        histogram=tuple(answer.histogram),
        first_guess=answer.first_guess,
        proven=answer.lower_bound is None,
        lower_bound=answer.lower_bound or total,
        seconds=time.monotonic() - started,
        nodes=answer.nodes,
        _unpack=answer.tree and partial(_strategy, game, answer.tree, made_by),
    )


def _strategy(game: Transcript, tree: Callable[[], Node], made_by: dict[str, object]) -> Strategy:
    return Strategy(game.rules, tree(), game.turns, made_by)
