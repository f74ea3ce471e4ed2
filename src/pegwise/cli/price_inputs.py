"""Turns the text of --prices and --against into values."""

import re
from decimal import Decimal
from typing import Any

from pegwise.cli.inputs import is_file, looks_like_a_path
from pegwise.cli.strategy_inputs import strategy_in
from pegwise.cli.terminal.progress import busy
from pegwise.coach.book_moves import book_for
from pegwise.core.errors import OptionError, quoted
from pegwise.core.presets import PRESETS
from pegwise.core.rules import Rules
from pegwise.solving.objectives import STRATEGIES
from pegwise.solving.price_lists import Opponent
from pegwise.solving.solve import solve

_NUMBER = re.compile(r"-?(\d{1,30}(\.\d{0,30})?|\.\d{1,30})([eE][-+]?\d\d?)?")


def prices_in(text: str) -> list[Any]:
    if not (numbers := _numbers_in(text)):
        raise OptionError(
            f"--prices takes a number for each turn, as in 1,4,9,16; not {quoted(text)}."
        )
    return numbers


def opponent_in(text: str, rules: Rules) -> Opponent:
    if numbers := _numbers_in(text):
        return numbers
    if text in STRATEGIES and not is_file(text):
        book = book_for(rules, "average") if text == "optimal" else None
        if book and book.made_by["proven"]:
            return book
        with busy("Building the opponent"):
            return solve(rules, strategy=text)
    if not (text == "-" or text.casefold() in PRESETS or is_file(text) or looks_like_a_path(text)):
        raise OptionError(
            "--against takes a histogram such as 1,6,62,533,694, a strategy file, a preset, or "
            f"one of {', '.join(STRATEGIES)}; not {quoted(text)}."
        )
    return strategy_in(text, rules)


def _numbers_in(text: str) -> list[Any]:
    words = re.split(r"\s*,\s*|\s+", text.strip("[]() ,"))
    if not all(map(_NUMBER.fullmatch, words)):
        return []
    return [int(word) if word.lstrip("-").isdigit() else Decimal(word) for word in words]
