"""What can be wrong with an agent's store, besides what the system reports.

An adapter's `find` adds one to `unreadable`, which costs that store alone. Its `open`, or a reader,
raises one, which costs that session alone. The user is told either way.
"""

from errno import EIO


class StoreFault(OSError):
    cure = ""

    def __init__(self, cause: str, path: str | None = None) -> None:
        """`cause` is shown to the user, so it must not quote a conversation."""
        super().__init__(EIO, cause, path)


class UnknownFormat(StoreFault):
    """The store is in a version of its agent's format that this release does not know."""

    cure = "upgrade openloops, and report this if it goes on"


class DamagedStore(StoreFault):
    cure = "see whether its agent can still open it, or restore it from a backup"


class BusyStore(StoreFault):
    cure = "try again when its agent has finished writing"
