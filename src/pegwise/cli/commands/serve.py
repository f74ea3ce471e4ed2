"""`pegwise serve`: the web app on this machine."""

import sys

import click

from pegwise.cli.options import json_option
from pegwise.cli.statuses import DONE
from pegwise.cli.terminal.output import print_json
from pegwise.core.errors import missing_extra


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help="0 takes any free port. [default: 8642 if it is free]",
)
@json_option
def command(port: int | None, as_json: bool) -> int:
    """Run the web app on this machine, until Ctrl-C."""
    try:
        from pegwise.web.server import listen, serve
    except ModuleNotFoundError:
        raise missing_extra("The web app", "web") from None
    with listen(port) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        if as_json:
            print_json({"address": address})
        else:
            print(f"Pegwise is at {address} (Ctrl-C stops it)")
        sys.stdout.flush()
        serve(listener)
    return DONE
