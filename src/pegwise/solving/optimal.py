"""The optimal strategy for an objective: one exact search for each list of prices."""

import time
import warnings
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from pegwise.core.cures import Cure
from pegwise.core.errors import Caution
from pegwise.core.rules import guess_space
from pegwise.engine.packed_trees import PackedTree
from pegwise.engine.prices import NEVER, Prices
from pegwise.engine.reply_tables import ReplyTable, build_table, count_bags, new_solver
from pegwise.engine.thread_pool import ThreadPool
from pegwise.records.strategy import MAX_DEPTH, Node, too_deep
from pegwise.solving import greedy, proof_limits
from pegwise.solving.objectives import Aim, counting_bound, late_and_total
from pegwise.solving.proof import Proof
from pegwise.solving.request import Answer, Request
from pegwise.solving.solution import Progress

if TYPE_CHECKING:
    from pegwise.solving.checkpoint import Checkpoint
    from pegwise.solving.runners.cluster import Cluster

FORECAST_AFTER_SECONDS = 2.0
LONG_SECONDS = 3600

_RUNGS = 64  # the bound climbs by this share of its distance from the best tree
_FOR_LONG_PROOFS = (
    Cure("{} ends with a good tree and a lower bound.", "time_limit"),
    Cure("{} survives a stop.", "checkpoint"),
    Cure("{} uses more machines.", "scheduler"),
)


class Prover:
    """An exception from the pool's tick breaks off any method, and calling it again goes on."""

    def __init__(
        self,
        request: Request,
        aim: Aim,
        pool: ThreadPool,
        checkpoint: "Checkpoint | None",
        cluster: "Cluster | None",
        most_memo: int = proof_limits.MOST_MEMO,
    ) -> None:
        self._request, self._aim, self._pool = request, aim, pool
        self._checkpoint, self._cluster = checkpoint, cluster
        memo = proof_limits.memo_size(
            request.game.rules, request.count, request.threads, request.memory
        )
        self._memo_bytes = min(memo, proof_limits.LEAST_MEMO if cluster else most_memo)
        self._untried = aim.prices_to_try(request.count)
        self._nodes = 0
        self.proof: Proof | None = None

    @property
    def nodes(self) -> int:
        here = self._nodes + (self.proof.solver.nodes if self.proof else 0)
        return here + (self._cluster.nodes if self._cluster else 0)

    def keep_memo(self) -> None:
        """Hand the checkpoint what the running pieces have proved so far."""
        if self.proof:
            self.proof.keep_memo()

    def finish(self) -> Answer:
        while proof := self.next_proof():
            proof.search()
            if proof.schedule.root.cost < NEVER:
                tree, root = self._replayed(proof)
                answer = self._request.answer(tree, None, self.nodes)
                return replace(answer, tree=partial(Node, root.guess, dict(root.next)))
            self._nodes += proof.solver.nodes
            del self._untried[0]
            self.proof = proof = None  # frees the memo before the next is made
        if self._aim.turns_left is None or self._aim.turns_left > MAX_DEPTH:
            raise too_deep()
        return Answer(None, nodes=self.nodes)

    def raise_bound(self, best: PackedTree) -> None:
        """Work on the lower bound alone. Returns if it reaches this tree, or cannot apply to it."""
        proof = self.next_proof()
        if (
            not proof
            or proof.prices.steepest_rise > 1
            or (cost := proof.prices.cost_of(best.histogram)) == NEVER
        ):
            return
        root = proof.schedule.root
        while root.bound < min(cost, root.cost):
            proof.search(root.bound + 1 + (cost - root.bound) // _RUNGS)

    def least_total(self, best: PackedTree | None, solved: int = NEVER) -> int:
        """Of any tree as good on the objective's earlier criteria as `best`; 0 if unknown.

        `solved` is the cost of a tree that the caller would report in its place.
        """
        if not self.proof or self._aim.prices:
            return 0
        prices, root = self.proof.prices, self.proof.schedule.root
        cost = min(solved, prices.cost_of(best.histogram) if best else NEVER)
        # Longer trees may be cheaper, so the bound waits until a tree this short is known.
        if root.bound >= NEVER or (cost == NEVER and len(self._untried) > 1):
            return 0
        late, total = late_and_total(prices, root.bound)
        # A bound with fewer late secrets than the best tree says nothing of that tree's rivals.
        return total if late >= late_and_total(prices, cost)[0] else 0

    def progress_so_far(self) -> tuple[Prices, int]:
        """The prices in hand, and a bound on the cost. No strategy fits any earlier ones."""
        bound = self.proof.schedule.root.bound if self.proof else 0
        return self._untried[0] if self._untried else Prices(), bound if bound < NEVER else 0

    def tree_cheaper_than(self, best: PackedTree | None) -> PackedTree | None:
        proof = self.proof
        if proof and proof.schedule.root.cost < (
            proof.prices.cost_of(best.histogram) if best else NEVER
        ):
            return self._replayed(proof)[0]
        return None

    @cached_property
    def _table(self) -> ReplyTable:
        rules = self._request.game.rules
        return build_table(guess_space(rules), rules.feedback, self._request.secrets, self._pool)

    def next_proof(self) -> Proof | None:
        if not self.proof and self._untried:
            request, prices = self._request, self._untried[0]
            solver = new_solver(self._table, prices, request.consistent, self._memo_bytes)
            self.proof = Proof(request, solver, prices, self._pool, self._checkpoint, self._cluster)
        return self.proof

    def _replayed(self, proof: Proof) -> tuple[PackedTree, Node]:
        return self._request.replayed(proof.tree(), proof.prices, proof.schedule.root.cost)


def expected_seconds(request: Request) -> float:
    """A power law through measured times. It can be out by a factor of ten or more."""
    game = request.game
    # A part takes about as long as the whole game that it is the largest part of.
    size = proof_limits.hardness(game.rules, min(game.rules.secret_count, 3 * request.count))
    size /= (2 if request.consistent else 1) * (2 if game.rules.pegs < 3 else 1)
    if not request.consistent and count_bags(guess_space(game.rules), game.rules.feedback):
        return (size / 6000) ** 6 / request.threads
    return float((size / 4000) ** 5.5) / request.threads


def _looks_long(request: Request, prover: Prover, seconds: float) -> bool:
    if seconds < FORECAST_AFTER_SECONDS or not prover.proof:
        return False
    by_progress = seconds / max(prover.proof.schedule.fraction_done(), 0.01)
    return max(expected_seconds(request), by_progress) > LONG_SECONDS


def optimal_answer(
    request: Request, aim: Aim, checkpoint: "Checkpoint | None", cluster: "Cluster | None"
) -> Answer:
    has_warned, started = False, time.monotonic()

    def tick() -> None:
        nonlocal has_warned
        if checkpoint:
            prover.keep_memo()
            checkpoint.flush()
        if request.progress and prover.proof:
            request.progress(_progress_of(prover, prover.proof, quick, request, aim))
        if not has_warned and _looks_long(request, prover, time.monotonic() - started):
            has_warned = True
            warnings.warn(
                Caution("This proof may take hours, or far longer.", *_FOR_LONG_PROOFS),
                stacklevel=1,
            )

    with ThreadPool(request.threads, tick) as pool:
        prover = Prover(request, aim, pool, checkpoint, cluster)
        # Only so that there is a best total to show.
        quick = (
            greedy.one_step_tree(replace(request, progress=None), "larmouth")
            if request.progress and not aim.prices
            else None
        )
        return prover.finish()


def _progress_of(
    prover: Prover, proof: Proof, quick: PackedTree | None, request: Request, aim: Aim
) -> Progress:
    prices, game = proof.prices, request.game
    best = min(proof.schedule.root.cost, prices.cost_of(quick.histogram) if quick else NEVER)
    fraction, floor = proof.schedule.fraction_done(), counting_bound(request.count, game.rules)
    if aim.prices:  # their cost says nothing of the total
        floor += request.sunk
        return Progress(fraction=fraction, best_total=None, lower_bound=floor, max_guesses=None)
    return Progress(
        fraction=fraction,
        best_total=None if best == NEVER else request.sunk + late_and_total(prices, best)[1],
        lower_bound=request.sunk + max(floor, prover.least_total(quick, best)),
        max_guesses=None if prices.last_turn is None else len(game.turns) + prices.last_turn,
    )
