"""Cuts the top of the exact search into pieces, and adds up their answers."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from pegwise.core.codes import Code
from pegwise.engine.exact_solver import ExactSolver
from pegwise.engine.prices import NEVER, Prices
from pegwise.solving.branches import Branch, Cut, Option
from pegwise.solving.pieces import ANY_GUESS, TRIVIAL_SIZE, Answer, Fact, Line, Piece
from pegwise.solving.starting_trees import StartingTree

MAX_OPENINGS = 32  # with more, the first guesses alone make enough pieces
DEAR_SECONDS = 10.0  # a guess or a position that takes longer is cut into smaller pieces


class _ToCut(NamedTuple):
    """A guess that is next, and must first be cut into its parts."""

    branch: Branch
    option: Option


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
        start: StartingTree | None = None,
    ) -> None:
        self._solver, self._prices, self._start = solver, prices, start
        self._known, self._keep = known or {}, keep
        self._branches: dict[Line, Branch] = {}
        self._dear: dict[Line, set[Code]] = {}  # the guesses that were cut, in any run
        for line in self._known:
            for depth, (guess, _) in enumerate(line):
                self._dear.setdefault(line[:depth], set()).add(guess)
        self._least_listed = _least_listed(solver)
        self.root = self._add_branch((), secrets, 0)
        if first is not None:
            self.root.list_guesses([(first, 0)])
        else:
            self._list_guesses(self.root)
        self._has_openings = not self.root.is_whole and len(self.root.options) <= MAX_OPENINGS
        self._resume(self.root)
        self.root.target = NEVER

    def aim_below(self, ceiling: int) -> None:
        """From now on, look only for costs below the ceiling. No piece may be running."""
        self.root.restart()
        self.root.target = ceiling

    @property
    def is_done(self) -> bool:
        """Whether the least cost is known, or is shown not to be below the ceiling."""
        return not self.root.is_short

    def take(self) -> Piece | None:
        """A piece worth starting now. With none and the search not done, wait for an answer."""
        while isinstance(step := self._next_step(self.root), _ToCut):
            self._cut(*step)
            self._add_up(step.branch, step.option.guess)
        return step

    def give(self, job: Piece, answer: Answer) -> None:
        """Take in the answer to one piece."""
        if answer.facts:
            self._keep(job.line, answer.facts)
        if not (branch := self._branches.get(job.line)):  # a guess above it is ruled out
            return
        branch.running.difference_update(job.guesses)
        branch.record(answer.facts)
        if answer.dear == ANY_GUESS:
            self._list_guesses(branch)
        elif answer.dear is not None:
            self._dear.setdefault(job.line, set()).add(answer.dear)
        if job.line:
            self._add_up(self._branches[job.line[:-1]], job.line[-1][0])

    def chosen(self) -> dict[Line, Code | None]:
        """The top of the best strategy so far. None stands for the starting tree from there on."""
        return dict(self._chosen_from(self.root))

    def _chosen_from(self, branch: Branch) -> Iterator[tuple[Line, Code | None]]:
        if not (winner := branch.winner):
            yield branch.line, None
        elif winner.guess != ANY_GUESS:
            yield branch.line, winner.guess
            for below in cut.branches if (cut := branch.cuts.get(winner.guess)) else ():
                if below.is_settled:  # a checkpoint may know the sum alone
                    yield from self._chosen_from(below)

    def _next_step(self, branch: Branch) -> Piece | _ToCut | None:
        """What to do next at or below the branch. Guesses that are cut are finished first."""
        for cut in branch.cuts.values():
            if not branch.is_contender(cut.option):
                continue
            budget = branch.budget_of(cut.option)
            # The starting tree has a cost for each part of its own guess, so none needs a share.
            own = NEVER if self._is_start(branch, cut.option, budget) else budget
            for below in cut.short_branches(own):
                if step := self._next_step(below):
                    return step
            if budget == NEVER and not branch.looks_hopeless:
                return None
        if not (batch := branch.next_batch()):
            return None
        options, budget = batch
        for option in options:
            if self._needs_cutting(branch, option, budget):
                return _ToCut(branch, option)
        guesses = tuple(option.guess for option in options)
        branch.hand_out(guesses)
        can_be_cut = not branch.is_whole or branch.size >= self._least_listed
        return Piece(branch.line, guesses, budget, DEAR_SECONDS if can_be_cut else math.inf)

    def _needs_cutting(self, branch: Branch, option: Option, budget: int) -> bool:
        """Whether a guess is too much for one piece, or holds up the other guesses."""
        return not branch.is_whole and (
            self._is_opening(branch)
            or option.guess in self._dear.get(branch.line, ())
            or (budget == NEVER and not branch.looks_hopeless)
            or self._is_start(branch, option, budget)
        )

    def _is_opening(self, branch: Branch) -> bool:
        """Whether its guesses are the few first ones, which are all cut, and their parts listed."""
        return self._has_openings and not branch.line

    def _is_start(self, branch: Branch, option: Option, budget: int) -> bool:
        """Whether this is the starting tree's guess, and has to beat only that tree."""
        start = self._start and self._start.after(branch.line)
        return bool(start and start.guess == option.guess and budget == start.cost(self._prices))

    def _add_branch(self, line: Line, size: int, bound: int) -> Branch:
        """A whole branch for the position after the line."""
        start = self._start and self._start.after(line)
        is_exact = bool(line) and size <= TRIVIAL_SIZE and bound < NEVER
        whole = Option(ANY_GUESS, bound, is_exact)
        branch = Branch(line, size, whole, start.cost(self._prices) if start else NEVER)
        self._branches[line] = branch
        return branch

    def _list_guesses(self, branch: Branch) -> None:
        """List a branch's guesses if it is large enough, with that of the starting tree first."""
        if branch.size < self._least_listed or branch.is_settled or not branch.is_whole:
            return
        guesses = self._solver.options(branch.line)
        if start := self._start and self._start.after(branch.line):
            guesses = [(start.guess, 0), *(own for own in guesses if own[0] != start.guess)]
        branch.list_guesses(guesses)

    def _cut(self, branch: Branch, option: Option) -> None:
        """Make the branches of a guess."""
        solver, is_opening, parts = self._solver, self._is_opening(branch), []
        for reply, size in solver.parts(branch.line, option.guess):
            line = (*branch.line, (option.guess, reply))
            part = self._add_branch(line, size, solver.first_bound(line))
            facts = self._known.get(line, ())
            part.record(facts)
            if is_opening or line in self._dear or any(f.guess != ANY_GUESS for f in facts):
                self._list_guesses(part)
            self._resume(part)
            parts.append(part)
        win = self._prices.of_turn(len(branch.line) + 1)
        wins = branch.size - sum(part.size for part in parts)
        branch.cuts[option.guess] = cut = Cut(option, parts, wins * win, solver)
        branch.record([cut.add_up()])

    def _resume(self, branch: Branch) -> None:
        """Take in the known facts, and cut again each guess that was cut and still matters."""
        if facts := self._known.get(branch.line):
            branch.record(facts)
        if not (dear := self._dear.get(branch.line)):
            return
        for option in branch.options:
            if option.guess in dear and (self._is_opening(branch) or option is branch.winner):
                self._cut(branch, option)

    def _add_up(self, branch: Branch, guess: Code) -> None:
        """Carry a change below a cut guess up to the root."""
        cut = branch.cuts[guess]
        option = cut.option
        branch.record([cut.add_up()])
        if not self._is_opening(branch) and not branch.is_contender(option):
            self._keep(branch.line, [Fact(guess, option.bound, option.exact)])
            if not option.exact:
                self._drop(branch.cuts.pop(guess))
        if branch.line:
            self._add_up(self._branches[branch.line[:-1]], branch.line[-1][0])

    def _drop(self, cut: Cut) -> None:
        """Free the branches of a guess that has reached its budget."""
        for branch in cut.branches:
            del self._branches[branch.line]
            for below in branch.cuts.values():
                self._drop(below)


def _least_listed(solver: ExactSolver) -> int:
    """The least set whose guesses are handed out. Only a large one has them in order of promise."""
    return solver.by_promise_from
