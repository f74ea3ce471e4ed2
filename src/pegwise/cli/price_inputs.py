"""Turns the text of --prices and --against into values."""

import re
from decimal import Decimal
from typing import Any

from pegwise.cli.sources import is_meant_as_a_path, is_stored
from pegwise.cli.strategy_inputs import StoredOptions, strategy_from
from pegwise.cli.terminal.progress import busy
from pegwise.coach.book_moves import book_for
from pegwise.core.arguments import as_seconds
from pegwise.core.cures import Cure
from pegwise.core.errors import OptionError
from pegwise.core.presets import PRESETS
from pegwise.core.quoting import quoted
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules
from pegwise.records.transcript import Transcript
from pegwise.solving.objectives import STRATEGIES
from pegwise.solving.opponents import Opponent
from pegwise.solving.solve import solve

_NUMBER = re.compile(r"-?(\d{1,30}(\.\d{0,30})?|\.\d{1,30})([eE][-+]?\d\d?)?")


def prices_in(text: str) -> list[Any]:
    """The numbers of --prices, exactly as they are written."""
    if not (numbers := _numbers_in(text)):
        raise OptionError(
            f"--prices takes a number for each turn, as in 1,4,9,16; not {quoted(text)}."
        )
    return numbers


def opponent_in(
    text: str,
    rules: Rules,
    time_limit: float | None,
    threads: int | None = None,
    memory: str | None = None,
) -> tuple[Opponent, float | None]:
    """The opponent of --against, and the time that is left. Proving one may take half of it."""
    if text not in STRATEGIES or is_stored(text):
        return _given_opponent(text, rules), time_limit
    limit = None if time_limit is None else as_seconds(time_limit)
    is_optimal = text == "optimal"
    if is_optimal and (book := book_for(rules, "average")):
        return book, limit
    share = limit / 2 if limit and is_optimal else None
    with busy("Building the opponent"):
        built = solve(rules, strategy=text, time_limit=share, threads=threads, memory=memory)
    if is_optimal and not built.proven:
        cure = Cure("Give {} a file that solve saved, or a strategy such as larmouth.", "against")
        raise OptionError("No optimal opponent was proved in the time.", cure)
    return built, max(limit - built.seconds, limit / 2) if limit else limit


def _given_opponent(text: str, rules: Rules) -> Opponent:
    """An opponent that need not be built: a histogram, a file or a preset."""
    if numbers := _numbers_in(text):
        return numbers
    if not (text.casefold() in PRESETS or is_meant_as_a_path(text)):
        raise OptionError(
            "--against takes a histogram such as 1,6,62,533,694, a strategy file, a preset, or "
            f"one of {', '.join(STRATEGIES)}; not {quoted(text)}."
        )
    return strategy_from(text, StoredOptions(RuleChoices()), usual=Transcript(rules))


def _numbers_in(text: str) -> list[Any]:
    """The numbers in a text such as 1,4,9. None at all if it holds anything else."""
    words = re.split(r"\s*,\s*|\s+", text.strip("[]() ,"))
    if not all(map(_NUMBER.fullmatch, words)):
        return []
    return [int(word) if word.lstrip("-").isdigit() else Decimal(word) for word in words]
