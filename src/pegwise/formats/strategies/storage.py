"""Saving and loading strategies in any format."""

import re
import warnings
from dataclasses import replace

from pegwise.audit.verifier import verify
from pegwise.core.arguments import as_count, require_choice
from pegwise.core.cures import Cure
from pegwise.core.errors import (
    Caution,
    FileError,
    OptionError,
    PegwiseError,
    StrategyError,
    located,
)
from pegwise.core.rules import Rules, require_rules, with_limits
from pegwise.formats.files import PathLike, name_of, read_text, write_text
from pegwise.formats.strategies.json_format import read_json
from pegwise.formats.strategies.plain_text import without_wrapping
from pegwise.formats.strategies.table import FORMATS, format_for, format_named, format_of_text
from pegwise.formats.transcripts.earlier_turns import as_transcript
from pegwise.position import Position
from pegwise.records.strategy import (
    MAX_DEPTH,
    Node,
    Strategy,
    height,
    require_strategy,
    too_deep,
    without_limits,
)
from pegwise.records.transcript import Transcript

MAX_STRATEGY_MEGABYTES = 200

_JSON_START = re.compile(r'\s*(\[|\{\s*("[^"\n]*"\s*:|\}))')
# With the symbol ", braces start as JSON does. But no key of JSON is a bare reply.
_BRACES_START = re.compile(r"\s*\{[^{}:]*:\s*\{\s*(\}\s*\}\s*\Z|[\dGY-]+\s*:)", re.IGNORECASE)
_DRAWING_START = re.compile(r"<!doctype html>|digraph \w* ?\{")


def check_format(format: str, rules: Rules) -> None:
    """Fail now if no strategy for these rules can be written in the format."""
    require_choice("The format", format, FORMATS)
    if check := format_named(format).check:
        check(rules)


def format_strategy(strategy: Strategy, format: str, depth: int | None = None) -> str:
    """The text of the strategy in a format. Only dot takes a `depth`."""
    require_strategy(strategy)
    check_format(format, strategy.rules)
    if height(strategy.tree) > MAX_DEPTH:
        raise too_deep()
    if depth is None:
        return format_named(format).write(strategy)
    depth = as_count("The depth", depth)
    if format != "dot":
        raise OptionError("Only the dot format takes a depth: the others hold the whole tree.")
    from pegwise.formats.strategies.dot_format import write_dot

    return write_dot(strategy, depth)


def save_strategy(
    strategy: Strategy, path: PathLike, *, format: str | None = None, depth: int | None = None
) -> None:
    """Write the strategy as "json", "outline", "braces", "knuth", "paths", "csv", "html" or "dot".

    With no `format`, an ending such as .html names it, and else it is "json". The file is replaced
    atomically. `depth` is how many guesses deep a "dot" drawing goes; by default two.
    """
    name_of(path)  # refuses what is no path, and so has no ending
    if format is None:
        format = format_for(path)
    write_text(path, format_strategy(strategy, format, depth))


def load_strategy(
    path: PathLike, rules: Rules | None = None, *, after: Transcript | str | None = None
) -> Strategy:
    """Read a strategy in any format.

    A JSON file carries its rules and the turns before it, and is refused if those given differ
    in more than `max_guesses`. The others need `rules`, and `after` if they start mid-game. What
    looks like a misprint gives a warning.
    """
    if rules is not None:
        require_rules(rules)
    return parse_strategy(read_text(path, MAX_STRATEGY_MEGABYTES), rules, after, name_of(path))


def states_its_rules(text: str) -> bool:
    """Whether the text is in the format that states its rules."""
    text = without_wrapping(text)
    return bool(_JSON_START.match(text)) and not _BRACES_START.match(text)


def contrast_rules(rules: Rules, other: Rules) -> str:
    """Rules in words, so that they differ from the other's even if only the lists' codes do."""
    return "other lists of that size" if str(rules) == str(other) else str(rules)


def parse_strategy(
    text: str, rules: Rules | None, after: Transcript | str | None, name: str
) -> Strategy:
    """The strategy in a text of any format, as for `load_strategy`. Errors start with `name`."""
    strategy, notes = strategy_and_notes(text, rules, after, name)
    for note in notes:
        warnings.warn(note, stacklevel=3)
    return strategy


def strategy_and_notes(
    text: str, rules: Rules | None, after: Transcript | str | None, name: str
) -> tuple[Strategy, list[Caution]]:
    """As `parse_strategy`, but with the warnings returned."""
    try:
        return _parse(text, rules, after)
    except FileError:
        raise
    except PegwiseError as error:
        raise located(error, name) from None


def _parse(
    text: str, rules: Rules | None, after: Transcript | str | None
) -> tuple[Strategy, list[Caution]]:
    """The strategy and its warnings, with errors that do not yet name the file."""
    if not (text := without_wrapping(text)).strip():
        raise StrategyError("It is empty.")
    if _DRAWING_START.match(text):
        raise StrategyError("Pages and drawings do not read back. Use json, outline or braces.")
    if states_its_rules(text):
        strategy = read_json(text)
        if rules is not None:
            if with_limits(strategy.rules, strategy.rules.hard, rules.max_guesses) != rules:
                raise StrategyError(
                    f"It is for {strategy.rules}; not for {contrast_rules(rules, strategy.rules)}."
                )
            strategy = replace(strategy, rules=rules)
        if after is not None and as_transcript(after, strategy.rules).turns != strategy.after:
            raise StrategyError("It starts after other turns than those given.")
        return strategy, []
    if rules is None:
        raise StrategyError(
            "It is not in JSON, so it does not state its rules.",
            Cure("Give them, as with {}.", "game"),
        )
    before = as_transcript(after, rules)
    format = format_of_text(text, rules)
    check_format(format, rules)
    read = format_named(format).read
    assert read  # a format with a test has a reader
    tree, notes = read(text, before)
    return _unversioned_strategy(tree, before), notes


def _unversioned_strategy(tree: Node, before: Transcript) -> Strategy:
    """The strategy of a file that has no version to say whether it counts misses as secrets.

    Playing a miss again tells nothing, so a tree that finds them all was made to count them.
    """
    strategy = Strategy(before.rules, tree, before.turns)
    if Position.of(before).going_on().misses and not before.rules.weights:
        counting = replace(strategy, counts_misses=True)
        with_misses = verify(without_limits(counting))
        if with_misses.valid and with_misses.secrets > verify(strategy).secrets:
            return counting
    return strategy
