"""Improves a tree by racing more and more guesses at each node. It proves nothing."""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from pegwise.core.codes import Code
from pegwise.core.errors import LimitError
from pegwise.core.hard_mode import Demands
from pegwise.engine.extension import has_few_replies
from pegwise.engine.packed_trees import PackedTree
from pegwise.engine.ranking import Racer, Ranker
from pegwise.engine.thread_pool import ThreadPool
from pegwise.solving.request import Request
from pegwise.solving.subtrees import Subtree, build_whole, grow

MAX_BREADTH = 2**14

_SUBTREES = 256  # the same for any number of threads, so that a breadth always gives one tree
_RACED = 32  # a node with more than one in so many secrets is improved by itself
_SLOW_TO_RANK = 4 * 10**9  # pairs of a secret and a guess: more than a second for a whole tree
_MANY_REPLIES_FACTOR = 32  # without the fastest kernels, it is that much slower
_SAMPLED_GUESSES = 64


class _Sampler(Ranker):
    """A quick ranker. Near the root, where sets are large, it tries only a few candidates."""

    def choose(
        self, secrets: bytes, depth: int, breadth: int, demands: Demands | None
    ) -> tuple[Code, int]:
        pegs = self.rules.pegs
        starts = range(0, len(secrets), pegs)
        sample = random.Random(0).sample(starts, min(len(starts), _SAMPLED_GUESSES))
        return self.rank(secrets, 1, b"".join(secrets[at : at + pegs] for at in sample))[0][0], 1


class Widening:
    """Builds a first tree, and then improves it at twice the breadth each round."""

    def __init__(self, request: Request, memo_bytes: int, pool: ThreadPool) -> None:
        self._position, self._first = request.position, request.first
        self._objective, self._memo_bytes, self._pool = request.objective, memo_bytes, pool
        self._racer: Racer | None = None
        self._root: Subtree | None = None
        self.breadth = 1  # of the last round that was finished

    @property
    def tree(self) -> PackedTree | None:
        """The tree being improved. It is whole at every moment."""
        return self._root.packed() if self._root else None

    def steps(self, best: Callable[[], PackedTree | None]) -> Iterator[None]:
        """Work a step at a time. `best` gives the best tree yet, whose last turn costs more."""
        position, count = self._position, self._position.count
        if self._is_slow_to_rank():
            # No time limit can end a search that has no tree, so have a quick one in hand.
            sampler = _Sampler(position.among_candidates(), "larmouth", count)
            with suppress(LimitError):  # too deep
                self._root = self._grow(Subtree(position.secrets), self._first, sampler)
            del sampler  # frees its tables
            yield
        self._root = root = self._grow(
            Subtree(position.secrets), self._first, Ranker(position, "larmouth", count)
        )
        yield
        while self.breadth < min(MAX_BREADTH, count):
            worst = len((best() or root.packed()).histogram)
            for prices in self._objective.prices_to_race(worst):
                if not self._racer or self._racer.prices != prices:
                    self._racer = Racer(position, count, prices, self._memo_bytes)
                yield from self._improve(root, self._racer, 2 * self.breadth)
            self.breadth *= 2

    def _is_slow_to_rank(self) -> bool:
        position, rules = self._position, self._position.rules
        pairs = position.count * (position.count if position.consistent else rules.guess_count)
        return pairs * (1 if has_few_replies(rules) else _MANY_REPLIES_FACTOR) > _SLOW_TO_RANK

    def _grow(self, subtree: Subtree, first: Code | None, ranker: Ranker) -> Subtree:
        grow(subtree, first, ranker, self._position.count // _SUBTREES, self._pool)
        return subtree

    def _improve(self, root: Subtree, racer: Racer, breadth: int) -> Iterator[None]:
        """Race each subtree anew, and keep what is cheaper.

        It works from the bottom up: each gain counts at once, and the races above find it in the
        memo.
        """
        pool, cost_of = self._pool, racer.prices.cost_of

        def empty_copy(subtree: Subtree) -> Subtree:
            return Subtree(subtree.secrets, subtree.depth, subtree.reply, breadth, subtree.demands)

        def improve_whole(subtree: Subtree) -> None:
            fresh = build_whole(racer, empty_copy(subtree))
            if cost_of(fresh.histogram) < cost_of(subtree.own.histogram):
                subtree.own = fresh

        free = root.preorder()[1:] if self._first else root.preorder()
        # Backwards, a node comes before its parent even where they have the same secrets.
        free.reverse()
        free.sort(key=lambda subtree: len(subtree.secrets))
        leaves = (subtree for subtree in reversed(free) if not subtree.children)
        pool.run((partial(improve_whole, subtree) for subtree in leaves), racer.stop)
        yield
        for subtree in free:
            is_large = subtree.depth < 2 or len(subtree.secrets) * _RACED > len(root.secrets)
            if subtree.children and is_large:
                # Threads that make the same call share its work, and leave its costs in the memo.
                race = partial(
                    racer.choose, subtree.secrets, subtree.depth, breadth, subtree.demands
                )
                pool.run([race] * pool.threads, racer.stop)
                rival = self._grow(empty_copy(subtree), None, racer)
                if cost_of(rival.packed().histogram) < cost_of(subtree.packed().histogram):
                    subtree.own, subtree.children = rival.own, rival.children
                yield
