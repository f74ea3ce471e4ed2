"""Lists, numbers and verbs for sentences."""

from collections.abc import Iterable, Sequence

from pegwise.core.grammar import comma_list, counted

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905


def turns_named(numbers: Sequence[int], noun: str = "turn") -> str:
    """'turn 2', 'turns 1 and 2', 'turns 1, 2 and 4'."""
    return f"{noun}{'s' * (len(numbers) > 1)} {comma_list(map(str, numbers))}"


def clauses(items: Iterable[str]) -> str:
    """A comma keeps clauses apart that hold lists themselves."""
    kept = list(filter(None, items))
    if len(kept) > 1 and any(word in item for item in kept for word in (" and ", " or ", " but ")):
        return f"{', '.join(kept[:-1])}, and {kept[-1]}"
    return comma_list(kept) if kept else ""


def number(count: int) -> str:
    """In words, so that it is not taken for a digit of the code."""
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else f"{count:,}"


def so_many(count: int, noun: str) -> str:
    return f"{number(count)} {counted(count or 1, noun).partition(' ')[2]}"


def ordinal(index: int) -> str:
    if index < len(_ORDINALS):
        return _ORDINALS[index]
    place = index + 1
    return f"{place}{'th' if place < 20 else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"


def which(count: int, of: int) -> str:
    """Introduces so many of the things that were just counted."""
    return "they include" if count < of else "that is" if of == 1 else "those are"


def only(count: int) -> str:
    return f", which leaves only {number(count)}" if count else ""


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{number(count)} times")


def verb(count: int) -> str:
    return "is" if count == 1 else "are"


def another(name: str, index: int) -> str:
    """'7', 'a second 7'."""
    word = ordinal(index)
    return f"{'an' if word.startswith(('e', '11', '18')) else 'a'} {word} {name}" if index else name
