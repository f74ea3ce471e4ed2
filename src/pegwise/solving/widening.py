"""Improves a tree by racing more and more guesses at each node. It proves nothing."""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from pegwise.core.codes import Code
from pegwise.core.errors import LimitError
from pegwise.engine.extension import has_few_replies
from pegwise.engine.packed_trees import PackedTree
from pegwise.engine.prices import Prices
from pegwise.engine.ranking import Racer, Ranker
from pegwise.engine.thread_pool import ThreadPool
from pegwise.records.given_prices import MAX_COST
from pegwise.records.strategy import MAX_DEPTH
from pegwise.solving.objectives import Aim
from pegwise.solving.request import Request
from pegwise.solving.subtrees import Subtree, built, grow

MAX_BREADTH = 2**14

_SUBTREES = 256  # the same for any number of threads, so that a breadth always gives one tree
_RACED = 32  # a node with more than one in so many secrets is improved by itself
_SLOW_TO_RANK = 4 * 10**9  # pairs of a secret and a guess: more than a second for a whole tree
_MANY_REPLIES_FACTOR = 32  # without the fastest kernels, it is that much slower
_SAMPLED_GUESSES = 64
# Charges that steer games off a turn. They need not be exact: trees are compared by their Aim.
_ON_THE_TURN, _PAST_THE_TURN = 2**12, 2**19


class _Sampler(Ranker):
    """Near the root, where the sets are large, it tries only a few of the candidates."""

    def choose(self, secrets: bytes, depth: int, breadth: int) -> tuple[Code, int]:
        pegs = self.rules.pegs
        starts = range(0, len(secrets), pegs)
        sample = random.Random(0).sample(starts, min(len(starts), _SAMPLED_GUESSES))
        return self.rank(secrets, 1, b"".join(secrets[at : at + pegs] for at in sample))[0][0], 1


class Widening:
    def __init__(self, request: Request, aim: Aim, memo_bytes: int, pool: ThreadPool) -> None:
        self._request, self._aim, self._memo_bytes, self._pool = request, aim, memo_bytes, pool
        self._racer: Racer | None = None
        self._root: Subtree | None = None
        self.breadth = 1

    @property
    def tree(self) -> PackedTree | None:
        """The tree being improved. It is whole at every moment."""
        return self._root.packed() if self._root else None

    def steps(self, best: Callable[[], PackedTree | None]) -> Iterator[None]:
        """Work a step at a time. `best` gives the best tree yet, whose last turn costs more."""
        request = self._request
        if self._is_slow_to_rank():
            # No time limit can end a search that has no tree, so have a quick one in hand.
            with suppress(LimitError):  # too deep
                self._root = self._first_tree(_Sampler, consistent=True)
            yield
        self._root = root = self._first_tree(Ranker, request.consistent)
        yield
        while self.breadth < min(MAX_BREADTH, request.count):
            worst = len((best() or root.packed()).histogram)
            for prices in self._prices_to_race(worst):
                yield from self._improve(
                    root, self._racer_for(Prices(tuple(prices))), 2 * self.breadth
                )
            self.breadth *= 2

    def _is_slow_to_rank(self) -> bool:
        request, rules = self._request, self._request.game.rules
        pairs = request.count * (request.count if request.consistent else rules.guess_count)
        return pairs * (1 if has_few_replies(rules) else _MANY_REPLIES_FACTOR) > _SLOW_TO_RANK

    def _first_tree(self, kind: type[Ranker], consistent: bool) -> Subtree:
        request = self._request
        ranker = kind(request.game.rules, "larmouth", consistent, request.count)
        return self._grown(Subtree(request.secrets), request.first, ranker)

    def _prices_to_race(self, worst: int) -> list[list[int]]:
        def charged(last_turn: int, charge: int) -> list[int]:
            return [
                turn + charge * (turn >= last_turn) + _PAST_THE_TURN * max(0, turn - last_turn)
                for turn in range(1, MAX_DEPTH + 1)
            ]

        objective, limit = self._aim.objective, self._aim.turns_left
        if (own := self._aim.prices) and worst <= len(own.by_turn):
            past = own.by_turn[-1] + MAX_COST // self._request.count
            return [[*own.by_turn, *[past] * (MAX_DEPTH - len(own.by_turn))]]
        # To shorten the worst case, first empty the last turn.
        if objective == "crush" or (limit is not None and worst > limit):
            return [charged(worst, _ON_THE_TURN)]
        if objective == "worst":
            return [charged(worst, _ON_THE_TURN), charged(worst, 0)]
        return [[] if limit is None else charged(limit, 0)]

    def _racer_for(self, prices: Prices) -> Racer:
        if not self._racer or self._racer.prices != prices:
            request = self._request
            self._racer = Racer(
                request.game.rules, request.consistent, request.count, prices, self._memo_bytes
            )
        return self._racer

    def _grown(self, subtree: Subtree, first: Code | None, player: Ranker) -> Subtree:
        grow(subtree, first, player, self._request.count // _SUBTREES, self._pool)
        return subtree

    def _improve(self, root: Subtree, racer: Racer, breadth: int) -> Iterator[None]:
        """From the bottom up: each gain counts at once, and the races above find it in the memo."""
        pool, stop = self._pool, racer.stop

        def afresh(subtree: Subtree) -> Subtree:
            return Subtree(subtree.secrets, subtree.depth, subtree.reply, breadth)

        def improve_subtree(subtree: Subtree) -> None:
            fresh = built(racer, afresh(subtree))
            if racer.prices.cost_of(fresh.found) < racer.prices.cost_of(subtree.own.found):
                subtree.own = fresh

        # Backwards, a node comes before its parent even where they have the same secrets.
        free = root.preorder()[bool(self._request.first) :][::-1]
        free.sort(key=lambda subtree: len(subtree.secrets))
        pool.run(
            (partial(improve_subtree, subtree) for subtree in free[::-1] if not subtree.children),
            stop,
        )
        yield
        for subtree in free:
            if subtree.children and (
                subtree.depth < 2 or len(subtree.secrets) * _RACED > len(root.secrets)
            ):
                pool.run(
                    [partial(racer.choose, subtree.secrets, subtree.depth, breadth)] * pool.threads,
                    stop,
                )
                rival = self._grown(afresh(subtree), None, racer)
                if racer.prices.cost_of(rival.packed().histogram) < racer.prices.cost_of(
                    subtree.packed().histogram
                ):
                    subtree.own, subtree.children = rival.own, rival.children
                yield
