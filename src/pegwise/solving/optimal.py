"""The optimal strategy for an objective: a proof for each list of prices, until one has a tree."""

import time
import warnings
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from pegwise.core.cures import Cure
from pegwise.core.errors import Caution
from pegwise.engine.packed_trees import PackedTree
from pegwise.engine.prices import NEVER, Prices
from pegwise.engine.thread_pool import ThreadPool
from pegwise.records.strategy import Node, too_deep
from pegwise.solving import greedy, proof_limits
from pegwise.solving.answers import TreeAnswer, answer_with, replay_claim
from pegwise.solving.counting import counting_bound, guesses_made
from pegwise.solving.exact_search import ExactSearch
from pegwise.solving.objectives import Rating
from pegwise.solving.proof import Proof
from pegwise.solving.request import Request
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


class Optimiser:
    """Works through the proofs for a request, and says meanwhile what they have shown.

    An exception from the pool's tick breaks off any method, and calling it again goes on.
    """

    def __init__(
        self,
        request: Request,
        pool: ThreadPool,
        checkpoint: "Checkpoint | None" = None,
        cluster: "Cluster | None" = None,
        most_memo: int = proof_limits.MOST_MEMO,
    ) -> None:
        self._request, self._position, self._pool = request, request.position, pool
        self._objective, self._checkpoint, self._cluster = request.objective, checkpoint, cluster
        memo = proof_limits.memo_size(request.position, request.threads, request.memory)
        self._memo_bytes = min(memo, proof_limits.LEAST_MEMO if cluster else most_memo)
        self._search = ExactSearch(request.position, pool)
        self._untried = list(self._objective.prices_to_try())  # the first are being tried
        self._nodes = 0  # of the proofs that are over
        self.proof: Proof | None = None

    @property
    def nodes(self) -> int:
        """How many guesses have been attempted, on any machine."""
        here = self._nodes + (self.proof.solver.nodes if self.proof else 0)
        return here + (self._cluster.nodes if self._cluster else 0)

    def keep_memo(self) -> None:
        """Hand the checkpoint what the running pieces have proved so far."""
        if self.proof:
            self.proof.keep_memo()

    def finish(self) -> TreeAnswer:
        """Search to the end: for the optimal tree, or the proof that none keeps to the limits."""
        if answer := self._search.first_found(tuple(self._untried), self._answer_under):
            return answer
        if self._objective.limit is None and self._request.ceiling == NEVER:
            raise too_deep()
        return TreeAnswer(None, nodes=self.nodes)

    def raise_bound(self, best: PackedTree) -> None:
        """Work on the lower bound alone. Returns if it reaches this tree, or cannot apply to it."""
        if not self._untried:
            return
        proof = self.proof_under(self._untried[0])
        root, cost = proof.schedule.root, min(_cost_of(best, proof.prices), self._request.ceiling)
        if proof.prices.steepest_rise == 1 and cost < NEVER:
            while root.bound < min(cost, root.cost):
                proof.search(root.bound + 1 + (cost - root.bound) // _RUNGS)

    def proof_under(self, prices: Prices) -> Proof:
        """The proof in hand, which is begun under these prices if there is none."""
        if not self.proof:
            solver = self._search.new_solver(prices, self._memo_bytes)
            self.proof = Proof(
                self._request, solver, prices, self._pool, self._checkpoint, self._cluster
            )
        assert self.proof.prices == prices
        return self.proof

    def least_rating(self) -> Rating:
        """A rating that no tree is below, by what is proved so far."""
        bound = self.proof.schedule.root.bound if self.proof else 0
        prices = self._untried[0] if self._untried else Prices()
        return self._objective.rating_at(prices, bound if bound < NEVER else 0)

    def lower_bound(self, best: PackedTree | None, solved: int = NEVER) -> int:
        """A total that no tree is below if it equals `best` on the objective's earlier criteria.

        `solved` is the cost of a tree that the caller would report in its place.
        """
        by_counting = counting_bound(self._position)
        if not self.proof:
            return by_counting
        prices, least = self.proof.prices, self.least_rating()
        cost = min(solved, _cost_of(best, prices))
        # Longer trees may be cheaper, so the bound waits until a tree this short is known.
        if cost == NEVER and len(self._untried) > 1:
            return by_counting
        # A bound with a lower penalty than the best tree says nothing of that tree's rivals.
        if least.penalty < self._objective.rating_at(prices, cost).penalty:
            return by_counting
        return max(by_counting, guesses_made(self._position) + least.total)

    def tree_cheaper_than(self, best: PackedTree | None) -> PackedTree | None:
        """The best tree that the proof has solved so far, if it is cheaper than this one."""
        proof = self.proof
        if proof and proof.schedule.root.cost < _cost_of(best, proof.prices):
            return self._replay(proof)[0]
        return None

    def progress(self, proof: Proof, quick: PackedTree | None) -> Progress:
        """Where the proof stands. `quick` is a tree to show until it has found a better."""
        position, prices, fraction = self._position, proof.prices, proof.schedule.root.share_done()
        if self._objective.prices:  # their cost says nothing of the total
            return Progress(fraction=fraction, lower_bound=counting_bound(position))
        best = min(proof.schedule.root.cost, _cost_of(quick, prices))
        total = guesses_made(position) + self._objective.rating_at(prices, best).total
        return Progress(
            fraction=fraction,
            best_total=None if best == NEVER else total,
            lower_bound=self.lower_bound(quick, best),
            max_guesses=len(position.clues) + len(prices.by_turn) if prices.by_turn else None,
        )

    def _answer_under(self, prices: Prices) -> TreeAnswer | None:
        """The cheapest tree. If there is none, these prices are done with."""
        proof = self.proof_under(prices)
        proof.search(self._request.ceiling)
        if proof.schedule.root.cost < self._request.ceiling:
            tree, root = self._replay(proof)
            answer = answer_with(self._position, tree, None, self.nodes)
            return answer._replace(tree=partial(Node, root.guess, dict(root.next)))
        self._nodes += proof.solver.nodes
        self.proof = None  # frees the memo before the next is made
        del self._untried[0]
        return None

    def _replay(self, proof: Proof) -> tuple[PackedTree, Node]:
        return replay_claim(self._position, proof.tree(), proof.prices, proof.schedule.root.cost)


def optimal_answer(
    request: Request, checkpoint: "Checkpoint | None", cluster: "Cluster | None"
) -> TreeAnswer:
    """The answer with no time limit. It saves and reports on the way, and warns of a long wait."""
    has_warned, started = False, time.monotonic()

    def tick() -> None:
        nonlocal has_warned
        if checkpoint:
            optimiser.keep_memo()
            checkpoint.flush()
        if not (proof := optimiser.proof):
            return
        if request.progress:
            request.progress(optimiser.progress(proof, quick))
        if not has_warned and _looks_long(request, proof, time.monotonic() - started):
            has_warned = True
            caution = Caution("This proof may take hours, or far longer.", *_FOR_LONG_PROOFS)
            warnings.warn(caution, stacklevel=1)

    with ThreadPool(request.threads, tick) as pool:
        optimiser, quick = Optimiser(request, pool, checkpoint, cluster), None
        if request.progress and not (request.given_prices or request.start):  # a total to show
            quick = greedy.one_step_tree(replace(request, strategy="larmouth", progress=None))
        return optimiser.finish()


def _looks_long(request: Request, proof: Proof, seconds: float) -> bool:
    """Whether the proof is likely to take over LONG_SECONDS, after so many."""
    if seconds < FORECAST_AFTER_SECONDS:
        return False
    by_progress = seconds / max(proof.schedule.root.share_done(), 0.01)
    by_size = proof_limits.expected_seconds(request.position, request.threads)
    return max(by_size, by_progress) > LONG_SECONDS


def _cost_of(tree: PackedTree | None, prices: Prices) -> int:
    return prices.cost_of(tree.histogram) if tree else NEVER
