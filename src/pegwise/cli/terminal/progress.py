"""A progress bar on standard error, when that is a terminal."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pegwise.solving.solution import Progress

Update = Callable[[float | None, str], None]
"""Takes the share that is done, if that is known, and a text."""

_SECONDS_PER_FRAME = 0.08
_SLOW_SECONDS = 1.5


@contextmanager
def progress_bar(after: float = 0) -> Iterator[Update | None]:
    """Yield an Update, which draws after so many seconds; or None, with no terminal to draw on."""
    if not sys.stderr.isatty():
        yield None
        return
    with ExitStack() as stack:
        draw: Update | None = None
        due = time.monotonic() + after

        def update(fraction: float | None, text: str) -> None:
            nonlocal draw, due
            if time.monotonic() >= due:
                draw = draw or stack.enter_context(_rich_bar())
                draw(fraction, text)
                due = time.monotonic() + _SECONDS_PER_FRAME

        yield update


@contextmanager
def search_bar(text: str, after: float) -> Iterator["Callable[[Progress], None] | None"]:
    """The same bar with a fixed text, as the `progress` argument of a search."""
    with progress_bar(after) as update:
        yield (lambda now: update(now.fraction, text)) if update else None


@contextmanager
def busy(text: str, fraction: Callable[[], float | None] = lambda: None) -> Iterator[None]:
    """Show a bar with a clock if the work turns out to be slow. It needs no calls to stay alive."""
    over = threading.Event()

    def animate() -> None:
        with progress_bar(after=_SLOW_SECONDS) as update:
            while update and not over.wait(_SECONDS_PER_FRAME):
                update(fraction(), text)

    thread = threading.Thread(target=animate, daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


@contextmanager
def _rich_bar() -> Iterator[Update]:
    """Draw a bar until the context ends, and then erase it."""
    from rich import console, progress

    with progress.Progress(
        progress.BarColumn(bar_width=18),
        progress.TaskProgressColumn("[progress.percentage]{task.percentage:>5.1f}%"),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=console.Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=None)

        def draw(fraction: float | None, text: str) -> None:
            total = None if fraction is None else 1
            bar.update(task, total=total, completed=fraction, description=text, refresh=True)

        yield draw
