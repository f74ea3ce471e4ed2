"""Errors and warnings as the command line words them."""

from pegwise.core.errors import COMMAND, cause_of


def message_of(error: BaseException, *, with_line: bool = True) -> str:
    return cause_of(error, _as_typed, with_line=with_line)


def _as_typed(option: str, value: object) -> str:
    if value is COMMAND:
        return f"'pegwise {option}'"
    return "--" + option.replace("_", "-") + ("" if value is None else f" {value}")
