"""The method that lists no codes: a CP-SAT model."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

from ortools.sat.python import cp_model

from pegwise.core.codes import Code, reply_of
from pegwise.core.space import Space
from pegwise.core.transcript import Clue, agrees
from pegwise.referee.effort import Effort, OutOfEffort
from pegwise.referee.judges import Verdict

_UNITS_PER_TERM = 3e-6  # for building and presolving, which CP-SAT's own count leaves out


class _Counts:
    """How often each symbol occurs, with a boolean for each "at least n" that a guess can ask.

    Blacks plus whites are a sum of those booleans.
    """

    def __init__(self, space: Space, guesses: Iterable[Code], loose: bool) -> None:
        self.model = model = cp_model.CpModel()
        self.space, self.loose = space, loose
        self.terms = space.symbols * 100
        most = 1 if space.distinct else space.pegs
        asked: Counter[int] = Counter()
        for guess in guesses:
            asked |= Counter(guess)
        self._at_least, self.counts = [], []
        for symbol in range(space.symbols):
            ladder = [model.new_bool_var("") for _ in range(min(asked[symbol], most))]
            for lower, higher in pairwise(ladder):
                model.add_implication(higher, lower)
            beyond = model.new_int_var(0, most - len(ladder), "")
            if ladder:
                model.add(beyond <= (most - len(ladder)) * ladder[-1])
            self._at_least.append(ladder)
            self.counts.append(cp_model.LinearExpr.sum([*ladder, beyond]))
        model.add(cp_model.LinearExpr.sum(self.counts) == space.pegs)

    def require(self, clues: Sequence[Clue]) -> None:
        for guess, black, white in clues:
            if white is not None:
                self.model.add(self.shared(guess) == black + white)

    def shared(self, guess: Code) -> cp_model.LinearExpr:
        self.terms += len(guess)
        terms = []
        for symbol, uses in Counter(guess).items():
            ladder = self._at_least[symbol] if symbol < self.space.symbols else []
            terms += ladder[:1] * uses if self.loose else ladder[:uses]
        return cp_model.LinearExpr.sum(terms)


class _Code(_Counts):
    """The whole secret: also a boolean for each symbol on each peg. Blacks are a sum of those."""

    def __init__(self, space: Space, guesses: Iterable[Code], loose: bool) -> None:
        super().__init__(space, guesses, loose)
        model = self.model
        self.terms += space.pegs * space.symbols * 10
        self._holds = [
            [model.new_bool_var("") for _ in range(space.symbols)] for _ in range(space.pegs)
        ]
        for peg in self._holds:
            model.add_exactly_one(peg)
        for symbol, count in enumerate(self.counts):
            model.add(cp_model.LinearExpr.sum([peg[symbol] for peg in self._holds]) == count)
        if space.barred_lead is not None:
            model.add(self._holds[0][space.barred_lead] == 0)

    def require(self, clues: Sequence[Clue]) -> None:
        super().require(clues)
        for guess, black, _ in clues:
            self.model.add(self.blacks(guess) == black)

    def forbid_reply(self, guess: Code, black: int, white: int | None) -> None:
        if white is None:
            self.model.add(self.blacks(guess) != black)
        elif 0 <= white <= self.space.pegs - black:
            base = self.space.pegs + 1
            reply = base * self.blacks(guess) + self.shared(guess)
            self.model.add(reply != base * black + black + white)

    def blacks(self, guess: Code) -> cp_model.LinearExpr:
        self.terms += len(guess)
        return cp_model.LinearExpr.sum(
            [peg[s] for peg, s in zip(self._holds, guess, strict=True) if s < self.space.symbols]
        )

    def secret_in(self, solver: cp_model.CpSolver) -> Code:
        return bytes([[solver.value(holds) for holds in peg].index(1) for peg in self._holds])


class ConstraintJudge:
    def __init__(self, space: Space) -> None:
        self._space = space

    def verdict(self, clues: Sequence[Clue], effort: Effort) -> Verdict:
        return Verdict(self.find(clues, effort))

    def find(
        self,
        clues: Sequence[Clue],
        effort: Effort,
        *,
        wishes: Sequence[Clue] = (),
        loose: bool = False,
    ) -> Code | None:
        # The totals alone are a far smaller problem, and often the hard part. Their first answer
        # usually fits the blacks too.
        if len(totals := _with_totals(clues)) > 1:
            counts = _Counts(self._space, totals, loose)
            counts.require(clues)
            if not (solver := _solved(counts, effort)):
                return None
            model = self._model(clues, loose=loose)
            for count, found in zip(model.counts, counts.counts, strict=True):
                model.model.add(count == solver.value(found))
            if secret := self._solve(model, clues, effort):
                return secret
        return self._solve(self._model(clues, loose=loose), clues, effort)

    def rival(self, clues: Sequence[Clue], secret: Code, effort: Effort) -> Code | None:
        model = self._model(clues)
        model.forbid_reply(secret, len(secret), None)
        return self._solve(model, clues, effort)

    def near_misses(
        self, clues: Sequence[Clue], suspects: Collection[int], effort: Effort
    ) -> Iterator[tuple[int, int, int]]:
        for index in suspects:
            guess, black, white = clues[index]
            others = [*clues[:index], *clues[index + 1 :]]
            model = _Code(self._space, _with_totals(clues), loose=False)
            model.require(others)
            model.forbid_reply(guess, black, white)
            while secret := self._solve(model, others, effort):
                reply = reply_of(secret, guess)
                yield index, *reply
                model.forbid_reply(guess, reply.black, None if white is None else reply.white)

    def _model(self, clues: Sequence[Clue], *, loose: bool = False) -> _Code:
        model = _Code(self._space, _with_totals(clues), loose)
        model.require(clues)
        return model

    def _solve(self, model: _Code, clues: Sequence[Clue], effort: Effort) -> Code | None:
        if not (solver := _solved(model, effort)):
            return None
        secret = model.secret_in(solver)
        fits = _agrees_loosely if model.loose else agrees
        if self._space.fault(secret) or not all(fits(secret, clue) for clue in clues):
            raise AssertionError("The constraint model's example does not fit the game.")
        return secret


def _with_totals(clues: Sequence[Clue]) -> list[Code]:
    return [guess for guess, _, white in clues if white is not None]


def _solved(model: _Counts, effort: Effort) -> cp_model.CpSolver | None:
    """The solver with a solution in it, or None if there is none."""
    effort.spend(model.terms * _UNITS_PER_TERM)
    solver = cp_model.CpSolver()
    # One worker and a count of work, so that every machine gives the same answer.
    solver.parameters.num_workers = 1
    solver.parameters.max_deterministic_time = max(0.01, effort.units)
    solver.parameters.max_time_in_seconds = max(0.001, effort.seconds_left())
    solver.parameters.catch_sigint_signal = False
    # On a thread, so that Ctrl-C reaches this one.
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(solver.solve, model.model)
        try:
            status = running.result()
        finally:
            while not running.done():
                solver.stop_search()
    effort.charge(solver.response_proto.deterministic_time)
    if status == cp_model.MODEL_INVALID:
        raise AssertionError(f"CP-SAT refuses the model: {model.model.validate()}")
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE, cp_model.INFEASIBLE):
        raise OutOfEffort
    return None if status == cp_model.INFEASIBLE else solver


def _agrees_loosely(secret: Code, clue: Clue) -> bool:
    guess, black, white = clue
    marks = sum(symbol in secret for symbol in guess)
    return reply_of(secret, guess).black == black and white in (None, marks - black)
