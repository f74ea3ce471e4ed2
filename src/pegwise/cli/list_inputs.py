"""Turns an argument into a list of codes."""

import re
from dataclasses import replace
from functools import cache

import click

from pegwise.cli.sources import is_meant_as_a_path, read_source
from pegwise.core.errors import OptionError
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Role
from pegwise.core.word_lists import WordList
from pegwise.formats.files import name_of
from pegwise.formats.word_lists.reader import MAX_LIST_MEGABYTES, parse_word_list

_OTHER_INPUTS = "transcript", "after", "against", "strategy", "logs"


def with_lists(
    given: RuleChoices,
    secrets: str | None,
    guesses: str | None,
    words: str | None,
    weights: str | None,
) -> RuleChoices:
    """The choices with the lists that the four options name."""
    read = cache(_text_and_name)
    weighted = None
    if weights is not None:
        from pegwise.formats.word_lists.weights import parse_weights

        weighted = parse_weights(*read(weights), given)

    def list_in(source: str | None, role: Role | None) -> WordList | None:
        if source is None:
            return None
        return weighted if source == weights else parse_word_list(*read(source), given, role)

    both = list_in(words, None)
    return replace(
        given,
        secrets=both or list_in(secrets, "secret"),
        guesses=both or list_in(guesses, "guess"),
        weights=weighted,
    )


def _text_and_name(source: str) -> tuple[str, str]:
    """The list's text and its name: standard input, a file, or the argument itself."""
    if source == "-":
        _require_standard_input_free()
    # A single word is far more likely to be a file's name, mistyped.
    elif re.search(r"[\s,;]", source.strip()) and not is_meant_as_a_path(source):
        return source, "the list"
    text = read_source(source, MAX_LIST_MEGABYTES)
    return text, "standard input" if source == "-" else name_of(source)


def _require_standard_input_free() -> None:
    context = click.get_current_context()
    others = [context.params.get(name) for name in _OTHER_INPUTS]
    if any(other == "-" or (isinstance(other, tuple) and "-" in other) for other in others):
        raise OptionError("Standard input can hold the list or another input, but not both.")
    if context.info_name in ("play", "assist"):
        raise OptionError("A game reads your moves from standard input. Give the list as a file.")
