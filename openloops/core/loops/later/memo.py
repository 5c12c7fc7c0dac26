"""What the last search of the later sessions found. It holds ids, times and checksums only."""

from typing import NamedTuple

from openloops.core.digest.rows import Row
from openloops.core.text import checksum


class LoopMemo(NamedTuple):
    version: int
    time: float
    witness: str  # The session that bears on it, or "" if none does.
    keys: str  # The keys by which such a session is found, with spaces between.


class SessionMemo(NamedTuple):
    version: int
    loops: dict[str, LoopMemo]  # By number.


Memo = dict[str, SessionMemo]  # By session.


def version_of(row: Row) -> int:
    """Whatever adds to a digest's body also changes a count in its header."""
    return checksum("\n".join(row.values()))
