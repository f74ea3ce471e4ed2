"""`check`: can every reply be true, and if not, which is wrong?"""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pegwise.core.arguments import as_seconds
from pegwise.core.clues import Clue, agrees
from pegwise.core.codes import Code, CodeLike
from pegwise.core.other_words import read_secret
from pegwise.core.rules import Rules, secret_space, spelling
from pegwise.engine.listing import can_list
from pegwise.position import ONLY_MISSES, Position, notes_on
from pegwise.records.transcript import (
    Transcript,
    clues_of,
    named_secret,
    require_transcript,
    transcript_of,
    written_turns,
)
from pegwise.referee.alternatives import alternatives
from pegwise.referee.check_results import Check, CheckedTurn
from pegwise.referee.conflicts import shrunk_conflict, smallest_conflict
from pegwise.referee.effort import Effort, OutOfEffort
from pegwise.referee.judges import Verdict
from pegwise.referee.methods import Method, chosen_method, judge_of
from pegwise.referee.repairs import repair_of

# The effort that each part of the analysis may take.
_UNITS_FOR_UNIQUENESS = 6.0
_UNITS_FOR_UNNEEDED = 1.5
_UNITS_FOR_REPAIRS = 2.0
_UNITS_FOR_CONFLICT = 1.5
_UNITS_PER_ALTERNATIVE = 0.5


def check(
    game: Transcript,
    *,
    secret: CodeLike | None = None,
    method: Method = "auto",
    time_limit: float = 30,
) -> Check:
    """Decide whether some secret agrees with every reply, and diagnose the game if none does.

    With `secret`, or one that the game's log names, also find the turns that were scored wrongly.
    `valid` is None if time ran out.
    """
    require_transcript(game)
    time_limit = as_seconds(time_limit)
    rules, position = game.rules, Position.of(game)
    secret = named_secret(game) if secret is None else secret
    known = None if secret is None else read_secret(rules, secret)
    inquiry = _Inquiry(position, chosen_method(rules, method), time_limit)
    found = inquiry.found
    if known:
        found["wrong_turns"] = tuple(position.wrong_turns(known))
        if found["wrong_turns"] or secret_space(rules).fault(known):
            known = None  # so it is no example
    try:
        inquiry.run(known)
    except OutOfEffort:
        found["complete"] = False
    left = inquiry.left or [None] * len(position.clues)
    return Check(
        rules=rules,
        turns=tuple(
            [
                CheckedTurn(guess, black, white, count, reply)
                for (guess, black, white, reply), count in zip(
                    written_turns(game), left, strict=True
                )
            ]
        ),
        others=position.other_count,
        method=inquiry.method,
        notes=notes_on(game) + inquiry.notes,
        **found,
    )


def check_in_play(game: Transcript, *, time_limit: float = 30) -> Check:
    """`check` for a game with someone else. If it outlasted the listed secrets, any word counts."""
    rules = Position.of(game).going_on().in_play().rules
    if rules != game.rules:
        game = transcript_of(rules, clues_of(game), secret=named_secret(game), notes=game.notes)
    return check(game, time_limit=time_limit)


def _reason(rules: Rules, clues: dict[int, Clue]) -> str | None:
    """Why these clues, keyed by their turns, cannot all be true, if that is short."""
    from pegwise.deduction.reasons import why_impossible  # most games never need it

    return why_impossible(rules, clues)


class _Inquiry:
    """Fills in the fields of a Check, the most wanted first."""

    def __init__(self, position: Position, method: Method, time_limit: float) -> None:
        self.method = method
        self.found: dict[str, Any] = {}
        self.notes: tuple[str, ...] = ()
        self.left: Sequence[int | None] | None = None
        self._position, self._rules, self._clues = position, position.rules, position.clues
        self._space, self._feedback = secret_space(position.rules), position.feedback
        self._judge = judge_of(self._space, self._feedback, method)
        self._all_the_time = Effort(time.perf_counter() + time_limit)

    @contextmanager
    def part(self, units: float) -> Iterator[Effort]:
        """One bounded step, which may fail without ending the inquiry."""
        try:
            yield self._all_the_time.portion(units)
        except OutOfEffort:
            self.found["complete"] = False

    def run(self, known: Code | None) -> None:
        """Fill in `found`. `known` is a secret that is known to fit."""
        if known and self.method == "constraints":
            verdict = Verdict(known)
        else:
            verdict = self._judge.verdict(self._clues, self._all_the_time)
        example, left = verdict
        if left and self._feedback.hides_win:  # the judge counts the misses too
            left = [*self._position.counts_by_turn[1:-1], left[-1]]
        self.left = left
        if example is None:
            self.found.update(valid=False, count=0)
            self._diagnose(left.index(0) + 1 if left else self._first_impossible_turn())
            return
        missed = self._position.misses
        if known in missed:  # a log may go on after its own secret
            missed.remove(known)
        if example in missed:
            if unplayed := self._judge.rival(self._clues, missed, self._all_the_time):
                example = unplayed
            else:
                missed, self.notes = [], (ONLY_MISSES,)
        if left and missed:
            self.left = left = [*left[:-1], left[-1] - len(missed)]
        if self._rules.weights and can_list(self._space) and example not in self._position.misses:
            [example] = self._position.examples(1)
        text = spelling(self._rules).write(example)
        count = None if left is None else left[-1] if left else self._space.size
        self.found.update(valid=True, example=text, count=count)
        if count is None:
            effort = self._all_the_time.portion(_UNITS_FOR_UNIQUENESS)
            count = None if self._judge.rival(self._clues, [example, *missed], effort) else 1
        if count == 1:
            self.found.update(count=1, solution=text)
            self._find_unneeded(example)

    def _find_unneeded(self, solution: Code) -> None:
        """Find the turns without any one of which the solution would still be the only one."""
        clues, turns = self._clues, range(len(self._clues))
        # The turns that rule out their own guess, though its reply does not.
        missed = {
            turn: clue.guess
            for turn, clue in enumerate(clues)
            if self._feedback.hides_win
            and clue.won is False
            and agrees(self._feedback, clue.guess, clue)
        }
        with self.part(_UNITS_FOR_UNNEEDED) as effort:
            if self.method == "enumerate" and not missed:
                needed = {turn for turn, _ in self._judge.near_misses(clues, turns, effort)}
                self.found["unneeded_turns"] = tuple(t + 1 for t in turns if t not in needed)
                return
            for turn in turns:
                known = {solution, *(guess for own, guess in missed.items() if own != turn)}
                if not self._judge.rival(clues[:turn] + clues[turn + 1 :], sorted(known), effort):
                    self.found["unneeded_turns"] = (*self.found.get("unneeded_turns", ()), turn + 1)

    def _first_impossible_turn(self) -> int:
        """The first turn after which no secret is left.

        It searches back from the end: long games are quick to decide, and short ones can be slow.
        """
        clues = self._clues
        possible, impossible, step = 0, len(clues), 1
        try:
            while impossible - possible > 1:
                turns = max(impossible - step, (possible + impossible) // 2)
                secret = self._judge.find(clues[:turns], self._all_the_time)
                if secret is None:
                    impossible, step = turns, 2 * step
                else:
                    possible = self._position.wrong_turns(secret)[0] - 1
        finally:
            self.found["conflict"] = tuple(range(1, impossible + 1))
        return impossible

    def _diagnose(self, first_impossible_turn: int) -> None:
        """Find the repairs, a smallest conflict, its reason, and other rules that would fit."""
        judge, feedback, clues, found = self._judge, self._feedback, self._clues, self.found
        found["first_impossible_turn"] = first_impossible_turn
        conflict: Sequence[int] = range(first_impossible_turn)
        if self.method == "constraints":
            # Every repair lies in every conflict, and here each suspect costs a solve.
            conflict = self._shrunk(conflict)
        repairs = set()
        with self.part(_UNITS_FOR_REPAIRS) as effort:
            for turn, reply in judge.near_misses(clues, conflict[::-1], effort):
                repairs.add((turn, feedback.as_told(reply, clues[turn].reply)))
        found["repairs"] = tuple(
            repair_of(at + 1, reply, feedback) for at, reply in sorted(repairs)
        )

        smallest = None
        with self.part(_UNITS_FOR_CONFLICT) as effort:
            needed = {turn for turn, _ in repairs}
            smallest = smallest_conflict(judge, feedback, clues, conflict, needed, effort)
        if smallest or self.method == "enumerate":
            conflict = smallest or self._shrunk(conflict)
        found["conflict"] = tuple(turn + 1 for turn in conflict)
        found["reason"] = _reason(self._rules, {turn + 1: clues[turn] for turn in conflict})

        fitting = []
        for alternative in alternatives(self._space, feedback, clues):
            with self.part(_UNITS_PER_ALTERNATIVE) as effort:
                if alternative.fits(self.method, effort):
                    fitting.append(alternative.name)
        found["other_rules"] = tuple(fitting)

    def _shrunk(self, conflict: Sequence[int]) -> list[int]:
        effort = self._all_the_time.portion(_UNITS_FOR_CONFLICT)
        return shrunk_conflict(self._judge, self._clues, conflict, effort)
