"""Saving and loading strategies in any format."""

import re
import warnings
from collections.abc import Callable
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
from pegwise.core.rules import Rules, require_rules
from pegwise.formats.files import PathLike, name_of, read_text, write_text
from pegwise.formats.strategies import FORMATS, format_for
from pegwise.formats.strategies.braces import check_braces, read_braces, write_braces
from pegwise.formats.strategies.dot import write_dot
from pegwise.formats.strategies.json_format import read_json, write_json
from pegwise.formats.strategies.knuth import check_knuth, read_knuth, write_knuth
from pegwise.formats.strategies.knuth_text import is_knuth
from pegwise.formats.strategies.outline import (
    is_outline,
    looks_like_an_outline,
    read_outline,
    write_outline,
)
from pegwise.formats.strategies.page import write_page
from pegwise.formats.strategies.paths import (
    check_paths,
    is_paths,
    read_paths,
    without_separators,
    write_paths,
)
from pegwise.formats.strategies.plain_text import (
    has_symbol_with,
    unwrapped,
    without_comments,
    without_signs,
)
from pegwise.formats.strategies.secret_lines import is_csv, read_csv, write_csv
from pegwise.formats.transcripts.earlier_turns import as_transcript
from pegwise.position import Position
from pegwise.records.strategy import MAX_DEPTH, Node, Strategy, height, require_strategy, too_deep
from pegwise.records.transcript import Transcript

MAX_MEGABYTES = 200

_WRITERS: dict[str, Callable[[Strategy], str]] = {
    "json": write_json,
    "outline": write_outline,
    "braces": write_braces,
    "knuth": write_knuth,
    "paths": write_paths,
    "csv": write_csv,
    "dot": write_dot,
    "html": write_page,
}
_CHECKS = {"braces": check_braces, "knuth": check_knuth, "paths": check_paths}

_JSON_START = re.compile(r'\s*(\[|\{\s*("[^"\n]*"\s*:|\}))')
# With the symbol ", braces start as JSON does. But no key of JSON is a bare reply.
_BRACES_START = re.compile(r"\s*\{[^{}:]*:\s*\{\s*(\}\s*\}\s*\Z|[\dGY-]+\s*:)", re.IGNORECASE)
_DRAWING_START = re.compile(r"<!doctype html>|digraph \w* ?\{")


def check_format(format: str, rules: Rules) -> None:
    """Fail now if no strategy for these rules can be written in the format."""
    require_choice("The format", format, FORMATS)
    if format in _CHECKS:
        _CHECKS[format](rules)


def format_strategy(strategy: Strategy, format: str, depth: int | None = None) -> str:
    require_strategy(strategy)
    check_format(format, strategy.rules)
    if height(strategy.tree) > MAX_DEPTH:
        raise too_deep()
    if depth is None:
        return _WRITERS[format](strategy)
    depth = as_count("The depth", depth)
    if format != "dot":
        raise OptionError("Only the dot format takes a depth: the others hold the whole tree.")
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

    A JSON file carries its rules and the turns before it, and is refused if those given differ.
    The others need `rules`, and `after` if they start mid-game. What looks like a misprint gives
    a warning.
    """
    if rules is not None:
        require_rules(rules)
    return parse_strategy(read_text(path, MAX_MEGABYTES), rules, after, name_of(path))


def own_rules(text: str) -> bool:
    """Whether the text is in the format that states its rules."""
    text = unwrapped(text)
    return bool(_JSON_START.match(text)) and not _BRACES_START.match(text)


def unlike(rules: Rules, other: Rules) -> str:
    """Rules in words, so that they differ from the other's even if only the lists' codes do."""
    return "other lists of that size" if str(rules) == str(other) else str(rules)


def parse_strategy(
    text: str, rules: Rules | None, after: Transcript | str | None, name: str
) -> Strategy:
    strategy, notes = noted_strategy(text, rules, after, name)
    for note in notes:
        warnings.warn(note, stacklevel=3)
    return strategy


def noted_strategy(
    text: str, rules: Rules | None, after: Transcript | str | None, name: str
) -> tuple[Strategy, list[Caution]]:
    """With notes on what the text claims and the rules belie."""
    try:
        return _parse(text, rules, after)
    except FileError:
        raise
    except PegwiseError as error:
        raise located(error, name) from None


def _parse(
    text: str, rules: Rules | None, after: Transcript | str | None
) -> tuple[Strategy, list[Caution]]:
    if not (text := unwrapped(text)).strip():
        raise StrategyError("It is empty.")
    if _DRAWING_START.match(text):
        raise StrategyError("Pages and drawings do not read back. Use json, outline or braces.")
    if own_rules(text):
        strategy = read_json(text)
        if rules not in (None, strategy.rules):
            raise StrategyError(
                f"It is for {strategy.rules}; not for {unlike(rules, strategy.rules)}."
            )
        if after is not None and as_transcript(after, strategy.rules).turns != strategy.after:
            raise StrategyError("It starts after other turns than those given.")
        return strategy, []
    if rules is None:
        raise StrategyError(
            "It is not in JSON, so it does not state its rules.",
            Cure("Give them, as with {}.", "game"),
        )
    before = as_transcript(after, rules)
    tree, notes = _read_tree(text, before)
    return _on_its_own_terms(tree, before), notes


def _read_tree(text: str, before: Transcript) -> tuple[Node, list[Caution]]:
    """The tree in a format that states no rules, and its warnings."""
    rules = before.rules
    if is_csv(text, rules):
        return read_csv(text, before)
    # A spreadsheet puts quotes around some cells, and separators between them and after them.
    unquoted = without_signs(text, '"', rules)
    bare = without_comments(unquoted)
    if is_knuth(bare) and not has_symbol_with("(", rules):
        return read_knuth(bare, before)
    if bare.lstrip().startswith("{"):
        return read_braces(unquoted if has_symbol_with("#", rules) else bare, rules), []
    if is_paths(paths := without_separators(bare, rules)) and not is_outline(paths):
        return read_paths(paths, before)
    words = without_signs(unquoted, ",;", rules)
    if looks_like_an_outline(without_comments(words)):
        return read_outline(words, rules, len(before.turns) + 1), []
    return read_csv(text, before)


def _on_its_own_terms(tree: Node, before: Transcript) -> Strategy:
    """The strategy of a file that has no version to say whether it counts misses as secrets.

    Playing a miss again tells nothing, so a tree that finds them all was made to count them.
    """
    strategy = Strategy(before.rules, tree, before.turns)
    if Position.of(before).going_on().misses:
        counting = replace(strategy, counts_misses=True)
        with_misses = verify(counting)
        if with_misses.valid and with_misses.secrets > verify(strategy).secrets:
            return counting
    return strategy
