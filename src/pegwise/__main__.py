"""The `pegwise` process."""

import gc
import os
import signal
import sys
from typing import NoReturn


def main() -> NoReturn:
    """Run the command line of this process, and exit with its status."""
    # Imports and trees make many objects and no garbage: collecting less saves a fifth of start-up.
    gc.set_threshold(200_000)
    # Outside `run` there is nothing to save, and Python's own handler would print a traceback.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    from pegwise.cli.main import run
    from pegwise.cli.streams import prepare_streams
    from pegwise.platform.arguments import command_line

    prepare_streams()
    status = run(command_line())
    if "threading" in sys.modules and sys.modules["threading"].active_count() > 1:
        os._exit(status)  # Python would wait for a web request or a cluster that nobody needs now
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()
