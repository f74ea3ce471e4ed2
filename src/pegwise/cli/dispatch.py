"""The `pegwise` command: finds the subcommand and runs it."""

import importlib
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import click

from pegwise.cli.naming import message_of
from pegwise.cli.terminal.output import print_notes
from pegwise.core.errors import Caution, OptionError

COMMANDS = (
    "play",
    "assist",
    "serve",
    "score",
    "check",
    "explain",
    "candidates",
    "puzzle",
    "hint",
    "review",
    "grade",
    "solve",
    "verify",
    "export",
)
"""In the order of --help. Each has a module of its name in commands/."""


class _LazyGroup(click.Group):
    """A group that imports only the command that runs."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"pegwise.cli.commands.{cmd_name}").command
        return command


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="pegwise", message="pegwise %(version)s")
@click.pass_context
def pegwise(context: click.Context) -> None:
    """Mastermind, Bulls and Cows and their variants."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def dispatch(arguments: list[str]) -> int:
    """Run the command that the arguments name, and return its status. Bad usage is an error."""
    try:
        # Not pegwise.main, which would answer a closed pipe with the status that means "no".
        with pegwise.make_context("pegwise", arguments) as context, _warnings_as_notes():
            return int(pegwise.invoke(context) or 0)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "pegwise"
        message = " ".join(error.format_message().split())
        raise OptionError(f"{message}\nSee '{command} --help'.") from None


@contextmanager
def _warnings_as_notes() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: print_notes(
            [message_of(message) if isinstance(message, Caution) else str(message)]
        )
        yield
