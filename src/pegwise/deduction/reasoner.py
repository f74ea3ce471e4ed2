"""Chains the rules into a proof, with cases where they stall, and drops what it does not need."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from pegwise.deduction.inference import Inference, InferenceRule, Move, move_by
from pegwise.deduction.knowledge import Claims, Known, Supposition, each_claim
from pegwise.deduction.rulebook import Level, OutOfWork, Rulebook
from pegwise.deduction.voice import Voice

GoalTest = Callable[[Known], bool]


def never(known: Known) -> bool:
    """A goal that is never reached, so that only a contradiction will do."""
    return False


def length_of(moves: Sequence[Move]) -> int:
    """How many moves there are, with those inside cases."""
    return sum([1 + length_of(move.inference.case) for move in moves])


class Reasoner:
    """Makes moves by a rulebook. It raises OutOfWork once the book's allowance is spent."""

    def __init__(self, book: Rulebook) -> None:
        self.book, self.grid = book, book.grid
        self._cost = 1 + book.grid.pegs * book.grid.symbols // 200

    def _first_move(self, rules: Iterable[InferenceRule], known: Known) -> Move | None:
        """The move of the first of the rules that applies."""
        for rule in rules:
            self.book.allowance.spend(self._cost)
            if inference := rule(known):
                return move_by(self.grid, rule, known, inference)
        return None

    def from_the_start(self, level: Level) -> Iterator[Move]:
        """The moves from no knowledge, until the rules stall or end in a contradiction."""
        if move := self._first_move(self.book.at_a_glance(), self.grid.start):
            yield move
        else:
            yield from self._by_rules(self.grid.start, level)

    def _by_rules(self, known: Known | None, level: Level) -> Iterator[Move]:
        while known and (move := self._first_move(self.book.up_to(level, known), known)):
            yield move
            known = move.after

    def by_cases(self, known: Known | None, fitting: Known | None, level: Level) -> Iterator[Move]:
        """The moves from where the rules stall, until no claim is open that could be decided.

        `fitting` has the claims that may be true of a secret that fits, and those that may be
        false: there is no use in supposing them. If it is None, no case is tried within a case.
        """
        while known and (case := self._shortest_case(known, fitting)):
            yield case
            known = case.after
            for move in self._by_rules(known, level):
                yield move
                known = move.after

    def _shortest_case(self, known: Known, fitting: Known | None) -> Move | None:
        """The shortest case that refutes some open claim, or its opposite."""
        grid, (true, false) = self.grid, fitting or (0, 0)
        claims = grid.spots & ~known.decided | grid.next_copies(known)
        supposed = [(0, claim) for claim in each_claim(claims & ~false)]
        supposed += [(claim, 0) for claim in each_claim(claims & ~true)]
        refuted, stalled = [], []
        for one in supposed:
            start = grid.learn(known, *one)
            moves = list(self._by_rules(start, Level.SEVERAL_TURNS))
            end = moves[-1].after if moves else start
            if end:
                stalled.append((end.decided.bit_count(), one, moves, end))
            else:
                refuted.append(self._case_move(known, one, moves))
        if refuted:
            return min(refuted, key=self._rank_of_case)
        if not stalled or fitting is None:
            return None
        # Go deeper into the supposition that got furthest.
        _, one, moves, end = max(stalled, key=lambda entry: entry[0])
        return self._case_move(
            known, one, [*moves, *self.by_cases(end, Known(0, 0), Level.SEVERAL_TURNS)]
        )

    def _rank_of_case(self, case: Move) -> tuple[int, int]:
        """A key that puts the shorter case first, and then the one that decides more."""
        after = case.after or Known(self.grid.spots, self.grid.copies)  # a clash decides everything
        return length_of([case]), -after.decided.bit_count()

    def _case_move(self, known: Known, supposed: Supposition, moves: list[Move]) -> Move:
        """The move that refutes a supposition by these moves, pruned."""
        moves = self.pruned(moves, never)
        rule = partial(self._case_again, supposed, [move.rule for move in moves])
        return move_by(self.grid, rule, known, _case_inference(supposed, moves))

    def _case_again(
        self, supposed: Supposition, rules: list[InferenceRule], known: Known
    ) -> Inference | None:
        """A case as a rule: it applies wherever its own rules still refute the supposition."""
        start = self.grid.learn(known, *supposed)
        if sum(supposed) & known.decided or start.yes & start.no:
            return None
        moves = self._replay(rules, start, never)
        return _case_inference(supposed, moves) if moves else None

    def _replay(
        self, rules: Iterable[InferenceRule], known: Known, goal: GoalTest
    ) -> list[Move] | None:
        """The moves of those rules that still apply, if they reach the goal or a contradiction."""
        moves: list[Move] = []
        for rule in rules:
            if goal(known):
                break
            if move := self._first_move([rule], known):
                moves.append(move)
                if not move.after:
                    return moves
                known = move.after
        return moves if goal(known) else None

    def pruned(self, moves: list[Move], goal: GoalTest) -> list[Move]:
        """The moves, less each that the rest can do without, as far as the work lasts."""
        with suppress(OutOfWork):
            for at in reversed(range(len(moves))):
                later = [move.rule for move in moves[at + 1 :]]
                if (rest := self._replay(later, moves[at].before, goal)) is not None:
                    moves = moves[:at] + rest
        return moves

    def trimmed(self, moves: list[Move], goal: GoalTest) -> list[Move]:
        """The moves, less each extra fact that the rest can do without, in cases too."""
        with suppress(OutOfWork):
            for at in reversed(range(len(moves))):
                for extra in moves[at].inference.extras:
                    rules: list[InferenceRule] = [partial(_without, extra, moves[at].rule)]
                    rules += [move.rule for move in moves[at + 1 :]]
                    rest = self._replay(rules, moves[at].before, goal)
                    if rest and len(rest) == len(rules):
                        moves = moves[:at] + rest
        return [
            move._replace(inference=found._replace(case=self.trimmed(list(found.case), never)))
            if (found := move.inference).case
            else move
            for move in moves
        ]


def _without(extra: Claims, rule: InferenceRule, known: Known) -> Inference | None:
    """What the rule finds, less the extra facts."""
    found = rule(known)
    if not found or found.is_contradiction:
        return found
    rest = found._replace(yes=found.yes & ~extra, no=found.no & ~extra)
    return None if rest.is_contradiction else rest


def _case_inference(supposed: Supposition, moves: Sequence[Move]) -> Inference:
    yes, no = supposed

    def tell(voice: Voice) -> str:
        outcome = f"That leads to a clash, as below, so {voice.facts(no, yes)}."
        return f"suppose that {voice.facts(yes, no)}. {outcome}"

    return Inference("case", (), tell, no, yes, case=moves)
