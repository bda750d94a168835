"""A progress bar for a terminal, and nothing anywhere else."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(total: float | None, done: float = 0) -> Iterator[Callable[[float, str], None]]:
    """Yields what to call with how much is done, and a note. The bar is wiped when the work ends.

    With no total, the bar only shows that work goes on.
    """
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda done, note: None
        return
    from rich import progress as bars
    from rich.console import Console

    time_left = "-", bars.TimeRemainingColumn(), "left"
    with bars.Progress(
        bars.BarColumn(),
        bars.TextColumn("{task.description}", markup=False),
        *(time_left if total else ()),
        console=Console(stderr=True),
        refresh_per_second=4,
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", completed=int(done), total=total)
        yield lambda done, note: bar.update(task, completed=done, description=note)
