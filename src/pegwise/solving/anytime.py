"""`solve` with a time limit: widening and the proof take turns, and the best tree is kept."""

import math
import time
import warnings
from contextlib import suppress
from dataclasses import replace

from pegwise.core.errors import LimitError, as_caution
from pegwise.engine.packed_trees import PackedTree
from pegwise.engine.prices import Prices
from pegwise.engine.reply_tables import NO_PROOF, ONE_STEP, TooManyReplies
from pegwise.engine.thread_pool import ThreadPool
from pegwise.solving import greedy, proof_limits
from pegwise.solving.answers import TreeAnswer, answer_with, replay_claim
from pegwise.solving.checkpoint import Checkpoint
from pegwise.solving.counting import counting_bound, guesses_made, perfect_histogram
from pegwise.solving.objectives import Rating
from pegwise.solving.optimal import Optimiser
from pegwise.solving.request import Request
from pegwise.solving.runners.cluster import Cluster
from pegwise.solving.solution import Progress
from pegwise.solving.widening import Widening

_MB = 2**20
_MOST_RACE_MEMO, _MOST_PROOF_MEMO = 640 * _MB, 1280 * _MB
_MEMO_PER_CORE_SECOND = 2 * _MB

# The proof's seconds for each second of widening, if it looks like ending in time and if not.
_HOPEFUL_SHARE, _HOPELESS_SHARE = 8, 1 / 3
_LEAST_TURN_SECONDS = 0.5
_SECONDS_PER_SAVE = 10.0


class _OutOfTime(Exception):
    """The time is up: for the proof's turn, or for the whole search."""


class Anytime:
    """A search that has an answer whenever it is stopped.

    Widening and the proof both run on one pool, whose tick ends a turn by raising _OutOfTime.
    """

    def __init__(
        self, request: Request, checkpoint: Checkpoint | None, cluster: Cluster | None
    ) -> None:
        assert request.deadline is not None
        self._request, self._objective, self._checkpoint = request, request.objective, checkpoint
        self._position = position = request.position
        self._started = self._saved = time.monotonic()
        self._deadline = self._pause = request.deadline  # the pause ends the proof's turn
        self._proving = 0.0  # seconds that the proof has had
        self._seconds = max(self._deadline - self._started, 1e-9)
        expected = proof_limits.expected_seconds(position, request.threads)
        self._is_hopeful = bool(cluster) or expected < 2 * self._seconds
        self._perfect = perfect_histogram(position)
        self._pool = ThreadPool(request.threads, self._tick)

        spare, can_prove = greedy.spare_memory(request), False
        try:
            proof_limits.check_size(position.rules)
            # Its need is not added to widening's: both count the interpreter and the finished tree.
            beside_a_proof = proof_limits.check_memory(position, request.threads, request.memory)
            spare, can_prove = min(spare, beside_a_proof), True
        except LimitError as refusal:
            if cluster:
                raise
            _warn_of_no_proof(refusal)
        usable = _MB + _MEMO_PER_CORE_SECOND * request.threads * self._seconds
        race_memo = int(min(usable, _MOST_RACE_MEMO, spare / 8, position.count**2 // 2))
        self._widening = Widening(request, race_memo, self._pool)
        self._optimiser: Optimiser | None = None
        if can_prove:
            rest = replace(request, memory=request.memory - race_memo)
            most_memo = int(min(8 * usable, _MOST_PROOF_MEMO))
            self._optimiser = Optimiser(rest, self._pool, checkpoint, cluster, most_memo)

        self._best: PackedTree | None = None
        if checkpoint and (saved := checkpoint.best()):
            self._best, self._widening.breadth = saved
        if request.start:
            self._offer(request.start.packed(position.rules))

    def run(self) -> TreeAnswer:
        """Search until the deadline or a proof. After Ctrl-C or an error, ask for `answer`."""
        if not self._is_allowed(self._perfect):
            return TreeAnswer(None)
        with self._pool, suppress(_OutOfTime):
            share = _HOPEFUL_SHARE if self._is_hopeful else _HOPELESS_SHARE
            for _ in self._widening.steps(lambda: self._best):
                self._tick()
                widened = time.monotonic() - self._started - self._proving
                owed = share * widened - self._proving
                if owed > 0 and (proved := self._prove_for(owed)):
                    return proved
            if proved := self._prove_for(math.inf):
                return proved
        return self.answer()

    def answer(self) -> TreeAnswer:
        """The best tree so far, with its lower bound."""
        self._offer(self._widening.tree)
        self._save()
        best, nodes = self._allowed_best, self._optimiser.nodes if self._optimiser else 0
        if best and best.histogram == self._perfect:
            tree, _ = replay_claim(self._position, best.packed, Prices(), best.total)
            return answer_with(self._position, tree, None, nodes)
        at_least = self._optimiser.least_rating() if self._optimiser else Rating(0, 0, 0)
        unproved = answer_with(self._position, best, self._lower_bound(), nodes)
        return unproved._replace(at_least=at_least)

    @property
    def _allowed_best(self) -> PackedTree | None:
        """The best tree, if it keeps to the limits."""
        return self._best if self._best and self._is_allowed(self._best.histogram) else None

    def _is_allowed(self, histogram: tuple[int, ...]) -> bool:
        """Whether such a tree ends in time, and is below any total that is asked for."""
        is_below = Prices().cost_of(histogram) < self._request.ceiling
        return is_below and self._objective.allows(histogram)

    def _prove_for(self, seconds: float) -> TreeAnswer | None:
        """Give the proof a turn of about so long. Returns its answer, if it ends."""
        if not (optimiser := self._optimiser):
            return None
        began = time.monotonic()
        self._pause = min(self._deadline, began + max(seconds, _LEAST_TURN_SECONDS))
        try:
            if seconds < math.inf and not self._is_hopeful and self._best:
                optimiser.raise_bound(self._best)
            return optimiser.finish()
        except _OutOfTime:
            self._pause = self._deadline
            self._offer(optimiser.tree_cheaper_than(self._best))
            return None
        except TooManyReplies as refusal:
            _warn_of_no_proof(refusal)
            self._optimiser, self._pause = None, self._deadline
            return None
        finally:
            self._proving += time.monotonic() - began

    def _offer(self, tree: PackedTree | None) -> None:
        """Keep the tree if it is the best so far."""
        trees = filter(None, (self._best, tree))
        self._best = min(trees, key=lambda one: self._objective.rating(one.histogram), default=None)

    def _lower_bound(self) -> int:
        if self._optimiser:
            return self._optimiser.lower_bound(self._best)
        return counting_bound(self._position)

    def _save(self) -> None:
        self._saved = time.monotonic()
        if self._checkpoint and self._best:
            self._checkpoint.keep_best(self._best, self._widening.breadth)

    def _tick(self) -> None:
        """Take in widening's tree, save, report, and end the turn if its time is up."""
        request, now = self._request, time.monotonic()
        self._offer(self._widening.tree)
        if now - self._saved > _SECONDS_PER_SAVE:
            self._save()
        if self._checkpoint and self._best:  # a full disk must not cost the first tree
            if self._optimiser:
                self._optimiser.keep_memo()
            self._checkpoint.flush()
        if request.progress:
            best, bound = self._allowed_best, self._lower_bound()
            total = guesses_made(self._position) + best.total if best else None
            fraction = min(1, (now - self._started) / self._seconds)
            request.progress(Progress(fraction=fraction, best_total=total, lower_bound=bound))
        # However short the time, there is a first tree.
        is_planning = self._optimiser and not self._optimiser.proof  # a pause would undo that
        if now > (self._deadline if is_planning else self._pause) and self._best:
            raise _OutOfTime


def _warn_of_no_proof(refusal: LimitError) -> None:
    outcome = "The lower bound will be weak, since the proof is not attempted."
    warnings.warn(as_caution(refusal, outcome, NO_PROOF, ONE_STEP), stacklevel=1)
