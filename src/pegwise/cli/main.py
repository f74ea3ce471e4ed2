"""Turns any end of a command into a message and a status.

It imports only the standard library, so that a broken installation ends here too.
"""

import sys
from collections.abc import Callable

from pegwise.cli.naming import message_of
from pegwise.cli.statuses import CLOSED_PIPE, DONE, ERROR
from pegwise.cli.stops import status_after, stopping_gracefully


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit status."""

    def command() -> int:
        from pegwise.cli.dispatch import dispatch

        return dispatch(arguments)

    def flush() -> int:
        sys.stdout.flush()
        return DONE

    with stopping_gracefully():
        status = _status_of(command)
        # An answer that was not delivered is no answer.
        return _status_of(flush) or status


def _status_of(work: Callable[[], int]) -> int:
    """The status that the work returns, or the one for what it raises, which is reported."""
    try:
        return work()
    except KeyboardInterrupt as stop:
        # A terminal has echoed ^C, with no line end.
        print("\nInterrupted." if sys.stderr.isatty() else "Interrupted.", file=sys.stderr)
        return status_after(stop)
    except BrokenPipeError:
        return CLOSED_PIPE
    except BaseException as error:  # SystemExit too: a library's would have the status of NO
        print(f"Error: {message_of(error)}", file=sys.stderr)
        return ERROR
