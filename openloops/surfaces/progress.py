"""A progress bar on stderr, for the syncs that last long enough to want one."""

from collections.abc import Callable
from contextlib import ExitStack
from time import monotonic
from typing import Any

QUIET_FOR = 0.4  # A sync that ends within this many seconds shows no bar.


def with_progress_bar(operation: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    started = monotonic()
    bar: Any = None

    def progress(done: int, total: int) -> None:
        nonlocal bar
        if bar is None and monotonic() - started > QUIET_FOR and done < total:
            from rich.console import Console
            from rich.progress import Progress

            bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
            bar.add_task("Reading transcripts", total=total, completed=done)
        if bar is not None:
            bar.update(bar.task_ids[0], completed=done)

    with ExitStack() as stack:
        return operation(*arguments, **options, progress=progress)
