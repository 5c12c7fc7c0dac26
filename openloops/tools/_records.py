"""The marks and the evidence, which every list joins with what the digests say."""

from collections.abc import Iterable
from time import time
from typing import NamedTuple

from openloops.adapters import evidence, marks
from openloops.adapters.github.last_check import checked_at
from openloops.adapters.older_weights import OlderWeights
from openloops.core.digest.rows import Row
from openloops.core.errors import Problem
from openloops.core.loops.join import Join, JoinedLoop
from openloops.core.loops.marks import Marks


class Records(NamedTuple):
    join: Join
    weights: OlderWeights
    errors: list[Problem]  # With any, a loop may be in the wrong state.
    checked_at: str = ""  # When GitHub was last checked.

    def loops_of(self, rows: Iterable[Row]) -> list[JoinedLoop]:
        """Every loop of some sessions, in whatever state."""
        loops = [joined for row in rows for joined in self.join.loops_of(row)]
        self.weights.save()
        return loops


def load_records() -> Records:
    marked, seen, weights = marks.load(), evidence.load(), OlderWeights()
    join = Join(marked.marks, seen.by_session, weights.weigh, time())
    return Records(join, weights, marked.errors + seen.errors, checked_at())


def no_records(now: float) -> Records:
    """For the demo, which reads nothing of the user's."""
    weights = OlderWeights()
    return Records(Join(Marks(), {}, weights.weigh, now), weights, [])
