"""Arguments that may name a file or standard input. Only the command line takes text for a path."""

import os
import re

from pegwise.cli.streams import STANDARD_INPUT, standard_input
from pegwise.core.cures import Cure

_PATH = re.compile(r"[^\n]*(\.[A-Za-z]{2,5}|[/\\][A-Za-z][\w.-]{2,})|[~.]*/[^\n]*")


def is_stored(source: str) -> bool:
    """Whether it names standard input or something that exists, and so is not the text itself."""
    return source == "-" or os.path.lexists(source)


def is_meant_as_a_path(source: str) -> bool:
    """Whether it is stored, or looks like the path of a file that is missing."""
    return is_stored(source) or (len(source) < 1000 and bool(_PATH.fullmatch(source)))


def read_source(source: str, megabytes: int, *cures: Cure) -> str:
    """The text of the file, or for "-" of standard input. The cures are for a large one."""
    from pegwise.formats.files import read_stream, read_text

    if source == "-":
        return read_stream(standard_input(), STANDARD_INPUT, megabytes, *cures)
    return read_text(source, megabytes, *cures)
