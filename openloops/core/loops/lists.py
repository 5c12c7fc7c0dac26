"""Which loops a list shows, in what order, and how it counts those that it leaves out."""

from collections.abc import Container, Iterable
from typing import Literal, NamedTuple, TypedDict, cast

from openloops.core.digest.filters import ALL, NO_FILTERS, Filters
from openloops.core.digest.labels import is_of_kind
from openloops.core.digest.rows import public
from openloops.core.ids import OPEN
from openloops.core.loops.evidence import CONTINUED, SETTLED
from openloops.core.loops.index import LoopEntry, SessionEntry
from openloops.core.loops.join import JoinedLoop
from openloops.core.loops.loop import MUST, OPTIONAL, ROUTINE, WEIGHTS
from openloops.core.loops.marks import DONE, SNOOZED
from openloops.core.times import DAY, moment

# After this long, a routine loop has almost always been dealt with or no longer matters.
ROUTINE_LASTS = 7 * DAY

# An open loop that the default list leaves out is counted under one of these, or under `optional`.
OLDER, SCRIPTED, RUNNING, MUTED = "older", "scripted", "running", "muted"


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
    marked_at: str
    by: str  # This is `agent` if an agent made the mark or, with no mark, added the loop.
    reason: str  # Why the agent closed it.
    notes: list[str]
    pull_request: str  # The URL of the one that its session was working on, or "".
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
    muted: int  # Open loops of muted projects.
    settled: int
    continued: int
    done: int
    snoozed: int


class News(TypedDict):
    """What has left the list without the user, since they last looked at it."""

    settled: int
    continued: int
    closed_by_agents: int


_NEWS_OF: dict[str, Literal["settled", "continued", "closed_by_agents"]] = {
    SETTLED: "settled",
    CONTINUED: "continued",
    DONE: "closed_by_agents",
}


def no_news() -> News:
    return News(settled=0, continued=0, closed_by_agents=0)


class Wanted(NamedTuple):
    """What the user asked of a list of loops, beyond the places of its sessions."""

    now: float
    filters: Filters = NO_FILTERS
    state: str | None = None  # None is the default list.
    weights: frozenset[str] | None = None
    scripted: bool = False
    muted: Container[str] = ()  # Projects.
    home_project: str = ""  # Among loops of one weight, this project's come first.
    last_look: float = 0

    def narrows(self) -> bool:
        filters = self.filters
        return bool(self.weights or filters.kinds or filters.confidence or filters.has_times())

    def passes_filters(self, loop: LoopEntry) -> bool:
        filters = self.filters
        if self.weights and loop.weight not in self.weights:
            return False
        if filters.confidence and filters.confidence != loop.described["confidence"]:
            return False
        if filters.kinds and not is_of_kind(loop.described, filters.kinds):
            return False
        return filters.covers(loop.at)

    def heading_of(self, entry: SessionEntry, loop: LoopEntry) -> str:
        """The key of `LoopCounts` under which a loop is counted."""
        if loop.state != OPEN:
            return loop.state
        a_week_ago = self.now - ROUTINE_LASTS
        # The user wants to see a loop that they reopened or added, or whose snooze has just ended.
        if loop.asked_for > a_week_ago:
            return MUST if loop.weight == MUST else ROUTINE
        if entry.standing[RUNNING]:
            return RUNNING
        if entry.place["project"] in self.muted:
            return MUTED
        if entry.standing[SCRIPTED] and not self.scripted:
            return SCRIPTED
        if loop.weight == ROUTINE and 0 < loop.at < a_week_ago and not self.filters.has_times():
            return OLDER
        return loop.weight

    def listed_headings(self) -> Container[str]:
        if self.state == ALL:
            return LoopCounts.__annotations__
        if self.state not in (None, OPEN):
            return (self.state,)
        # Asking for a weight, or for doubt, would otherwise give an empty list.
        if self.state == OPEN or self.weights or self.filters.confidence == "low":
            return (MUST, ROUTINE, OLDER, OPTIONAL)
        return (MUST, ROUTINE)


class ChosenLoops(NamedTuple):
    loops: list[tuple[SessionEntry, LoopEntry]]  # Those to list, in their order.
    counts: LoopCounts
    news: News


def choose(entries: Iterable[SessionEntry], wanted: Wanted) -> ChosenLoops:
    """Rank the loops to list by weight, then this repository, then recency, and count them all."""
    chosen = []
    counts = dict.fromkeys(LoopCounts.__annotations__, 0)
    news = no_news()
    listed, narrows = wanted.listed_headings(), wanted.narrows()
    for entry in entries:
        for loop in entry.loops:
            if narrows and not wanted.passes_filters(loop):
                continue
            heading = wanted.heading_of(entry, loop)
            counts[heading] += 1
            if heading in listed:
                chosen.append((entry, loop))
            if loop.closed_at > wanted.last_look:
                news[_NEWS_OF[loop.state]] += 1

    def rank(pair: tuple[SessionEntry, LoopEntry]) -> tuple[int, bool, float]:
        entry, loop = pair
        is_elsewhere = not wanted.home_project or entry.place["project"] != wanted.home_project
        return WEIGHTS.index(loop.weight), is_elsewhere, -loop.at

    # The sort is stable, so the loops of one reply keep their order.
    return ChosenLoops(sorted(chosen, key=rank), cast(LoopCounts, counts), news)


def in_order(loops: Iterable[JoinedLoop]) -> list[JoinedLoop]:
    """Heaviest and then newest first, for loops that are not chosen from a list."""
    return sorted(loops, key=lambda one: (WEIGHTS.index(one.loop.weight), -moment(one.loop.at)))


def loop_id(joined: JoinedLoop) -> str:
    return f"{joined.session['short_id']}.{joined.loop.number}"


def as_row(joined: JoinedLoop, pull_request: str = "") -> LoopRow:
    session, loop, state, mark, evidence, notes = joined
    if "format" not in session:
        session = public(session)  # The title of a digest of openloops 0.1 is not yet cut.
    if mark and mark.mark == SNOOZED and state != SNOOZED:
        mark = None  # The snooze is over.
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
        confidence="high" if loop.sure else "low",
        mark=mark.mark if mark else "",
        snoozed_until=mark.until if mark and state == SNOOZED else "",
        marked_at=mark.at if mark else "",
        by=mark.by if mark else session.get("added_by", ""),
        reason=mark.reason if mark else "",
        notes=list(notes),
        pull_request=pull_request,
        source=session["source"],
        cwd=session["cwd"],
    )


def branch_of(joined: JoinedLoop) -> str:
    """The branch on which a loop was said, or else the last one of its session."""
    session = joined.session
    last = (session["later_branches"] or session["branches"]).rpartition(", ")[2]
    return joined.loop.branch or last
