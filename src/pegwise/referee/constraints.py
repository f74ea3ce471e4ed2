"""The method that lists no codes: a CP-SAT model."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

from ortools.sat.python import cp_model

from pegwise.core.clues import Clue, agrees
from pegwise.core.codes import Code
from pegwise.core.feedback import AnyReply, Count, Feedback
from pegwise.core.space import Space
from pegwise.platform.signals import wait_for
from pegwise.referee.effort import Effort, OutOfEffort
from pegwise.referee.judges import Verdict

_UNITS_PER_TERM = 3e-6  # for building and presolving, which CP-SAT's own count leaves out


class _Counts:
    """A model of how often each symbol occurs in the secret.

    It has a boolean for each "at least n" that a guess can ask. The symbols that two codes share
    are a sum of those.
    """

    def __init__(self, space: Space, feedback: Feedback, clues: Sequence[Clue]) -> None:
        self.model = model = cp_model.CpModel()
        self.space, self.feedback = space, feedback
        self.terms = space.symbols * 100
        most = 1 if space.distinct else space.pegs
        asked: Counter[int] = Counter()
        for guess in _guesses_with_totals(feedback, clues):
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
        """Add what the clues say, as far as this model can express it."""
        for guess, reply, _ in clues:
            for count in self.feedback.implies(guess, reply):
                if count.kind != "right":
                    self.model.add(self.counted(guess, count) == count.value)

    def counted(self, guess: Code, count: Count) -> cp_model.LinearExpr:
        """The expression whose value the count gives."""
        self.terms += len(count.pegs)
        terms = []
        for symbol, uses in Counter(guess[peg] for peg in count.pegs).items():
            ladder = self._at_least[symbol] if symbol < self.space.symbols else []
            terms += ladder[:1] * uses if count.kind == "present" else ladder[:uses]
        return cp_model.LinearExpr.sum(terms)


class _Code(_Counts):
    """A model of the whole secret. It adds a boolean for each symbol on each peg, for blacks."""

    def __init__(self, space: Space, feedback: Feedback, clues: Sequence[Clue]) -> None:
        super().__init__(space, feedback, clues)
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
        if space.listed:
            self._keep_to_list()

    def require(self, clues: Sequence[Clue]) -> None:
        super().require(clues)
        for guess, reply, _ in clues:
            for count in self.feedback.implies(guess, reply):
                if count.kind == "right":
                    self.model.add(self.counted(guess, count) == count.value)

    def forbid(self, guess: Code, counts: Sequence[Count]) -> None:
        """Require that the counts do not all hold."""
        model, base = self.model, self.space.pegs + 1
        if not all(0 <= count.value < base for count in counts):
            return
        if len(counts) <= 2:
            gaps = [self.counted(guess, count) - count.value for count in counts]
            model.add(cp_model.LinearExpr.weighted_sum(gaps, (base, 1)[-len(gaps) :]) != 0)
            return
        differs = [model.new_bool_var("") for _ in counts]
        for count, flag in zip(counts, differs, strict=True):
            model.add(self.counted(guess, count) != count.value).only_enforce_if(flag)
        model.add_bool_or(differs)

    def counted(self, guess: Code, count: Count) -> cp_model.LinearExpr:
        if count.kind != "right":
            return super().counted(guess, count)
        self.terms += len(count.pegs)
        return cp_model.LinearExpr.sum(
            [self._holds[peg][guess[peg]] for peg in count.pegs if guess[peg] < self.space.symbols]
        )

    def _keep_to_list(self) -> None:
        model, pegs = self.model, self.space.pegs
        self.terms += self.space.size
        picks = [model.new_bool_var("") for _ in range(self.space.size)]
        for peg, holds in enumerate(self._holds):
            having: list[list[cp_model.IntVar]] = [[] for _ in holds]
            for pick, symbol in zip(picks, self.space.listed[peg::pegs], strict=True):
                having[symbol].append(pick)
            for held, entries in zip(holds, having, strict=True):
                model.add_exactly_one([~held, *entries])

    def secret_in(self, solver: cp_model.CpSolver) -> Code:
        """The secret in a solver's solution."""
        return bytes([[solver.value(holds) for holds in peg].index(1) for peg in self._holds])


class ConstraintJudge:
    """The Judge that asks CP-SAT, so that the secrets may be too many to list."""

    def __init__(self, space: Space, feedback: Feedback) -> None:
        self._space, self._feedback = space, feedback

    def verdict(self, clues: Sequence[Clue], effort: Effort) -> Verdict:
        return Verdict(self.find(clues, effort))

    def find(
        self, clues: Sequence[Clue], effort: Effort, *, wishes: Sequence[Clue] = ()
    ) -> Code | None:
        # The totals alone are a far smaller problem, and often the hard part. Their first answer
        # usually fits the blacks too.
        if len(_guesses_with_totals(self._feedback, clues)) > 1 and not self._space.listed:
            counts = _Counts(self._space, self._feedback, clues)
            counts.require(clues)
            if not (solver := _solver_with_solution(counts, effort)):
                return None
            model = self._model(clues)
            for count, found in zip(model.counts, counts.counts, strict=True):
                model.model.add(count == solver.value(found))
            if secret := self._solve(model, clues, effort):
                return secret
        return self._solve(self._model(clues), clues, effort)

    def rival(self, clues: Sequence[Clue], known: Collection[Code], effort: Effort) -> Code | None:
        model = self._model(clues)
        for secret in known:
            model.forbid(secret, [Count("right", range(len(secret)), len(secret))])
        return self._solve(model, clues, effort)

    def near_misses(
        self, clues: Sequence[Clue], suspects: Collection[int], effort: Effort
    ) -> Iterator[tuple[int, AnyReply]]:
        feedback = self._feedback
        for index in suspects:
            guess, told, _ = clues[index]
            others = [*clues[:index], *clues[index + 1 :]]
            model = _Code(self._space, feedback, clues)
            model.require(others)
            model.forbid(guess, feedback.implies(guess, told))
            while secret := self._solve(model, others, effort):
                reply = feedback.score(secret, guess)
                yield index, reply
                model.forbid(guess, feedback.implies(guess, feedback.as_told(reply, told)))

    def _model(self, clues: Sequence[Clue]) -> _Code:
        model = _Code(self._space, self._feedback, clues)
        model.require(clues)
        return model

    def _solve(self, model: _Code, clues: Sequence[Clue], effort: Effort) -> Code | None:
        if not (solver := _solver_with_solution(model, effort)):
            return None
        secret = model.secret_in(solver)
        if self._space.fault(secret) or not all(
            agrees(self._feedback, secret, clue) for clue in clues
        ):
            raise AssertionError("The constraint model's example does not fit the game.")
        return secret


def _guesses_with_totals(feedback: Feedback, clues: Sequence[Clue]) -> list[Code]:
    """The guesses whose replies say something of the symbols, wherever they stand."""
    return [
        guess
        for guess, reply, _ in clues
        if any(count.kind != "right" for count in feedback.implies(guess, reply))
    ]


def _solver_with_solution(model: _Counts, effort: Effort) -> cp_model.CpSolver | None:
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
            wait_for(running)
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
