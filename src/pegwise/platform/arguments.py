"""What a Unix shell does to a command line, and the shells of Windows leave to the program."""

import glob
import re
import sys

# The arguments are joined by NUL, which none of them can hold.
_IN_SINGLE_QUOTES = re.compile(r"(?<![^\0])(--[\w-]+=)?'([^']*)'(?![^\0])")


def command_line() -> list[str]:
    """The process's arguments. cmd.exe passes single quotes on, and they would pass for pegs."""
    if sys.platform != "win32" or len(sys.argv) == 1:
        return sys.argv[1:]

    def unquoted(found: re.Match[str]) -> str:
        return (found[1] or "") + found[2].replace("\0", " ")

    return _IN_SINGLE_QUOTES.sub(unquoted, "\0".join(sys.argv[1:])).split("\0")


def files_meant_by(argument: str) -> list[str]:
    """The files that an argument names, which may be none if it has * or ? in it."""
    if sys.platform != "win32" or not {"*", "?"} & set(argument):
        return [argument]
    return sorted(glob.glob(argument.replace("[", "[[]")))  # noqa: PTH207
