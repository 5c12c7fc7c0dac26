"""The marks and the evidence, which every list joins with what the digests say."""

from collections.abc import Iterable, Mapping, Sequence
from time import time
from typing import NamedTuple

from openloops.adapters import evidence, marks
from openloops.adapters.files import cure_for, explain
from openloops.adapters.github.last_check import checked_at
from openloops.adapters.older_weights import OlderWeights
from openloops.adapters.recheck_cache import records_signature
from openloops.adapters.store import FolderStore
from openloops.core.digest.rows import Row, row_of
from openloops.core.digest.stored_text import is_as_written
from openloops.core.errors import Problem, problem
from openloops.core.ids import EARLIER
from openloops.core.loops.join import Join, JoinedLoop
from openloops.core.loops.loop import Loop
from openloops.core.loops.marks import Marks
from openloops.core.loops.stored import FIELD, from_field
from openloops.core.text import checksum
from openloops.tools._outgoing import scrubbed


class Records(NamedTuple):
    join: Join
    weights: OlderWeights
    errors: list[Problem]  # With any, a loop may be in the wrong state.
    checked_at: str = ""  # When GitHub was last checked.
    lines: Sequence[Mapping[str, list[str]]] = ()  # The marks and evidence as stored, by session.
    signature: str = ""  # This changes with any of the records.

    def loops_of(self, rows: Iterable[Row]) -> list[JoinedLoop]:
        """Every loop of some sessions, in whatever state."""
        loops = [joined for row in rows for joined in self.join.loops_of(row)]
        self.weights.save()
        return loops

    def version_of(self, session: str) -> int:
        """A number that changes with a session's marks, its evidence and its set-aside loops."""
        stored = [one[session] for one in (*self.lines, self.join.set_aside) if session in one]
        return checksum(ascii(stored)) if stored else 0


def load_records() -> Records:
    # It is taken first, so that a mark made meanwhile counts as a change.
    signature = records_signature()
    marked, seen, weights = marks.load(), evidence.load(), OlderWeights()
    set_aside, unread = _set_aside_loops()
    join = Join(marked.marks, seen.by_session, weights.weigh, time(), set_aside, marked.annotations)
    lines = (marked.marks.by_session.lines, seen.by_session.lines)
    errors = marked.errors + seen.errors + unread
    signature += f" {checksum(ascii(set_aside))}"
    return Records(join, weights, errors, checked_at(), lines, signature)


def _set_aside_loops() -> tuple[dict[str, list[Loop]], list[Problem]]:
    """The loops of set-aside digests by session, and a problem for each that is unreadable."""
    store = FolderStore()
    by_session: dict[str, list[Loop]] = {}
    for key, data in store.read_many(sorted(store.set_aside_keys())).items():
        row = row_of(key, data)
        loops = from_field(row.get(FIELD, ""))
        if not is_as_written(row):
            loops = [loop._replace(text=scrubbed(loop.text)) for loop in loops]
        by_session.setdefault(row["session"], []).extend(loops)
    # Trouble with the rest of the store is reported by whatever reads the digests.
    errors = [
        problem("loops of a set-aside digest may be missing", explain(error), cure_for(error))
        for place, error in store.unreadable.items()
        if place.split("/")[1:2] == [EARLIER]
    ]
    return by_session, errors


def no_records(now: float) -> Records:
    """For the demo, which reads nothing of the user's."""
    weights = OlderWeights()
    return Records(Join(Marks(), {}, weights.weigh, now), weights, [])
