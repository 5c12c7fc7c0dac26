"""Which loops a list shows, in what order, and how it counts those that it leaves out."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, TypedDict

from openloops.core.digest.filters import ALL
from openloops.core.digest.labels import is_of_kind
from openloops.core.digest.rows import public
from openloops.core.ids import OPEN
from openloops.core.loops.evidence import CONTINUED, SETTLED
from openloops.core.loops.join import JoinedLoop
from openloops.core.loops.loop import MUST, OPTIONAL, ROUTINE, WEIGHTS
from openloops.core.loops.marks import DONE, REOPENED, SNOOZED
from openloops.core.times import DAY, moment

# After this long, a routine loop has almost always been dealt with or no longer matters.
ROUTINE_LASTS = 7 * DAY

# An open loop that the default list leaves out is counted under one of these, or under `optional`.
OLDER, SCRIPTED, RUNNING = "older", "scripted", "running"


class LoopRow(TypedDict):
    id: str
    session: str
    project: str
    branch: str
    title: str
    agent: str
    at: str
    text: str
    kind: str
    weight: str
    state: str
    evidence: str
    seen_at: str  # When the evidence was seen.
    rule: str
    topic: str
    confidence: str
    mark: str
    snoozed_until: str
    source: str
    cwd: str


class LoopCounts(TypedDict):
    """Every loop that passes the filters is in exactly one of these. The first two are listed."""

    must: int
    routine: int
    older: int  # Open routine loops from before the last week.
    optional: int
    scripted: int  # Open loops of sessions that only a script prompted.
    running: int  # Loops of sessions that are in the middle of a turn right now.
    settled: int
    continued: int
    done: int
    snoozed: int


class Wanted(NamedTuple):
    """What the user asked of a list of loops, beyond the filters that choose its sessions."""

    now: float
    state: str | None = None  # None is the default list.
    weights: frozenset[str] | None = None
    kinds: frozenset[str] | None = None
    confidence: str | None = None
    since: float | None = None
    scripted: bool = False

    def passes_filters(self, joined: JoinedLoop) -> bool:
        loop = joined.loop
        if self.weights and loop.weight not in self.weights:
            return False
        if self.since is not None and moment(loop.at) < self.since:
            return False
        if self.confidence and self.confidence != _confidence(joined):
            return False
        described = {"kind": loop.kind, "rule": loop.rule, "confidence": _confidence(joined)}
        return not self.kinds or is_of_kind(described, self.kinds)

    def heading_of(self, joined: JoinedLoop) -> str:
        """The key of `LoopCounts` under which a loop is counted."""
        if joined.state != OPEN:
            return joined.state
        weight = joined.loop.weight
        if self._was_asked_for(joined):
            return MUST if weight == MUST else ROUTINE
        if joined.session.get(RUNNING):
            return RUNNING
        if joined.session[SCRIPTED] and not self.scripted:
            return SCRIPTED
        said = moment(joined.loop.at)
        if weight == ROUTINE and self.since is None and 0 < said < self.now - ROUTINE_LASTS:
            return OLDER
        return weight

    def _was_asked_for(self, joined: JoinedLoop) -> bool:
        """The user wants to see a loop that they reopened, or whose snooze has just ended."""
        if joined.mark is None:
            return False
        return joined.mark.mark == REOPENED or moment(joined.mark.until) > self.now - ROUTINE_LASTS

    def lists(self, heading: str) -> bool:
        if self.state == ALL:
            return True
        if self.state not in (None, OPEN):
            return heading == self.state
        # Asking for a weight, or for doubt, would otherwise give an empty list.
        if self.state == OPEN or self.weights or self.confidence == "low":
            return heading in (MUST, ROUTINE, OLDER, OPTIONAL)
        return heading in (MUST, ROUTINE)


def choose(loops: Iterable[JoinedLoop], wanted: Wanted) -> tuple[list[JoinedLoop], LoopCounts]:
    """The loops to list, heaviest and then newest first, and the counts of all that passed."""
    chosen = []
    headings: Counter[str] = Counter()
    for joined in filter(wanted.passes_filters, loops):
        heading = wanted.heading_of(joined)
        headings[heading] += 1
        if wanted.lists(heading):
            chosen.append(joined)
    counts = LoopCounts(
        must=headings[MUST],
        routine=headings[ROUTINE],
        older=headings[OLDER],
        optional=headings[OPTIONAL],
        scripted=headings[SCRIPTED],
        running=headings[RUNNING],
        settled=headings[SETTLED],
        continued=headings[CONTINUED],
        done=headings[DONE],
        snoozed=headings[SNOOZED],
    )
    return in_order(chosen), counts


def in_order(loops: Iterable[JoinedLoop]) -> list[JoinedLoop]:
    """The sort is stable, so the loops of one reply keep their order."""
    return sorted(loops, key=lambda one: (WEIGHTS.index(one.loop.weight), -moment(one.loop.at)))


def loop_id(joined: JoinedLoop) -> str:
    return f"{joined.session['short_id']}.{joined.loop.number}"


def as_row(joined: JoinedLoop) -> LoopRow:
    session, loop, state, mark, evidence = joined
    if "format" not in session:
        session = public(session)  # The title of a digest of openloops 0.1 is not yet cut.
    snooze_is_over = mark is not None and mark.mark == SNOOZED and state != SNOOZED
    return LoopRow(
        id=loop_id(joined),
        session=session["session"],
        project=session["project"],
        branch=branch_of(joined),
        title=session["title"],
        agent=session["agent"],
        at=loop.at,
        text=loop.text,
        kind=loop.kind,
        weight=loop.weight,
        state=state,
        evidence=evidence.sentence if evidence else "",
        seen_at=evidence.seen_at if evidence else "",
        rule=loop.rule,
        topic=loop.topic,
        confidence=_confidence(joined),
        mark=mark.mark if mark and not snooze_is_over else "",
        snoozed_until=mark.until if mark and state == SNOOZED else "",
        source=session["source"],
        cwd=session["cwd"],
    )


def _confidence(joined: JoinedLoop) -> str:
    return "high" if joined.loop.sure else "low"


def branch_of(joined: JoinedLoop) -> str:
    """The branch on which a loop was said, or else the last one of its session."""
    session = joined.session
    last = (session["later_branches"] or session["branches"]).rpartition(", ")[2]
    return joined.loop.branch or last
