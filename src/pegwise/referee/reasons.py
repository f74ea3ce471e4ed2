"""Short reasons, in words, why some turns cannot all be true. Each holds by counting alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from pegwise.core.codes import Code
from pegwise.core.errors import counted
from pegwise.core.feedback import POSITIONS, AnyReply
from pegwise.core.rules import Rules, feedback_of, secret_space, spelling
from pegwise.core.transcript import Clue, agrees
from pegwise.referee import mark_reasons

_MOST_TURNS = 12  # a reason that needs more is not short


class _Turn(NamedTuple):
    number: int
    guess: Code
    reply: AnyReply
    black: int | None  # if the reply is in blacks
    total: int | None  # of shared symbols, if the reply tells it
    uses: Counter[int]  # of each symbol but the blank

    @property
    def least(self) -> int:
        """How many of the guess's pegs the secret has, at least."""
        return (self.black or 0) if self.total is None else self.total


def turns_named(numbers: Sequence[int]) -> str:
    """'turn 2', 'turns 1 and 2', 'turns 1, 2 and 4'."""
    *others, last = map(str, numbers)
    return f"turns {', '.join(others)} and {last}" if others else f"turn {last}"


def short_reason(rules: Rules, clues: Sequence[Clue], conflict: Sequence[int]) -> str | None:
    """`conflict` holds indices into the clues."""
    if len(conflict) > _MOST_TURNS:
        return None
    turns = [_turn(rules, index + 1, clues[index]) for index in conflict]
    return next(_reasons(rules, turns), None)


def lone_reason(rules: Rules, clue: Clue) -> str | None:
    """Why no secret earns this reply."""
    turn = _turn(rules, 1, clue)
    return next(chain(_alone(rules, turn), _ruled_out(rules, [turn])), None)


def _turn(rules: Rules, number: int, clue: Clue) -> _Turn:
    feedback, uses = feedback_of(rules), Counter(clue[0])
    uses.pop(len(rules.symbols), None)
    shared = [count.value for count in feedback.counts(*clue) if count.kind == "shared"]
    return _Turn(number, *clue, feedback.pair(clue[1])[0], sum(shared) if shared else None, uses)


def _marks(rules: Rules, count: int) -> str:
    return counted(count, "mark" if feedback_of(rules).of_pair else "match")


def _reasons(rules: Rules, turns: list[_Turn]) -> Iterator[str]:
    for turn in turns:
        yield from (f"turn {turn.number}: {reason}" for reason in _alone(rules, turn))
    for a, b in combinations(turns, 2):
        yield from _after_a_win(rules, a, b)
        yield from _after_a_win(rules, b, a)
        yield from _pair(rules, a, b)
    if feedback_of(rules) is POSITIONS:
        yield from mark_reasons.together(rules, {t.number: (t.guess, t.reply) for t in turns})
    yield from _too_many(rules, turns)
    yield from _ruled_out(rules, turns)


def _alone(rules: Rules, turn: _Turn) -> Iterator[str]:
    pegs, guess = rules.pegs, spelling(rules).write(turn.guess)
    if feedback_of(rules) is POSITIONS:
        yield from mark_reasons.alone(rules, turn.guess, turn.reply)
    white = 0 if turn.black is None else turn.least - turn.black
    if turn.black is not None and white < 0:
        yield f"a total of {turn.least} is less than its {counted(turn.black, 'black')}"
    if turn.least > pegs:
        yield f"a reply has {_marks(rules, pegs)} at most, and this one has {turn.least}"
    if (turn.black, white) == (pegs - 1, 1):
        yield (
            f"{counted(pegs - 1, 'black')} and 1 white cannot happen, since the last peg has "
            "no other place to go"
        )
    if feedback_of(rules).shows_win(turn.reply, pegs) and (
        fault := secret_space(rules).fault(turn.guess)
    ):
        yield f"{guess} cannot be the secret, since it {fault}"
    if white and len(set(turn.guess)) == 1:
        yield f"{guess} cannot earn a white, since all its pegs are the same"
    if turn.least > turn.uses.total():
        yield f"{guess} can earn {_marks(rules, turn.uses.total())} at most"
    if rules.repeats != "any" and turn.least > len(turn.uses):
        yield (
            f"{guess} has {counted(len(turn.uses), 'different symbol')}, so "
            f"{_marks(rules, turn.least)} would need a secret with repeats"
        )


def _pair(rules: Rules, a: _Turn, b: _Turn) -> Iterator[str]:
    both = turns_named([a.number, b.number])
    fits = feedback_of(rules).fits
    has_totals = a.total is not None and b.total is not None
    if a.guess == b.guess and not (fits(a.reply, b.reply) or fits(b.reply, a.reply)):
        yield f"{both} give the same guess two different replies"
    if has_totals and a.uses == b.uses and a.least != b.least:
        plural = "marks" if feedback_of(rules).of_pair else "matches"
        yield (
            f"{both} play the same symbols, so they must earn as many {plural}, not "
            f"{a.least} and {b.least}"
        )
    if a.black is None or b.black is None:
        return
    differ = sum(x != y for x, y in zip(a.guess, b.guess, strict=True))
    if abs(a.black - b.black) > differ:
        yield (
            f"{both} differ in {counted(differ, 'place')}, so their blacks cannot differ by "
            f"{abs(a.black - b.black)}"
        )
    if a.black + b.black > 2 * rules.pegs - differ:
        yield (
            f"{both} differ in {counted(differ, 'place')}, so they can earn "
            f"{counted(2 * rules.pegs - differ, 'black')} together, not {a.black + b.black}"
        )


def _after_a_win(rules: Rules, win: _Turn, other: _Turn) -> Iterator[str]:
    feedback = feedback_of(rules)
    if feedback.shows_win(win.reply, rules.pegs) and not agrees(
        feedback, win.guess, (other.guess, other.reply)
    ):
        yield (
            f"turn {win.number} says that the secret is {spelling(rules).write(win.guess)}, but "
            f"then turn {other.number} would have earned "
            f"{feedback.in_words(feedback.score(win.guess, other.guess))}"
        )


def _too_many(rules: Rules, turns: list[_Turn]) -> Iterator[str]:
    """Guesses with no symbol in common cannot earn marks for the same peg."""
    need = sum(turn.least for turn in turns)
    are_disjoint = sum(len(turn.uses) for turn in turns) == len(_played(turns))
    if are_disjoint and need > rules.pegs:
        what = "pegs between them" if rules.repeats == "any" else "different symbols"
        names = turns_named([turn.number for turn in turns])
        yield f"{names} need {need} {what}, and a code has {rules.pegs}"


def _ruled_out(rules: Rules, turns: list[_Turn]) -> Iterator[str]:
    empty = [turn for turn in turns if turn.total == 0]
    absent = _played(empty)
    for turn in turns if empty else ():
        room = sum(
            uses if rules.repeats == "any" else 1
            for symbol, uses in turn.uses.items()
            if symbol not in absent
        )
        if turn.least > room:
            gone = ", ".join(rules.symbols[symbol] for symbol in sorted(absent & set(turn.uses)))
            yield (
                f"by {turns_named([turn.number for turn in empty])} the secret has no {gone}, so "
                f"turn {turn.number} can earn {_marks(rules, room)} at most"
            )
    # A turn counts every secret peg of its symbols if none can occur more often than it is played.
    counting = [
        turn
        for turn in turns
        if turn.total is not None
        and (rules.repeats != "any" or turn.least < min(turn.uses.values(), default=0))
    ]
    unplayed = len(rules.symbols) - len(_played(counting))
    room = sum(turn.least for turn in counting) + unplayed * (
        rules.pegs if rules.repeats == "any" else 1
    )
    if counting and room < rules.pegs:
        names = turns_named([turn.number for turn in counting])
        yield f"by {names} there are symbols for only {room} of the {rules.pegs} pegs"


def _played(turns: list[_Turn]) -> set[int]:
    return {symbol for turn in turns for symbol in turn.uses}
