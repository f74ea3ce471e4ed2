"""Chains the rules into a proof, with cases where they stall, and drops what it does not need."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from pegwise.deduction.inference import Inference, Move, OutOfWork, Rule, move_by
from pegwise.deduction.knowledge import Claims, Known, each_claim
from pegwise.deduction.rulebook import Level, Rulebook
from pegwise.deduction.voice import Voice

Supposed = tuple[Claims, Claims]  # one claim, as true or as false
Goal = Callable[[Known], bool]


def never(known: Known) -> bool:
    return False


def length_of(moves: Sequence[Move]) -> int:
    return sum([1 + length_of(move.inference.case) for move in moves])


class Prover:
    def __init__(self, book: Rulebook) -> None:
        self.book, self.grid = book, book.grid
        self._cost = 1 + book.grid.pegs * book.grid.symbols // 200

    def _tried(self, rules: Iterable[Rule], known: Known) -> Move | None:
        for rule in rules:
            self.book.allowance.spend(self._cost)
            if inference := rule(known):
                return move_by(self.grid, rule, known, inference)
        return None

    def from_the_start(self, level: Level) -> Iterator[Move]:
        if move := self._tried(self.book.at_a_glance(), self.grid.start):
            yield move
        else:
            yield from self._by_rules(self.grid.start, level)

    def _by_rules(self, known: Known | None, level: Level) -> Iterator[Move]:
        while known and (move := self._tried(self.book.up_to(level, known), known)):
            yield move
            known = move.after

    def by_cases(self, known: Known | None, fitting: Known | None, level: Level) -> Iterator[Move]:
        """Goes on where the rules stall, until no claim is open that could be settled.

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
        grid, (true, false) = self.grid, fitting or (0, 0)
        spots, copies = grid.spots & ~known.settled, grid.copies & ~known.settled
        claims = spots | copies & ~(copies << 1)
        supposed = [(0, claim) for claim in each_claim(claims & ~false)]
        supposed += [(claim, 0) for claim in each_claim(claims & ~true)]
        refuted, stalled = [], []
        for one in supposed:
            start = grid.learn(known, *one)
            moves = list(self._by_rules(start, Level.SEVERAL_TURNS))
            end = moves[-1].after if moves else start
            if end:
                stalled.append((end.settled.bit_count(), one, moves, end))
            else:
                refuted.append(self._case(known, one, moves))
        if refuted:
            return min(refuted, key=self._merit)
        if not stalled or fitting is None:
            return None
        _, one, moves, end = max(stalled, key=lambda entry: entry[0])
        return self._case(
            known, one, [*moves, *self.by_cases(end, Known(0, 0), Level.SEVERAL_TURNS)]
        )

    def _merit(self, case: Move) -> tuple[int, int]:
        """Of two as short, the one that settles more."""
        return length_of([case]), -(
            case.after or Known(self.grid.spots, self.grid.copies)
        ).settled.bit_count()

    def _case(self, known: Known, supposed: Supposed, moves: list[Move]) -> Move:
        moves = self.pruned(moves, never)
        rule = partial(self._case_again, supposed, [move.rule for move in moves])
        return move_by(self.grid, rule, known, _case_inference(supposed, moves))

    def _case_again(self, supposed: Supposed, rules: list[Rule], known: Known) -> Inference | None:
        start = self.grid.learn(known, *supposed)
        if sum(supposed) & known.settled or start.yes & start.no:
            return None
        moves = self._replayed(rules, start, never)
        return _case_inference(supposed, moves) if moves else None

    def _replayed(self, rules: Iterable[Rule], known: Known, goal: Goal) -> list[Move] | None:
        """The moves of those rules that still apply, if they reach the goal or a contradiction."""
        moves: list[Move] = []
        for rule in rules:
            if goal(known):
                break
            if move := self._tried([rule], known):
                moves.append(move)
                if not move.after:
                    return moves
                known = move.after
        return moves if goal(known) else None

    def pruned(self, moves: list[Move], goal: Goal) -> list[Move]:
        """Without each move that the rest can do without, as far as the work lasts."""
        with suppress(OutOfWork):
            for at in reversed(range(len(moves))):
                later = [move.rule for move in moves[at + 1 :]]
                if (rest := self._replayed(later, moves[at].before, goal)) is not None:
                    moves = moves[:at] + rest
        return moves

    def trimmed(self, moves: list[Move], goal: Goal) -> list[Move]:
        """Without each extra fact that the rest can do without, in cases too."""
        with suppress(OutOfWork):
            for at in reversed(range(len(moves))):
                for extra in moves[at].inference.extras:
                    rules: list[Rule] = [partial(_without, extra, moves[at].rule)]
                    rules += [move.rule for move in moves[at + 1 :]]
                    rest = self._replayed(rules, moves[at].before, goal)
                    if rest and len(rest) == len(rules):
                        moves = moves[:at] + rest
        return [
            move._replace(inference=found._replace(case=self.trimmed(list(found.case), never)))
            if (found := move.inference).case
            else move
            for move in moves
        ]


def _without(extra: Claims, rule: Rule, known: Known) -> Inference | None:
    found = rule(known)
    if not found or found.is_contradiction:
        return found
    rest = found._replace(yes=found.yes & ~extra, no=found.no & ~extra)
    return None if rest.is_contradiction else rest


def _case_inference(supposed: Supposed, moves: Sequence[Move]) -> Inference:
    yes, no = supposed

    def tell(v: Voice) -> str:
        outcome = f"That leads to a clash, as below, so {v.facts(no, yes)}."
        return f"suppose that {v.facts(yes, no)}. {outcome}"

    return Inference("case", (), tell, no, yes, case=moves)
