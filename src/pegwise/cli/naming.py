"""Errors and warnings as the command line words them."""

from pegwise.core.cures import COMMAND
from pegwise.core.errors import cause_of


def message_of(error: BaseException) -> str:
    return cause_of(error, as_an_option)


def as_an_option(option: str, value: object) -> str:
    if value is COMMAND:
        return f"'pegwise {option}'"
    return "--" + option.replace("_", "-") + ("" if value is None else f" {value}")
