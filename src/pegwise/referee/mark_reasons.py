"""Short reasons that read the mark on each peg."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations

from pegwise.core.codes import Code
from pegwise.core.feedback import ABSENT, ELSEWHERE, RIGHT
from pegwise.core.rules import Rules, spelling

Marked = tuple[Code, str]


def alone(rules: Rules, guess: Code, marks: str) -> Iterator[str]:
    for symbol in dict.fromkeys(guess):
        name = spelling(rules).symbols[symbol]
        own = "".join(m for s, m in zip(guess, marks, strict=True) if s == symbol and m != RIGHT)
        if ABSENT + ELSEWHERE in own:
            yield f"yellows go from left to right, so no {name} can be yellow after an absent one"
        if own.count(ELSEWHERE) > len(marks) - marks.count(RIGHT) - len(own):
            yield f"a yellow {name} has no other place to go"


def together(rules: Rules, turns: dict[int, Marked]) -> Iterator[str]:
    """The turns are keyed by their numbers."""
    names = spelling(rules).symbols
    for (a, (guess, marks)), (b, other) in permutations(turns.items(), 2):
        for peg, (symbol, mark, played, earned) in enumerate(
            zip(guess, marks, *other, strict=True), 1
        ):
            if mark == RIGHT and (played == symbol) != (earned == RIGHT):
                instead = "not" if played == symbol else names[played]
                yield f"by turn {a} peg {peg} is {names[symbol]}, but by turn {b} it is {instead}"
        allowed = _found(other)
        for symbol, least in _found((guess, marks)).items():
            if least > allowed[symbol] < other[0].count(symbol):
                yield (
                    f"by turn {a} the secret has {_copies(least, names[symbol])}, but by turn {b} "
                    f"it has {f'only {allowed[symbol]}' if allowed[symbol] else 'none'}"
                )
    needed: Counter[int] = Counter()
    for turn in turns.values():
        needed |= _found(turn)
    if needed.total() > rules.pegs:
        listed = " ".join(names[symbol] for symbol in sorted(needed.elements()))
        yield f"the secret would hold all of {listed}, and it has only {rules.pegs} pegs"


def _found(turn: Marked) -> Counter[int]:
    return Counter(symbol for symbol, mark in zip(*turn, strict=True) if mark != ABSENT)


def _copies(count: int, name: str) -> str:
    return f"the symbol {name}" + f" {count} times" * (count > 1)
