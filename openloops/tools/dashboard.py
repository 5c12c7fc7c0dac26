"""`ol dashboard`: everything that is open, at one moment."""

from collections.abc import Mapping
from datetime import datetime, timezone
from functools import partial
from time import time
from typing import Annotated, Any, TypedDict

from openloops.adapters.files import explain
from openloops.adapters.store import DigestStore, store_of
from openloops.adapters.transcripts.find import Found, find_transcripts
from openloops.core.digest.filters import Filters
from openloops.core.digest.rows import Row
from openloops.core.errors import Failure, Problem, problem
from openloops.core.github.results import Blocked, Owed
from openloops.core.loops.annotations import ADDED
from openloops.core.loops.evidence import SETTLED
from openloops.core.loops.lists import LoopRow, no_news
from openloops.core.loops.loop import MUST
from openloops.core.repeats.case import Case
from openloops.core.text import shorten
from openloops.core.times import moment, stamp
from openloops.tools import _catalog
from openloops.tools._options import Option
from openloops.tools.blocked import blocked
from openloops.tools.brief import Brief, Counts, Expiring, brief
from openloops.tools.loops import Loops, loops
from openloops.tools.owed import Limit, Owners, Timeout, owed
from openloops.tools.repeats import SessionCase, threshold_of
from openloops.tools.sync import Progress

# A snapshot keeps only these fields of a session's row.
_FIELDS = (
    *("session", "short_id", "source", "agent", "project", "branches", "title"),
    *("kind", "rule", "confidence", "left_open", "mark", "last_turn", "ended"),
)

# Reading a loop's turn takes some milliseconds, so only this many loops come with theirs.
MOST_CONTEXTS = 200
# In characters. A page that is sent to a phone has to stay small.
_PROMPT, _REPLY, _AHEAD_OF_THE_LOOP = 600, 2000, 1000

_Given = dict[str, str | bool]


class TurnOfLoop(TypedDict):
    """The turn in which a loop was said, cut to the part around the loop."""

    prompt: str
    reply: str
    pull_requests: list[str]


class Sessions(TypedDict):
    loops: Loops  # The default list, with no limit.
    settled: list[LoopRow]  # The last week's loops that evidence has closed.
    contexts: dict[str, TurnOfLoop]  # By the loop's id, for the first `MOST_CONTEXTS`.
    gone: list[str]  # The sessions of those loops whose transcripts are not on this machine.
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
    agent: _catalog.OfAgent = None,
    since: _catalog.Since = None,
    until: _catalog.Until = None,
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
    filters = _catalog.filters_of(project, branch, kind, confidence, since, here, until, agent)
    _fleet.check_limits(limit, timeout)
    query_terms.checked("owner", owners)
    chosen: dict[str, Any] = {
        "source": source,
        "project": project,
        "confidence": confidence,
        "kind": kind,
        "branch": branch,
        "agent": agent,
        "since": since,
        "until": until,
        "here": here,
    }
    given = {name: value for name, value in chosen.items() if value}
    if demo:
        return _demo(source, filters, given, github)

    now = time()
    read = partial(_sessions, {**chosen, "scripted": scripted, "limit": 0}, progress)
    if not github:
        return _snapshot(now, given, read(), None, None)
    ask_owed = partial(owed, verify=verify, owners=owners, limit=limit, timeout=timeout)
    with side_by_side(2) as pool:
        waiting = pool.submit(blocked, owners=owners, limit=limit, timeout=timeout)
        # Predicates run last, so that none runs for a page that then fails. They run in this
        # thread, where Ctrl-C ends them.
        owing = ask_owed if verify else pool.submit(ask_owed).result
        return _snapshot(now, given, read(), owing(), waiting.result())


def _sessions(options: dict[str, Any], progress: Progress | None) -> Sessions:
    from openloops.tools import _past_repeats

    errors: list[Problem] = []
    try:
        listing = brief(**options, progress=progress)
        errors += listing["errors"]
        found = find_transcripts()
        cases = _past_repeats.among(listing["rows"], found, threshold_of(None), errors)
        sessions = _sessions_of(listing, cases, errors, store_of(None), found)
        if (counts := listing["loops"]["counts"]) and counts["settled"]:
            if not (options["since"] or options["until"]):
                options = {**options, "since": "7d"}
            sessions["settled"] = loops(**options, state=SETTLED)["rows"]
        return sessions
    except (OSError, Failure) as error:
        cause = explain(error) if isinstance(error, OSError) else str(error)
        errors.insert(0, problem("could not read the sessions", cause))
    return Sessions(
        loops=Loops(
            rows=[],
            more=0,
            counts=None,
            news=no_news(),
            last_look="",
            checked_at="",
            errors=errors,
        ),
        settled=[],
        contexts={},
        gone=[],
        rows=[],
        counts=None,
        failures=[],
        expiring=[],
        warnings=[],
        errors=errors,
    )


def _sessions_of(
    listing: Brief,
    cases: Mapping[str, list[Case]],
    errors: list[Problem],
    store: DigestStore,
    found: Found,
) -> Sessions:
    # A list puts the current repository first, but a page is read far from any.
    rows = listing["loops"]["rows"]
    rows.sort(key=lambda row: (row["weight"] != MUST, -moment(row["at"])))
    sessions = dict.fromkeys(row["session"] for row in rows if row["rule"] != ADDED)
    return Sessions(
        loops=listing["loops"],
        settled=[],
        contexts=_surroundings(rows, store, found),
        # A transcript may be in a folder that could not be read.
        gone=[] if found.unreadable else [one for one in sessions if one not in found.sessions],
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


def _surroundings(rows: list[LoopRow], store: DigestStore, found: Found) -> dict[str, TurnOfLoop]:
    from openloops.core.loops.passage import excerpt_of
    from openloops.tools._context import contexts_of

    chosen = sorted(rows[:MOST_CONTEXTS], key=lambda row: row["session"])
    return {
        row["id"]: TurnOfLoop(
            prompt=shorten(context["prompt"], _PROMPT),
            reply=excerpt_of(row["text"], context["reply"], _AHEAD_OF_THE_LOOP, _REPLY).text,
            pull_requests=context["pull_requests"],
        )
        for row, context in zip(chosen, contexts_of(chosen, store, found), strict=True)
    }


def _demo(source: str | None, filters: Filters, given: _Given, github: bool) -> Snapshot:
    from openloops.tools._past_repeats import stored_cases
    from openloops.tools.demo import demo_sessions
    from openloops.tools.demo.issues import sample_blocked, sample_owed

    with demo_sessions(source) as demo:
        rows = demo.listing.rows(demo.listing.sessions)
        cases = {row["session"]: stored_cases(row) for row in rows}
        store, now = demo.listing.store, demo.now
        sessions = _sessions_of(demo.brief(filters), cases, [], store, Found({}, [], [], []))
        sessions["settled"] = demo.settled(filters)
    sessions["gone"] = []  # The bundled transcripts are never gone.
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
    # The rows were masked as those of any list are. Doing so again would take most of the time.
    rest = sessions.copy()
    rest["loops"] = {**sessions["loops"], "rows": []}
    rest["rows"], rest["gone"], rest["contexts"] = [], [], {}
    snapshot = scrubbed(
        Snapshot(
            at=stamp(now),
            demo=False,
            filters=given,
            sessions=rest,
            owed=owing,
            blocked=waiting,
            errors=[*sessions["errors"], *unchecked],
        )
    )
    masked = snapshot["sessions"]
    masked["loops"]["rows"], masked["rows"] = sessions["loops"]["rows"], sessions["rows"]
    masked["gone"], masked["contexts"] = sessions["gone"], sessions["contexts"]
    return snapshot
