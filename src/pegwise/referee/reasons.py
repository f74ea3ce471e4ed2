"""Short reasons, in words, why some turns cannot all be true. Each holds by counting alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from pegwise.core.codes import Code, reply_of
from pegwise.core.errors import counted
from pegwise.core.rules import Rules, secret_space, spelling
from pegwise.core.transcript import Clue, agrees

_MOST_TURNS = 12  # a reason that needs more is not short


class _Turn(NamedTuple):
    number: int
    guess: Code
    black: int
    white: int | None
    uses: Counter[int]  # of each symbol but the blank

    @property
    def least(self) -> int:
        """How many of the guess's pegs the secret has, at least."""
        return self.black + (self.white or 0)


def turns_named(numbers: Sequence[int]) -> str:
    """'turn 2', 'turns 1 and 2', 'turns 1, 2 and 4'."""
    *others, last = map(str, numbers)
    return f"turns {', '.join(others)} and {last}" if others else f"turn {last}"


def reply_in_words(black: int, white: int | None) -> str:
    return f"{black} black" if white is None else f"{black} black, {white} white"


def short_reason(rules: Rules, clues: Sequence[Clue], conflict: Sequence[int]) -> str | None:
    """`conflict` holds indices into the clues."""
    if len(conflict) > _MOST_TURNS:
        return None
    turns = []
    for index in conflict:
        uses = Counter(clues[index][0])
        uses.pop(len(rules.symbols), None)
        turns.append(_Turn(index + 1, *clues[index], uses))
    return next(_reasons(rules, turns), None)


def _reasons(rules: Rules, turns: list[_Turn]) -> Iterator[str]:
    for turn in turns:
        yield from (f"turn {turn.number}: {reason}" for reason in _alone(rules, turn))
    for a, b in combinations(turns, 2):
        yield from _after_a_win(rules, a, b)
        yield from _after_a_win(rules, b, a)
        yield from _pair(rules, a, b)
    yield from _too_many(rules, turns)
    yield from _ruled_out(rules, turns)


def _alone(rules: Rules, turn: _Turn) -> Iterator[str]:
    pegs, guess = rules.pegs, spelling(rules).write(turn.guess)
    if (turn.white or 0) < 0:
        yield f"a total of {turn.least} is less than its {counted(turn.black, 'black')}"
    if turn.least > pegs:
        yield f"a reply has {counted(pegs, 'mark')} at most, and this one has {turn.least}"
    if (turn.black, turn.white) == (pegs - 1, 1):
        yield (
            f"{counted(turn.black, 'black')} and 1 white cannot happen, since the last peg has "
            "no other place to go"
        )
    if turn.black == pegs and (fault := secret_space(rules).fault(turn.guess)):
        yield f"{guess} cannot be the secret, since it {fault}"
    if turn.white and len(set(turn.guess)) == 1:
        yield f"{guess} cannot earn a white, since all its pegs are the same"
    if turn.least > turn.uses.total():
        yield f"{guess} can earn {counted(turn.uses.total(), 'mark')} at most"
    if rules.repeats != "any" and turn.least > len(turn.uses):
        yield (
            f"{guess} has {counted(len(turn.uses), 'different symbol')}, so "
            f"{counted(turn.least, 'mark')} would need a secret with repeats"
        )


def _pair(rules: Rules, a: _Turn, b: _Turn) -> Iterator[str]:
    both = turns_named([a.number, b.number])
    has_totals = a.white is not None and b.white is not None
    if a.guess == b.guess and (a.black != b.black or (has_totals and a.white != b.white)):
        yield f"{both} give the same guess two different replies"
    if has_totals and a.uses == b.uses and a.least != b.least:
        yield (
            f"{both} play the same symbols, so they must earn as many marks, not "
            f"{a.least} and {b.least}"
        )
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
    if win.black == rules.pegs and not agrees(win.guess, (other.guess, other.black, other.white)):
        yield (
            f"turn {win.number} says that the secret is {spelling(rules).write(win.guess)}, but "
            f"then turn {other.number} would have earned "
            f"{reply_in_words(*reply_of(win.guess, other.guess))}"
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
    empty = [turn for turn in turns if (turn.black, turn.white) == (0, 0)]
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
                f"turn {turn.number} can earn {counted(room, 'mark')} at most"
            )
    # A turn counts every secret peg of its symbols if none can occur more often than it is played.
    counting = [
        turn
        for turn in turns
        if turn.white is not None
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
