"""`ol dashboard`: everything that is open, at one moment."""

from collections.abc import Callable, Mapping
from datetime import datetime, timezone
from functools import partial
from time import time
from typing import Annotated, Any, TypedDict

from openloops.adapters.files import explain
from openloops.core.digest.filters import Filters
from openloops.core.digest.rows import Row
from openloops.core.errors import Failure, Problem, problem
from openloops.core.github.results import Blocked, Owed
from openloops.core.loops.lists import News
from openloops.core.repeats.case import Case
from openloops.core.times import stamp
from openloops.tools import _catalog
from openloops.tools._options import Option
from openloops.tools.blocked import blocked
from openloops.tools.brief import Brief, Counts, Expiring, brief
from openloops.tools.loops import Loops
from openloops.tools.owed import Limit, Owners, Timeout, owed
from openloops.tools.repeats import SessionCase, threshold_of
from openloops.tools.sync import Progress

# A snapshot keeps only these fields of a session's row, since each has to be scrubbed again.
_FIELDS = (
    *("session", "short_id", "source", "agent", "project", "branches", "title"),
    *("kind", "rule", "confidence", "left_open", "mark", "last_turn", "ended"),
)

_Given = dict[str, str | bool]


class Sessions(TypedDict):
    loops: Loops  # The default list, with no limit.
    rows: list[Row]  # The open sessions, newest first.
    counts: Counts | None  # None if the store could not be read.
    failures: list[SessionCase]  # The active cases of those sessions.
    expiring: list[Expiring]
    warnings: list[str]
    errors: list[Problem]


class Snapshot(TypedDict):
    at: str
    demo: bool
    filters: _Given  # Those that were given. They do not narrow the issues.
    sessions: Sessions
    owed: Owed | None  # None if GitHub was not asked.
    blocked: Blocked | None
    errors: list[Problem]


def dashboard(
    *,
    verify: Annotated[bool, Option("run the predicates, as `ol owed` does")] = False,
    github: Annotated[bool, Option("do not ask GitHub; its sections read ?")] = True,
    demo: Annotated[bool, Option("show made-up data, and read nothing of yours")] = False,
    source: _catalog.Source = None,
    project: _catalog.Project = None,
    confidence: _catalog.Confidence = None,
    kind: _catalog.Kind = None,
    branch: _catalog.Branch = None,
    since: _catalog.Since = None,
    here: _catalog.Here = False,
    scripted: _catalog.Scripted = False,
    owners: Owners = None,
    limit: Limit = 50,
    timeout: Timeout = 30.0,
    progress: Progress | None = None,
) -> Snapshot:
    """Sync, then make one self-contained HTML page of everything that is open.

    Called from Python, it only gives the page's data.
    """
    from openloops.adapters.processes import side_by_side
    from openloops.core.github import query_terms
    from openloops.tools import _fleet

    # A sync reports some problems only once, so a mistake has to be refused before it runs.
    filters = _catalog.filters_of(project, branch, kind, confidence, since, here)
    _fleet.check_limits(limit, timeout)
    query_terms.checked("owner", owners)
    chosen: dict[str, Any] = {
        "source": source,
        "project": project,
        "confidence": confidence,
        "kind": kind,
        "branch": branch,
        "since": since,
        "here": here,
    }
    given = {name: value for name, value in chosen.items() if value}
    if demo:
        return _demo(source, filters, given, github)

    now = time()
    read = partial(
        _sessions, partial(brief, **chosen, limit=0, scripted=scripted, progress=progress)
    )
    if not github:
        return _snapshot(now, given, read(), None, None)
    ask_owed = partial(owed, verify=verify, owners=owners, limit=limit, timeout=timeout)
    with side_by_side(2) as pool:
        waiting = pool.submit(blocked, owners=owners, limit=limit, timeout=timeout)
        # Predicates run last, so that none runs for a page that then fails. They run in this
        # thread, where Ctrl-C ends them.
        owing = ask_owed if verify else pool.submit(ask_owed).result
        return _snapshot(now, given, read(), owing(), waiting.result())


def _sessions(sync: Callable[[], Brief]) -> Sessions:
    from openloops.tools import _past_repeats

    errors: list[Problem] = []
    try:
        listing = sync()
        errors += listing["errors"]
        cases = _past_repeats.everywhere(threshold_of(None), errors)
        return _sessions_of(listing, cases, errors)
    except (OSError, Failure) as error:
        cause = explain(error) if isinstance(error, OSError) else str(error)
        errors.insert(0, problem("could not read the sessions", cause))
    return Sessions(
        loops=Loops(
            rows=[],
            more=0,
            counts=None,
            news=News(settled=0, closed_by_agents=0),
            last_look="",
            checked_at="",
            errors=errors,
        ),
        rows=[],
        counts=None,
        failures=[],
        expiring=[],
        warnings=[],
        errors=errors,
    )


def _sessions_of(
    listing: Brief, cases: Mapping[str, list[Case]], errors: list[Problem]
) -> Sessions:
    return Sessions(
        loops=listing["loops"],
        rows=[{name: row[name] for name in _FIELDS} for row in listing["rows"]],
        counts=listing["counts"],
        failures=[
            SessionCase(**case, session=row["session"])
            for row in listing["rows"]
            for case in cases.get(row["session"], ())
            if case["agent"] == "main" and case["status"] == "active"
        ],
        expiring=listing["expiring"],
        warnings=listing["warnings"],
        # The sync and the search for failures may both meet one unreadable folder.
        errors=list({(one["session"], one["problem"]): one for one in errors}.values()),
    )


def _demo(source: str | None, filters: Filters, given: _Given, github: bool) -> Snapshot:
    from openloops.tools._past_repeats import stored_cases
    from openloops.tools.demo import demo_sessions
    from openloops.tools.demo.issues import sample_blocked, sample_owed

    with demo_sessions(source) as demo:
        rows = demo.listing.rows(demo.listing.sessions)
        cases = {row["session"]: stored_cases(row) for row in rows}
        sessions, now = _sessions_of(demo.brief(filters), cases, []), demo.now
    then = datetime.fromtimestamp(now, timezone.utc)
    issues = (sample_owed(then), sample_blocked(then)) if github else (None, None)
    return {**_snapshot(now, given, sessions, *issues), "demo": True}


def _snapshot(
    now: float, given: _Given, sessions: Sessions, owing: Owed | None, waiting: Blocked | None
) -> Snapshot:
    from openloops.tools._outgoing import scrubbed

    halves = {"owed": owing, "blocked": waiting}
    unchecked = [
        problem(f"{name}: {error['what']}", error["cause"], error["cure"])
        for name, half in halves.items()
        if half
        for error in half["errors"]
    ]
    return scrubbed(
        Snapshot(
            at=stamp(now),
            demo=False,
            filters=given,
            sessions=sessions,
            owed=owing,
            blocked=waiting,
            errors=[*sessions["errors"], *unchecked],
        )
    )
