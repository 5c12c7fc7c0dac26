"""One writer at a time. The system drops a lock when its holder dies, so none goes stale."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from openloops.adapters.files import make_private_dir
from openloops.core.errors import Failure

PATIENCE = 300  # seconds; a first sync of tens of gigabytes is over by then


class Busy(Failure):
    pass


@contextmanager
def locked(path: Path, *, wait: float = PATIENCE) -> Iterator[None]:
    from filelock import FileLock, Timeout

    with ExitStack() as stack:
        # Where no lock can be made, the work goes on: every write is atomic in any case.
        with suppress(OSError, NotImplementedError):
            make_private_dir(path.parent)
            try:
                stack.enter_context(FileLock(path, timeout=wait, mode=0o600))
            except Timeout:
                raise Busy(f"another ol is still holding {path}; try again when it ends") from None
        yield
