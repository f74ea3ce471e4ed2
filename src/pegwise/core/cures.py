"""Advice that goes with an error. It names an option, which each front end words in its own way."""

from collections.abc import Callable, Iterable
from typing import NamedTuple


class Cure(NamedTuple):
    """A sentence on what would help. Its {} stands for an option or a command, by library name."""

    advice: str
    option: str = ""
    value: object = None


Naming = Callable[[str, object], str | None]
"""What a front end's user would type for an option and its value, or None if there is nothing."""

COMMAND = object()  # as a Cure's value: its option is a command


def in_the_library(option: str, value: object) -> str | None:
    """The Naming of the library: a keyword argument or a function."""
    if value is COMMAND:
        return f"{option}()"
    argument = f"{option}={'...' if value is None else repr(value)}"
    if option == "game" and value:
        return f"Rules.preset({value!r})"
    if option == "words":
        return f"Rules.preset(name, {argument})"
    if option in ("pegs", "symbols", "feedback", "secrets", "guesses", "weights", "hard"):
        return f"Rules({argument})"
    return {"game": "rules=...", "each_line": None, "each_file": "each_file=True"}.get(
        option, argument
    )


def worded(cures: Iterable[Cure], naming: Naming) -> str:
    """The cures as sentences, less those whose option the front end lacks."""
    sentences = []
    for cure in cures:
        name = naming(cure.option, cure.value) if cure.option else ""
        if name is not None:
            sentences.append(cure.advice.replace("{}", name))
    return " ".join(sentences)
