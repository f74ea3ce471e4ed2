"""Lists, numbers and verbs for sentences."""

from collections.abc import Iterable, Sequence

from pegwise.core.grammar import comma_list, counted

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905


def turns_named(numbers: Sequence[int], noun: str = "turn") -> str:
    """The turns by their numbers: 'turn 2', 'turns 1 and 2', 'turns 1, 2 and 4'."""
    return f"{plural(noun, len(numbers))} {comma_list(map(str, numbers))}"


def plural(noun: str, count: int) -> str:
    """The noun as it goes with the count: 'place' for none or one, and 'places' for more."""
    return counted(count or 1, noun).partition(" ")[2]


def clauses(items: Iterable[str]) -> str:
    """The clauses as a list, less any empty ones. A comma keeps apart those that hold lists."""
    kept = list(filter(None, items))
    if len(kept) > 1 and any(word in item for item in kept for word in (" and ", " or ", " but ")):
        return f"{', '.join(kept[:-1])}, and {kept[-1]}"
    return comma_list(kept) if kept else ""


def number(count: int) -> str:
    """The count in words, so that it is not taken for a digit of the code."""
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else f"{count:,}"


def so_many(count: int, noun: str) -> str:
    """The count in words, with its noun: 'no black', 'two blacks'."""
    return f"{number(count)} {plural(noun, count)}"


def ordinal(index: int) -> str:
    """The word for a place that is counted from 0: 'first', 'second', '21st'."""
    if index < len(_ORDINALS):
        return _ORDINALS[index]
    place = index + 1
    ending = "th" if place < 20 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def that_is(count: int, of: int) -> str:
    """The words that introduce `count` of the things, `of` in all, that were just counted."""
    if count < of:
        return "they include"
    return "that is" if of == 1 else "those are"


def leaving_only(count: int) -> str:
    """The ending ', which leaves only two', or nothing if none is left."""
    return f", which leaves only {number(count)}" if count else ""


def times(count: int) -> str:
    """How often: 'once', 'twice', 'three times'."""
    return {1: "once", 2: "twice"}.get(count, f"{number(count)} times")


def is_or_are(count: int) -> str:
    """The verb for so many things."""
    return "is" if count == 1 else "are"


def nth_copy(name: str, index: int) -> str:
    """A copy of a symbol, counted from 0: '7', 'a second 7'."""
    word = ordinal(index)
    return f"{'an' if word.startswith(('e', '11', '18')) else 'a'} {word} {name}" if index else name
