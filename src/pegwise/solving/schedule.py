"""Cuts the top two guesses of the exact search into pieces, and adds up their answers.

Among guesses of equal cost the earliest in the solver's order wins, whichever is finished first:
a guess ahead of the best so far must be shown dearer, one behind it only no cheaper.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Generic, Protocol, TypeVar

from pegwise.core.codes import Code
from pegwise.engine.exact_solver import ExactSolver
from pegwise.engine.prices import NEVER, Prices
from pegwise.solving.division import Division
from pegwise.solving.pieces import ANY_GUESS, TRIVIAL_SIZE, Fact, Line, Piece

PIECES_PER_BRANCH = 32
_GROWTH = 8
_MANY_FAILURES = 64  # guesses that cannot end in time, after which the next is unlikely to
MAX_OPENINGS = 32  # with more, the first guesses alone make enough pieces


class _Rival(Protocol):
    """A guess with a lower bound on its cost. If `exact`, that is its cost."""

    bound: int
    exact: bool


Rival = TypeVar("Rival", bound=_Rival)


class _Contest(Generic[Rival]):
    """Guesses at one position, of which the cheapest is wanted."""

    def __init__(self, rivals: Sequence[Rival]) -> None:
        self.rivals = rivals
        self.cost, self._rank = NEVER, -1
        self._open = list(enumerate(rivals))  # not solved, and not yet beaten
        self.review()

    def review(self) -> None:
        """Work out the least cost so far, the bound, and the guesses that may yet win."""
        solved = [(rival.bound, rank) for rank, rival in self._open if rival.exact]
        self.cost, self._rank = cost, best = min([(self.cost, self._rank), *solved])
        self._open = [
            (rank, rival)
            for rank, rival in self._open
            if (rival.bound <= cost if rank < best else rival.bound < cost) and not rival.exact
        ]
        self.bound = min([cost, *(rival.bound for _, rival in self._open)])
        self.is_settled = not self._open

    @property
    def winner(self) -> Rival:
        """The cheapest guess that is solved."""
        return self.rivals[self._rank]

    def contenders(self, target: int) -> Iterator[tuple[Rival, int]]:
        """The guesses that might yet win below the target, each with its budget."""
        ahead, behind = min(target, self.cost + 1), min(target, self.cost)
        return (
            (rival, budget)
            for rank, rival in self._open
            if rival.bound < (budget := ahead if rank < self._rank else behind)
        )


@dataclass(slots=True)
class Option:
    """A guess at a branch, and what is known of its cost."""

    guess: Code
    bound: int
    exact: bool = False


class Branch(_Contest[Option]):
    """The position after a line, whose guesses are handed out a few at a time.

    Its target is its share of the budget: the bound that it is asked to reach.
    """

    def __init__(self, line: Line, size: int, options: Sequence[Option]) -> None:
        super().__init__(options)
        self.line, self.size = line, size
        self.target = self._handed_out = 0
        self.running: set[Code] = set()
        self._by_guess = {option.guess: option for option in self.rivals}

    @property
    def is_short(self) -> bool:
        """Whether more work is needed to settle it or to reach its target."""
        return not self.is_settled and (self.bound < self.target or self.cost < self.target)

    @property
    def looks_hopeless(self) -> bool:
        """Whether many guesses have failed to end in time, and none has been found that can."""
        return self.cost == NEVER and len(self.rivals) - len(self._open) >= _MANY_FAILURES

    def next_piece(self) -> Piece | None:
        """The next few idle guesses that have the same budget, if they need not wait."""
        count = _divide_up(len(self.rivals), PIECES_PER_BRANCH)
        passed = max(self._handed_out, len(self.rivals) - len(self._open))
        # The best first guesses take far longer than the rest, and so may any with no budget.
        if not self.line or self.cost == self.target == NEVER:
            count = min(count, 1 + passed // _GROWTH)
        waiting = (one for one in self.contenders(self.target) if one[0].guess not in self.running)
        idle = [*islice(waiting, count)]
        if not idle:
            return None
        budget = idle[0][1]
        # With no budget a poor guess is slow, so the rest wait for the cost of the best.
        is_alone = budget == NEVER and not self.looks_hopeless
        if is_alone and self.running:
            return None
        chosen = [one.guess for one, own in idle[: 1 if is_alone else count] if own == budget]
        self._handed_out += len(chosen)
        self.running.update(chosen)
        return Piece(self.line, tuple(chosen), budget)

    def record(self, facts: Iterable[Fact]) -> None:
        """Take in the answers to a piece."""
        for fact in facts:
            # A checkpoint from another release may speak of a guess that is skipped now.
            if not (option := self._by_guess.get(fact.guess)):
                continue
            self.running.discard(fact.guess)
            if fact.cost >= option.bound and not option.exact:
                option.bound, option.exact = fact.cost, fact.exact
        self.review()


class Opening:
    """A first guess, whose cost is the sum over its branches. ANY_GUESS has the root as its one."""

    def __init__(self, guess: Code, bound: int) -> None:
        self.guess, self.bound, self.exact = guess, bound, False
        self.branches: list[Branch] | None = None
        self._fixed = 0  # the price of any secret that the guess finds, and its settled branches
        self._unsettled: list[Branch] = []  # the branches whose costs `_fixed` lacks
        self._waiting: list[Branch] = []  # for their share of this round's gap

    def unfold(self, branches: list[Branch], win: int) -> None:
        """Take its branches, which are made only once they are needed."""
        self.branches = self._unsettled = sorted(branches, key=lambda branch: -branch.size)
        self._fixed = win
        self.review()

    def restart(self) -> None:
        """Forget the targets, and the pieces that were running."""
        self._waiting = []
        for branch in self.branches or ():
            branch.target = 0
            branch.running.clear()

    def review(self) -> None:
        """Add up its branches anew."""
        self._fixed += sum([branch.bound for branch in self._unsettled if branch.is_settled])
        self._unsettled = [branch for branch in self._unsettled if not branch.is_settled]
        self.bound = min(NEVER, max(self.bound, self._sum()))
        self.exact = self.bound < NEVER and not self._unsettled

    def next_piece(self, budget: int, step: int) -> Piece | None:
        """A piece that helps to solve it, or to lift its bound to the budget.

        `step` is the surcharge on the last turn, if any: targets then rise by whole surcharges.
        """
        branches = self._unsettled
        if budget == NEVER:
            for branch in branches:
                branch.target = NEVER
        while True:
            short = [branch for branch in branches if branch.is_short]
            # Solving a branch's best guess holds up the rest, so start those early. After that,
            # small branches go first and leave memo entries for the large ones.
            unsolved = [branch for branch in short if branch.cost == branch.target == NEVER]
            for branch in (*unsolved, *reversed(short)):
                if piece := branch.next_piece():
                    return piece
            if not short and not self._waiting:
                self._waiting = [*branches]
            promised = sum(min(branch.target, branch.cost) - branch.bound for branch in short)
            gap = budget - self._sum() - promised
            if not self._waiting or gap <= 0:
                return None
            self._share(gap, step)

    def _sum(self) -> int:
        """Its bound, by its branches as they stand."""
        return self._fixed + sum([branch.bound for branch in self._unsettled])

    def _share(self, gap: int, step: int) -> None:
        """Set the smallest waiting branch's target, as Search::share_out does lower down."""
        mass = sum(branch.size for branch in self._waiting)
        branch = self._waiting.pop()
        if self._waiting and step and gap > step // 2:
            steps = _divide_up((gap + step // 2) // step * branch.size, mass)
            branch.target = (branch.bound // step + steps) * step
        else:
            branch.target = branch.bound + _divide_up(gap * branch.size, mass)


class Schedule:
    """The work of finding the least cost, and its state. It does no locking and runs no piece.

    `known` has the facts of an earlier run, and `keep` is handed each new one.
    """

    def __init__(
        self,
        solver: ExactSolver,
        prices: Prices,
        secrets: int,
        first: Code | None,
        known: Mapping[Line, Sequence[Fact]] | None = None,
        keep: Callable[[Line, list[Fact]], None] = lambda *_: None,
    ) -> None:
        self._solver, self._prices, self._secrets = solver, prices, secrets
        self._branches: dict[Line, tuple[Opening, Branch]] = {}
        self._known, self._keep = dict(known or {}), keep
        self._divisions: dict[Line, Division] = {}
        self._split_from = _split_from(solver)
        if first is not None:
            options = [(first, 0)]
        elif secrets < self._split_from or len(options := solver.options(())) > MAX_OPENINGS:
            options = [(ANY_GUESS, 0)]
        self.root = _Contest([Opening(guess, bound) for guess, bound in options])
        self._ceiling = NEVER
        begun = {line[0][0] if line else ANY_GUESS for line in self._known}
        for opening in self.root.rivals:
            if opening.guess in begun:
                self._unfold(opening)
        for line in self._known.keys() & self._branches.keys():
            self._record(line, self._known[line])

    def aim_below(self, ceiling: int) -> None:
        """From now on, look only for costs below the ceiling. No piece may be running."""
        self._ceiling = ceiling
        self._divisions.clear()
        for opening in self.root.rivals:
            opening.restart()

    @property
    def is_done(self) -> bool:
        """Whether the least cost is known, or is shown not to be below the ceiling."""
        return not any(self.root.contenders(self._ceiling))

    def take(self) -> Piece | None:
        """A piece worth starting now. With none and the search not done, wait for an answer."""
        while True:
            for division in self._divisions.values():
                if piece := division.next_piece():
                    return piece
            piece = self._next_whole_piece()
            if not piece or piece.budget < NEVER or piece.guesses == (ANY_GUESS,):
                return piece
            if self._branches[piece.line][1].looks_hopeless:  # the other guesses keep threads busy
                return piece
            self._divide(piece)

    def _next_whole_piece(self) -> Piece | None:
        """The next piece of the earliest opening that has one, before any division."""
        for opening, budget in self.root.contenders(self._ceiling):
            if opening.branches is None:
                self._unfold(opening)
                return self._next_whole_piece()
            if piece := opening.next_piece(budget, self._prices.steepest_rise - 1):
                return piece
            if budget == NEVER:
                break
        return None

    def give(self, job: Piece, answer: list[Fact]) -> None:
        """Take in the answers to one piece."""
        self._keep(job.line, answer)
        if job.line in self._branches:
            self._record(job.line, answer)
        elif division := self._divisions.get(job.line[:-1]):
            self._known[job.line] = answer
            division.record(job.line, answer)
            if facts := division.facts:
                self._keep(division.line, facts)
                del self._divisions[division.line]
                self._record(division.line, facts)

    @property
    def cost_so_far(self) -> int:
        """The least cost of any first guess that is solved, or NEVER."""
        return self._branches[()][1].cost if () in self._branches else self.root.cost

    def chosen_guesses(self) -> dict[Line, Code]:
        """The top of the best strategy, among the first guesses that are solved."""
        opening = self._branches[()][0] if () in self._branches else self.root.winner
        chosen = {(): opening.guess} | {b.line: b.winner.guess for b in opening.branches or ()}
        return {line: guess for line, guess in chosen.items() if guess != ANY_GUESS}

    def fraction_done(self) -> float:
        """A rough share of the work: later openings and smaller branches take much less."""
        open_now = {id(opening) for opening, _ in self.root.contenders(NEVER)}
        done = whole = 0.0
        for rank, opening in enumerate(self.root.rivals):
            weight = 1 / (rank + 1) ** 2
            whole += weight
            if id(opening) not in open_now:
                done += weight
            elif opening.branches:
                mass = sum(branch.size**4 for branch in opening.branches)
                done += weight * sum(_share_done(b) * b.size**4 for b in opening.branches) / mass
        return done / whole if whole else 1.0

    def _divide(self, piece: Piece) -> None:
        """Cut a piece that has no budget into its parts."""
        size = self._branches[piece.line][1].size
        division = Division(piece, size, self._solver, self._prices, self._known)
        if facts := division.facts:  # its parts were small, or solved before
            self._record(piece.line, facts)
        else:
            self._divisions[piece.line] = division

    def _record(self, line: Line, facts: Sequence[Fact]) -> None:
        """Take in facts about the guesses at a branch."""
        opening, branch = self._branches[line]
        branch.record(facts)
        opening.review()
        self.root.review()

    def _unfold(self, opening: Opening) -> None:
        """Make the opening's branches."""
        if opening.guess == ANY_GUESS:
            branches = [self._branch((), self._secrets, 0)]
        else:
            branches = [
                self._branch(((opening.guess, reply),), size, bound)
                for reply, size, bound in self._solver.parts((), opening.guess)
            ]
        self._branches |= {branch.line: (opening, branch) for branch in branches}
        wins = self._secrets - sum(branch.size for branch in branches)
        opening.unfold(branches, wins * self._prices.of_turn(1))
        self.root.review()

    def _branch(self, line: Line, size: int, bound: int) -> Branch:
        """The branch after a line. A small set is solved whole, as its one option."""
        if size >= self._split_from:
            return Branch(line, size, [Option(*own) for own in self._solver.options(line)])
        is_exact = bool(line) and size <= TRIVIAL_SIZE and bound < NEVER
        return Branch(line, size, [Option(ANY_GUESS, bound, is_exact)])


def _split_from(solver: ExactSolver) -> int:
    """The least set whose guesses are handed out. Only a large one has them in order of promise."""
    return solver.by_promise_from


def _share_done(branch: Branch) -> float:
    if branch.is_settled:
        return 1
    if not branch.target:
        return 0
    return 1 - len([*branch.contenders(branch.target)]) / max(1, len(branch.rivals))


def _divide_up(dividend: int, divisor: int) -> int:
    """The quotient, rounded up."""
    return (dividend + divisor - 1) // divisor
