"""`pegwise export`: a strategy in another format."""

import sys

import click

from pegwise.audit.verifier import verify
from pegwise.cli.options import json_option
from pegwise.cli.outputs import check_outputs
from pegwise.cli.statuses import DONE, NO
from pegwise.cli.strategy_inputs import StoredOptions, is_shipped, stored_options, strategy_from
from pegwise.cli.terminal.output import print_json, warn
from pegwise.formats.files import write_text
from pegwise.formats.strategies.storage import format_strategy
from pegwise.formats.strategies.table import FORMATS, format_for, format_named
from pegwise.records.strategy import without_limits


@click.command("export")
@click.argument("strategy")
@click.option(
    "--format", type=click.Choice(FORMATS), help="[default: by the output's ending, or json]"
)
@click.option("--output", "-o", metavar="FILE", help="Write here, not to standard output.")
@click.option(
    "--depth", type=click.IntRange(1), metavar="N", help="Guesses to draw in dot. [default: 2]"
)
@stored_options
@json_option
def command(
    strategy: str,
    format: str | None,
    output: str | None,
    depth: int | None,
    stored: StoredOptions,
    as_json: bool,
) -> int:
    """Write a strategy in another format.

    STRATEGY is a file, - for standard input, or a preset's name for its shipped strategy. A file
    may be in json, outline, braces, knuth, paths or csv. All but json need the rules as options.
    """
    format = format or format_for(output)
    if format_named(format).is_drawing and not is_shipped(strategy):
        check_outputs(("the strategy, with a drawing that does not read back", strategy))
    else:
        check_outputs()
    loaded = strategy_from(strategy, stored)
    text = format_strategy(loaded, format, depth)
    if output is not None:
        write_text(output, text)
        if as_json:
            print_json({"rules": loaded.rules, "format": format, "output": output})
    elif as_json and format != "json":
        print_json({"rules": loaded.rules, "format": format, "text": text})
    else:
        sys.stdout.buffer.write(text.encode())
    rules, shows_totals = loaded.rules, format_named(format).shows_totals
    if not (shows_totals or rules.hard or rules.max_guesses) or (replayed := verify(loaded)).valid:
        return DONE
    if shows_totals and not (unlimited := verify(without_limits(loaded))).valid:
        warn(f"The strategy is broken, so its totals leave secrets out: {unlimited.reason}.")
    else:
        warn(f"The strategy is not valid under these rules: {replayed.reason}.")
    # The other formats are also the way to mend a tree, so writing one is no failure.
    return NO if format == "html" else DONE
