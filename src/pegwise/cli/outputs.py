"""The one check of the files that a command is to write."""

from collections.abc import Iterator
from contextlib import suppress

import click

from pegwise.cli.sources import is_stored
from pegwise.cli.streams import standard_input
from pegwise.core.errors import FileError
from pegwise.formats.files import check_distinct, check_writable

_OUTPUTS = "checkpoint", "certificate", "output", "key"
_INPUTS = "secrets", "guesses", "words", "weights", "after", "against", "start"


def check_outputs(*arguments: tuple[str, str]) -> None:
    """Fail before any work if an output cannot be written, or would overwrite another file in use.

    It finds the running command's options itself. `arguments` are the other inputs, each as what
    a message calls it, and its path.
    """
    options = click.get_current_context().params
    sources = [(f"the file of --{name}", options.get(name)) for name in _INPUTS]
    outputs = {f"--{name}": options.get(name) for name in _OUTPUTS}
    if options.get("checkpoint"):
        outputs["The checkpoint's journal"] = f"{options['checkpoint']}-journal"  # SQLite's
    check_distinct(outputs, _files_among([*sources, *arguments]))
    for name in ("output", "key"):  # the library checks the others
        if options.get(name) is not None:
            check_writable(options[name])


def _files_among(sources: list[tuple[str, str | None]]) -> Iterator[tuple[str, str | int]]:
    """The sources that are files or standard input, and not the text itself."""
    for name, source in sources:
        if source == "-":
            with suppress(FileError, OSError):  # its reader says so
                yield f"{name}, on standard input", standard_input().fileno()
        elif source and is_stored(source):
            yield name, source
