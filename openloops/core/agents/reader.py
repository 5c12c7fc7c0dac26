"""What the readers of transcripts in JSON lines have in common."""

from collections.abc import Iterable, Iterator
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from openloops.core.times import in_utc
from openloops.core.transcript.events import Damage, Event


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
