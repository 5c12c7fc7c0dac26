"""`ol log`: what was done, by day and project. It does not sync."""

from collections import Counter
from datetime import date, datetime
from typing import TYPE_CHECKING, Annotated, TypedDict

from openloops.adapters.store import Digests, store_of
from openloops.core.digest.filters import SCRIPTED, Filters, first
from openloops.core.digest.rows import Row, public
from openloops.core.errors import Failure, Problem
from openloops.core.loops.annotations import ADDED
from openloops.core.loops.evidence import SETTLED
from openloops.core.loops.index import SessionEntry
from openloops.core.loops.lists import ROUTINE_LASTS, LoopRow, Wanted
from openloops.core.loops.loop import OPTIONAL
from openloops.core.loops.marks import DONE
from openloops.core.times import moment, stamp
from openloops.tools import _catalog
from openloops.tools._listing import SessionIndex
from openloops.tools._options import Option, read_only
from openloops.tools._outgoing import mask_rows, masked_digest

if TYPE_CHECKING:
    from openloops.core.log.work import DayOfWork

USUAL_LIMIT = 100
FEWEST_IN_BULK = 3  # One command that marks this many sessions is clearing a backlog.


class LoggedCommit(TypedDict):
    hash: str  # It is "" if git printed none.
    subject: str


class LoggedSession(TypedDict):
    """One session's work on one day."""

    session: str
    short_id: str
    title: str
    agent: str
    branch: str
    first_at: str
    last_at: str
    outcome: str  # Its own words, or "" if no reply of that day was kept.
    commits: list[LoggedCommit]
    pull_requests: list[str]


class LoggedProject(TypedDict):
    project: str
    sessions: list[LoggedSession]  # In the order in which they began.
    opened: list[LoopRow]  # As they stand now, without those that closed on the same day.
    closed: list[LoopRow]


class LoggedDay(TypedDict):
    day: str  # Such as `2026-08-27`, in the user's zone.
    projects: list[LoggedProject]


class Log(TypedDict):
    since: str
    until: str  # It is "" for now.
    days: list[LoggedDay]  # Oldest first.
    more: int  # How many older sessions the limit cut off.
    errors: list[Problem]  # With any, more may have been done than this.


@read_only
def log(
    *,
    since: Annotated[
        str | None,
        Option(
            "from then: monday, 3d or a date (the last day of work)",
            metavar="WHEN",
        ),
    ] = None,
    until: _catalog.Until = None,
    source: _catalog.Source = None,
    project: _catalog.Project = None,
    confidence: _catalog.Confidence = None,
    kind: _catalog.Kind = None,
    branch: _catalog.Branch = None,
    agent: _catalog.OfAgent = None,
    here: _catalog.Here = False,
    scripted: Annotated[bool, Option("also the sessions that a script drove")] = False,
    limit: Annotated[
        int | None, Option("at most this many sessions, the newest; 0 for all", "-l", metavar="N")
    ] = USUAL_LIMIT,
    digests_store: Digests | None = None,
) -> Log:
    """Say what was done, by day and project: outcomes, commits, pull requests and loops.

    An outcome is the session's own words, and was not checked.
    """
    filters = _catalog.filters_of(project, branch, kind, confidence, since, here, until, agent)
    listing = SessionIndex(store_of(digests_store), source)
    # A loop that closed in these days may be far older, so the times are not asked of it.
    wanted = Wanted(listing.records.join.now, filters._replace(since=None, until=None))
    entries = [
        entry
        for entry in listing.in_places(filters, with_added=True)
        if (scripted or not entry.standing[SCRIPTED])
        and (not wanted.narrows() or any(map(wanted.passes_filters, entry.loops)))
    ]
    start = _usual_start(entries, filters.until) if filters.since is None else filters.since
    book = _Logbook(listing, filters._replace(since=start))
    rows = book.rows_of_work(entries)
    shown = first(rows, limit)
    for row in shown:
        book.add_work(row)
    book.add_loops(entries, wanted)
    return Log(
        since=stamp(start),
        until="" if filters.until is None else stamp(filters.until),
        days=book.days(),
        more=len(rows) - len(shown),
        errors=[*listing.errors, *book.errors],
    )


def _usual_start(entries: list[SessionEntry], until: float | None) -> float:
    """The start of the last day of work before today, so that a Monday's log begins on Friday."""
    end = _start_of_day(datetime.now().timestamp()) - 1 if until is None else until
    ends = (entry.when for entry in entries if entry.standing["rule"] != ADDED)
    return _start_of_day(max((when for when in ends if 0 < when <= end), default=end))


def _start_of_day(time: float) -> float:
    return (
        datetime.fromtimestamp(time).replace(hour=0, minute=0, second=0, microsecond=0).timestamp()
    )


class _Logbook:
    def __init__(self, listing: SessionIndex, filters: Filters) -> None:
        self.listing, self.filters = listing, filters
        self.errors: list[Problem] = []
        self._projects: dict[tuple[str, str], LoggedProject] = {}  # By day and name.
        # A session that was branched from another repeats its turns and commits.
        self._told: set[tuple[object, ...]] = set()

    def day_of(self, time: float) -> str:
        return date.fromtimestamp(time).isoformat() if time and self.filters.covers(time) else ""

    def rows_of_work(self, entries: list[SessionEntry]) -> list[Row]:
        """The sessions that went on during the log's days, newest first."""
        late_enough = [
            entry
            for entry in entries
            if entry.when >= (self.filters.since or 0)
            # A session that was sent to the background goes on, whole, under another id.
            and not (entry.standing["rule"] == ADDED or entry.standing["continued_in"])
        ]
        until = self.filters.until
        rows = self.listing.rows(late_enough)
        return [row for row in rows if until is None or moment(row["started"]) <= until]

    def add_work(self, stored: Row) -> None:
        from openloops.core.log.work import work_by_day
        from openloops.tools._conversation import conversation_of

        store, row = self.listing.store, public(stored)
        mask_rows([row], store)
        data = b"".join(store.read_many([row["key"]], whole=True).values())
        digest = masked_digest(data.decode(errors="replace").replace("\r\n", "\n"))
        turns = None
        try:
            turns = conversation_of(row["session"], store)
        except Failure as failure:
            self.errors.append({**failure.problem, "session": row["session"]})
        for day, work in work_by_day(digest, turns, self.day_of).items():
            if self._is_new(row["project"], work.first, work.last, work.outcome):
                self._project(day, row["project"])["sessions"].append(self._logged(row, work))

    def _logged(self, row: Row, work: "DayOfWork") -> LoggedSession:
        commits = [one for one in work.commits if self._is_new(*one)]
        return LoggedSession(
            session=row["session"],
            short_id=row["short_id"],
            title=row["title"],
            agent=row["agent"],
            branch=(row["later_branches"] or row["branches"]).rpartition(", ")[2],
            first_at=stamp(work.first),
            last_at=stamp(work.last),
            outcome=work.outcome,
            commits=[LoggedCommit(hash=one.hash, subject=one.subject) for one in commits],
            pull_requests=work.pull_requests,
        )

    def _is_new(self, *facts: object) -> bool:
        is_new = facts not in self._told
        self._told.add(facts)
        return is_new

    def add_loops(self, entries: list[SessionEntry], wanted: Wanted) -> None:
        since = self.filters.since or 0
        candidates = [
            (entry, loop)
            for entry in entries
            for loop in entry.loops
            if loop.state == DONE or max(loop.at, loop.closed_at) >= since
            if wanted.passes_filters(loop) and not entry.standing["continued_in"]
        ]
        every_loop = (loop for entry in self.listing.sessions for loop in entry.loops)
        first_seen = min((one.closed_at for one in every_loop if one.state == SETTLED), default=0)
        rows = self.listing.loop_rows(candidates)
        cleared = self._cleared_in_bulk({row["session"] for row in rows if row["state"] == DONE})
        for row in rows:
            opened = self.day_of(moment(row["at"]))
            closed = self.day_of(_closed_at(row, first_seen, cleared))
            if closed:
                self._project(closed, row["project"])["closed"].append(row)
            if opened and opened != closed and row["weight"] != OPTIONAL:
                self._project(opened, row["project"])["opened"].append(row)

    def _cleared_in_bulk(self, sessions: set[str]) -> set[tuple[str, str]]:
        """The session and time of each mark that one command made along with other sessions'."""
        by_session = self.listing.records.join.marks.by_session
        marks = [mark for session in sessions for mark in by_session.get(session, ())]
        sizes = Counter(mark.action for mark in marks if mark.action)
        return {(mark.session, mark.at) for mark in marks if sizes[mark.action] >= FEWEST_IN_BULK}

    def _project(self, day: str, name: str) -> LoggedProject:
        blank = LoggedProject(project=name, sessions=[], opened=[], closed=[])
        return self._projects.setdefault((day, name), blank)

    def days(self) -> list[LoggedDay]:
        days: dict[str, LoggedDay] = {}
        for (day, _), project in sorted(self._projects.items(), key=lambda pair: pair[0]):
            project["sessions"].sort(key=lambda session: session["first_at"])
            days.setdefault(day, LoggedDay(day=day, projects=[]))["projects"].append(project)
        return list(days.values())


def _closed_at(row: LoopRow, first_seen: float, cleared: set[tuple[str, str]]) -> float:
    """It is 0 if the loop is open, or if nobody knows when it closed.

    A first sync finds all that the past has settled, and a bulk mark clears what is stale. Neither
    is the work of its day.
    """
    if row["state"] == DONE:
        closed, is_sweep = moment(row["marked_at"]), (row["session"], row["marked_at"]) in cleared
    else:
        closed = moment(row["seen_at"]) if row["state"] == SETTLED else 0.0
        is_sweep = closed == first_seen
    return 0.0 if is_sweep and closed - moment(row["at"]) > ROUTINE_LASTS else closed
