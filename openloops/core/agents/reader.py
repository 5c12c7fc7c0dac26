"""What the readers of transcripts in JSON lines have in common."""

from collections.abc import Iterable, Iterator
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from openloops.core.times import in_utc, stamp
from openloops.core.transcript.events import Damage, Event

_YEAR_3000 = 32503680000000  # In milliseconds. No real time is later.


class Stamped(Protocol):
    @property
    def timestamp(self) -> Any: ...


R = TypeVar("R", bound=Stamped)


class RecordReader(Struct):
    """After `scrub_state` a reader can be stored, to go on from there when the file has grown."""

    latest: str = ""  # The largest timestamp of any record.

    def timed(self, records: Iterable[R | None], events: list[Event]) -> Iterator[tuple[str, R]]:
        """Each record with its time in UTC. An unreadable one adds `Damage` to `events` instead."""
        for record in records:
            if record is None:
                events.append(Damage(""))
                continue
            at = in_utc(record.timestamp) if type(record.timestamp) is str else ""
            if at > self.latest:
                self.latest = at
            yield at, record


def from_milliseconds(recorded: object) -> str:
    """A time since the epoch in the form that events have, or "" if it is none."""
    if isinstance(recorded, int | float) and 0 < recorded < _YEAR_3000:
        return stamp(recorded / 1000)
    return ""
