"""The top of the exact search as a tree: positions, their guesses, and the parts of some of those.

Among guesses of equal cost the earliest in the solver's order wins, whichever is finished first:
a guess ahead of the best so far must be shown dearer, one behind it only no cheaper. A starting
tree is ahead of them all.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import attrgetter

from pegwise.core.codes import Code
from pegwise.engine.exact_solver import ExactSolver
from pegwise.engine.prices import NEVER
from pegwise.solving.pieces import ANY_GUESS, Fact, Line

PIECES_PER_BRANCH = 32
_GROWTH = 2  # guesses that are passed, for each one more in a batch
_MANY_FAILURES = 64  # guesses that cannot end in time, after which the next is unlikely to
_START_RANK = -1


@dataclass(slots=True)
class Option:
    """A guess at a branch, with a lower bound on its cost. If `exact`, that is its cost."""

    guess: Code
    bound: int
    exact: bool = False


class Branch:
    """The position after a line, and the guesses there, of which the cheapest is wanted.

    It begins whole, with ANY_GUESS as its one option, and may have its guesses listed later.
    `cost` is the least found so far, and `target` the bound that it is asked to reach.
    """

    def __init__(self, line: Line, size: int, whole: Option, start_cost: int = NEVER) -> None:
        self.line, self.size = line, size
        self.cost, self._rank = start_cost, _START_RANK
        self.target = self._handed_out = 0
        self.running: set[Code] = set()
        self.cuts: dict[Code, Cut] = {}  # of the guesses that are worked on part by part
        self._take([whole])

    @property
    def is_whole(self) -> bool:
        """Whether its guesses are not listed."""
        return ANY_GUESS in self._ranks

    def list_guesses(self, guesses: Iterable[tuple[Code, int]]) -> None:
        """Take the guesses with their bounds, in place of ANY_GUESS, which must be idle."""
        self._take([Option(guess, max(bound, self.bound)) for guess, bound in guesses])

    def _take(self, options: list[Option]) -> None:
        self.options = options
        self._ranks = {option.guess: rank for rank, option in enumerate(options)}
        self._open = dict(enumerate(options))  # by rank: not solved, and not yet beaten
        self._review(range(len(options)))

    def record(self, facts: Iterable[Fact]) -> None:
        """Take in what is proved of some guesses."""
        ranks = []
        for guess, cost, exact in facts:
            # A checkpoint from another release may speak of a guess that is skipped now.
            if (rank := self._ranks.get(guess)) is None:
                continue
            ranks.append(rank)
            if cost >= (option := self.options[rank]).bound and not option.exact:
                option.bound, option.exact = cost, exact
        self._review(ranks)

    def _review(self, ranks: Sequence[int]) -> None:
        """Work out the least cost, the bound and the open guesses, once these have changed."""
        options = self.options
        solved = [(options[rank].bound, rank) for rank in ranks if options[rank].exact]
        if solved and min(solved) < (self.cost, self._rank):
            self.cost, self._rank = min(solved)
            ranks = [*self._open]
        cost, best = self.cost, self._rank
        for rank in ranks:
            if options[rank].exact or options[rank].bound >= cost + (rank < best):
                self._open.pop(rank, None)
        self.bound = min([cost, *map(attrgetter("bound"), self._open.values())])
        self.is_settled = not self._open

    @property
    def winner(self) -> Option | None:
        """The cheapest guess that is solved, or None if none beats the starting tree."""
        return None if self._rank == _START_RANK else self.options[self._rank]

    @property
    def is_short(self) -> bool:
        """Whether more work is needed to settle it or to reach its target."""
        return not self.is_settled and (self.bound < self.target or self.cost < self.target)

    @property
    def looks_hopeless(self) -> bool:
        """Whether many guesses have failed to end in time, and none has been found that can."""
        return self.cost == NEVER and len(self.options) - len(self._open) >= _MANY_FAILURES

    def budget_of(self, option: Option) -> int:
        """The cost that the guess must be below, to win below the target."""
        is_ahead = self._ranks[option.guess] < self._rank
        return min(self.target, self.cost + is_ahead)

    def is_contender(self, option: Option) -> bool:
        """Whether the guess is unsolved, and might yet win below the target."""
        return not option.exact and option.bound < self.budget_of(option)

    def _contenders(self) -> Iterator[tuple[int, Option, int]]:
        """The rank, the option and the budget of each contender. Any thread may ask."""
        ahead, behind = min(self.target, self.cost + 1), min(self.target, self.cost)
        return (
            (rank, option, budget)
            for rank, option in self._open.copy().items()
            if option.bound < (budget := ahead if rank < self._rank else behind)
        )

    def next_batch(self) -> tuple[list[Option], int] | None:
        """The next few idle guesses that are not cut and need not wait, with their one budget."""
        # Batches begin small. The best guesses take far longer than the rest, and a thread with
        # many of them would keep the others on a budget that it is about to lower.
        passed = max(self._handed_out, len(self.options) - len(self._open))
        count = 1 + min(passed // _GROWTH, len(self.options) // PIECES_PER_BRANCH)
        busy = self.running | self.cuts.keys()
        idle = [*islice((one for one in self._contenders() if one[1].guess not in busy), count)]
        if not idle:
            return None
        budget = idle[0][2]
        # With no budget a poor guess is slow, so the rest wait for the cost of the best.
        if budget == NEVER and not self.looks_hopeless:
            return None if self.running else ([idle[0][1]], budget)
        return [option for _, option, own in idle if own == budget], budget

    def hand_out(self, guesses: Sequence[Code]) -> None:
        """Note that a piece with these guesses is running."""
        self._handed_out += len(guesses)
        self.running.update(guesses)

    def restart(self) -> None:
        """Forget the targets and the running pieces, here and below."""
        self.target = 0
        self.running.clear()
        for cut in self.cuts.values():
            cut.restart()

    def share_done(self) -> float:
        """A rough share of its work. The time of a guess falls steeply with its rank."""
        if self.is_settled or not self.target:
            return float(self.is_settled)
        # Each weight is about 1 / (rank + lead) ** 2, and written so that they add up simply.
        lead = 1 + len(self.options) // 16
        left = 0.0
        for rank, option, _ in self._contenders():
            done = cut.share_done() if (cut := self.cuts.get(option.guess)) else 0
            left += (1 - done) / ((rank + lead) * (rank + lead + 1))
        return max(0, 1 - left / (1 / lead - 1 / (len(self.options) + lead)))


class Cut:
    """A guess that is worked on part by part. Its cost is the sum over its branches.

    `win` is the price of any secret that it finds. A gap is shared as the solver shares it, which
    can then use what it proved of the parts before it gave up on the whole.
    """

    def __init__(
        self, option: Option, branches: list[Branch], win: int, solver: ExactSolver
    ) -> None:
        self.option, self._solver = option, solver
        self.branches = sorted(branches, key=lambda branch: -branch.size)
        self._unsettled = self.branches
        self._fixed = win  # and the costs of the branches that are settled
        self._waiting: list[Branch] = []  # for their share of this round's gap
        self._rounds = 0

    def add_up(self) -> Fact:
        """What its branches prove of the guess, as they stand."""
        self._fixed += sum([branch.bound for branch in self._unsettled if branch.is_settled])
        self._unsettled = [branch for branch in self._unsettled if not branch.is_settled]
        cost = min(NEVER, self._sum())
        return Fact(self.option.guess, cost, cost < NEVER and not self._unsettled)

    def restart(self) -> None:
        """Forget the targets and the running pieces."""
        self._waiting, self._rounds = [], 0
        for branch in self.branches:
            branch.restart()

    def short_branches(self, budget: int) -> Iterator[Branch]:
        """The branches that need work, to solve the guess or to lift its bound to the budget.

        More are given targets only as the caller asks for them, so that each has the latest gap.
        """
        if budget == NEVER:
            for branch in self._unsettled:
                branch.target = NEVER
        while True:
            short = [branch for branch in self._unsettled if branch.is_short]
            # A branch with no budget holds up the rest, so start those early, the largest first.
            # After that, small branches go first and leave memo entries for the large ones.
            yield from (branch for branch in short if branch.cost == branch.target == NEVER)
            yield from reversed(short)
            if not short and not self._waiting:
                self._waiting = [*self._unsettled]
                self._rounds += 1
            promised = sum(min(branch.target, branch.cost) - branch.bound for branch in short)
            gap = budget - self._sum() - promised
            if not self._waiting or gap <= 0:
                return
            weights = [self._solver.weight(branch.size) for branch in self._waiting]
            branch = self._waiting.pop()
            branch.target = self._solver.target(
                branch.bound, gap, weights[-1], sum(weights), self._rounds == 1
            )

    def share_done(self) -> float:
        """A rough share of its work. Smaller branches take much less."""
        mass = sum(branch.size**4 for branch in self.branches) or 1
        return float(sum(branch.share_done() * branch.size**4 for branch in self.branches) / mass)

    def _sum(self) -> int:
        """Its bound, by its branches as they stand."""
        return self._fixed + sum([branch.bound for branch in self._unsettled])
