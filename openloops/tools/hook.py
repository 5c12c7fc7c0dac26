"""`ol hook`: the answers that the Claude Code plugin asks for."""

import os
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Annotated, Any, TypedDict

from openloops.adapters import paths
from openloops.adapters.agents import agent, own_session
from openloops.adapters.files import explain, problem_of
from openloops.adapters.transcripts import live
from openloops.core.digest.rows import Row
from openloops.core.errors import Failure, Problem, UsageError
from openloops.core.github.results import Envelope
from openloops.core.loops.lists import LoopRow
from openloops.core.repeats.case import THRESHOLDS, Case
from openloops.core.times import moment
from openloops.tools import repeats
from openloops.tools._options import Option

EVENTS = ("start", "refresh", "report", "reset", "end", "sync")
REPORT_FLAGS = ("--agents", "--history")
LAST_WRITES = 2.0  # The client writes to a transcript for up to this many seconds after its end.
GITHUB_PATIENCE = 10.0  # Seconds for each call. After that, a `?` is better than a late line.
TOP_LOOPS = 3  # The start line names this many.

Facts = Mapping[str, Any]


class Count(TypedDict):
    number: int | None  # None if it could not be checked.
    at_least: bool  # Some could not be checked.


class Start(TypedDict):
    open: Count  # The loops that `ol --here` lists, without those of this session.
    top: list[LoopRow]  # The first of those.
    asks: Count
    ready: Count
    withheld: list[str]  # Sessions with a credential that no start line has told of.
    problems: list[Problem]


class Answer(TypedDict, total=False):
    start: Start
    status: str
    pane: repeats.LoopReport  # It is absent if the cases are not known.
    toasts: list[Case]
    report: repeats.LoopReport
    message: str


def hook(
    event: Annotated[str, Option("what happened", choices=EVENTS)], *, facts: Facts | None = None
) -> Answer:
    """Answer the Claude Code plugin, which runs this itself.

    The session is the one this is run from. `facts` may hold the plugin's `settings`, the session's
    `cwd`, `since` when it is watched (epoch milliseconds), the `agents` that have just run a
    command, and a slash command's `args`.
    """
    answers: dict[str, Callable[[Facts], Answer]] = {
        "start": _start,
        "refresh": _refresh,
        "report": _report,
        "reset": _reset,
        "end": _end,
        "sync": _sync,
    }
    if event not in answers:
        raise UsageError(f"{event!r} is not an event; use one of: {', '.join(EVENTS)}")
    try:
        return answers[event](facts or {})
    except OSError as error:
        return Answer(message=explain(error))
    except (Failure, UsageError) as error:
        return Answer(message=str(error))


def _fact(facts: Facts, name: str, default: Any) -> Any:
    """A fact of the wrong type counts as missing, since nothing may break a running session."""
    value = facts.get(name)
    return value if isinstance(value, type(default)) else default


def _threshold(facts: Facts) -> int:
    given = _fact(facts, "settings", {}).get("threshold")
    return repeats.threshold_of(int(given) if given in THRESHOLDS else None)


def _refresh(facts: Facts) -> Answer:
    threshold = _threshold(facts)
    status = repeats.loop_status(threshold=threshold)
    session = status["session"]
    if not session:  # The cases could not be read.
        return Answer(status=status["line"], message=status["error"])
    pane = repeats.LoopReport(
        session=session,
        sessions=1,
        threshold=threshold,
        cases=[repeats.SessionCase(**case, session=session) for case in status["cases"]],
        not_shown=0,
        errors=[],
    )
    toasts = []
    # If it cannot be recorded that a case was shown, no toast is better than one at every refresh.
    with suppress(OSError, Failure):
        cases = status["cases"] + _subagent_cases(_fact(facts, "agents", []), threshold)
        toasts = _newly_opened(session, cases, since=_fact(facts, "since", 0) / 1000)
    wanted = _fact(facts, "settings", {}).get("toastAlerts") is not False
    # A status that is always there would soon go unread.
    is_quiet = not status["cases"]
    return Answer(
        status="" if is_quiet else status["line"], pane=pane, toasts=toasts if wanted else []
    )


def _subagent_cases(agents: list[Any], threshold: int) -> list[Case]:
    """Only the subagents that just ran a command are read, as there may be hundreds."""
    transcript = repeats.transcript_of(None) if agents else None
    if transcript is None:
        return []
    return [
        case
        for path in agent(transcript.agent).subagent_files(transcript)
        if any(str(one) in os.path.basename(path) for one in agents)
        for case in live.cases_in(
            transcript._replace(path=path), threshold, subagents=False, wait=False
        )
    ]


def _newly_opened(session: str, cases: list[Case], *, since: float) -> list[Case]:
    """A case from before `since` is noted too, so that one more failure does not make it new."""
    # A case's id will not do as a key, since ids start again after a reset.
    stuck = {
        f"{case['agent']} {case['first_at']} {case['first_call']}": case
        for case in cases
        if case["status"] == "active" and case["kind"] != "waiting"
    }
    if not stuck:
        return []
    from openloops.adapters.plugin.background import first_seen

    unseen = first_seen(live.folder_of(session) / "toasted.json", stuck)
    return [
        case for key, case in stuck.items() if key in unseen and moment(case["last_at"]) >= since
    ]


def _report(facts: Facts) -> Answer:
    flags = _fact(facts, "args", "").split()
    if not set(flags) <= set(REPORT_FLAGS):
        raise UsageError(f"Usage: /loop-report {' '.join(f'[{flag}]' for flag in REPORT_FLAGS)}")
    agents, history = (flag in flags for flag in REPORT_FLAGS)
    report = repeats.loop_report(agents=agents, history=history, threshold=_threshold(facts))
    return Answer(report=report)


def _reset(facts: Facts) -> Answer:
    if _fact(facts, "args", "").strip():
        raise UsageError("Usage: /loop-reset")
    repeats.loop_reset()
    return Answer(message="Observations start afresh from here. Nothing else has changed.")


def _end(facts: Facts) -> Answer:
    from openloops.adapters.plugin.background import detach

    detach(["hook", "sync"])
    return Answer()


def _sync(facts: Facts) -> Answer:
    """Nobody sees its result. The next start line tells of what it withheld."""
    from openloops.tools.sync import sync

    time.sleep(LAST_WRITES)
    sync()
    return Answer()


def _start(facts: Facts) -> Answer:
    from openloops.adapters.processes import side_by_side
    from openloops.tools.sync import sync

    unknown = _count(0, at_least=True)
    start = Start(open=unknown, top=[], asks=unknown, ready=unknown, withheld=[], problems=[])
    # A session that was killed, or was not Claude Code's, has left no digest yet. The sync comes
    # before any thread starts, because it may fork.
    errors = None
    try:
        errors = sync()["errors"]
    except (OSError, Failure, UsageError) as error:
        start["problems"] = [problem_of(error)]
    with side_by_side(2) as pool:
        asks, ready = pool.submit(_asks), pool.submit(_ready)
        if errors is not None:
            _check_pull_requests()
            _count_loops(start, _fact(facts, "cwd", "") or os.getcwd(), errors)
        with suppress(OSError, Failure, UsageError):
            start["asks"] = asks.result()
        with suppress(OSError, Failure, UsageError):
            start["ready"] = ready.result()
    return Answer(start=start)


def _check_pull_requests() -> None:
    """A loop that could not be checked stays in the count, and carries a note that says why."""
    from openloops.tools.check import check

    with suppress(OSError, Failure, UsageError):
        check(sync=False, timeout=GITHUB_PATIENCE)


def _count_loops(start: Start, cwd: str, errors: list[Problem]) -> None:
    """Fill in what the digests say. `errors` are those of the sync."""
    from openloops.adapters.git import place_of
    from openloops.adapters.store import store_of
    from openloops.core.digest.filters import Filters
    from openloops.core.digest.notices import leaves_counts_exact
    from openloops.core.loops.lists import Wanted
    from openloops.tools._listing import SessionIndex
    from openloops.tools.loops import list_loops

    try:
        listing = SessionIndex(store_of(None))
        withheld = [entry for entry in listing.sessions if entry.standing["withheld"]]
        start["withheld"] = _untold(listing.rows(withheld))
        here = listing.in_places(Filters(place=place_of(cwd)), with_added=True)
        others = [entry for entry in here if entry.session != own_session()]
        records = listing.records.join
        wanted = Wanted(now=records.now, muted=records.annotations.muted)
        loops = list_loops(listing, wanted, TOP_LOOPS, others)
    except (OSError, Failure, UsageError) as error:
        start["problems"] = [problem_of(error)]
        return
    errors += [error for error in listing.errors if error not in errors]
    start["problems"] = [error for error in errors if not leaves_counts_exact(error)]
    start["top"] = loops["rows"]
    start["open"] = _count(len(loops["rows"]) + loops["more"], at_least=bool(start["problems"]))


def _untold(rows: list[Row]) -> list[str]:
    """The digests are asked, since the one sync that reports a credential may have run unseen."""
    from openloops.adapters.plugin.background import first_seen
    from openloops.tools.dismiss import undismissed

    withheld = undismissed(rows)
    sessions = {
        f"{session} {notice}": session for session in withheld for notice in withheld[session]
    }
    try:
        untold = first_seen(paths.state_dir() / "withheld-told.json", sessions)
    except OSError:
        return sorted(withheld)
    return sorted({sessions[key] for key in untold})


def _asks() -> Count:
    from openloops.tools.owed import owed

    result = owed(verify=False, timeout=GITHUB_PATIENCE)
    return _count(result["counts"]["total"], at_least=_is_partial(result))


def _ready() -> Count:
    from openloops.tools.blocked import blocked

    result = blocked(timeout=GITHUB_PATIENCE)
    counts = result["counts"]
    return _count(counts["unblocked"], at_least=_is_partial(result) or counts["unknown"] > 0)


def _is_partial(result: Envelope) -> bool:
    return not result["listed"] or result["truncated"] or bool(result["error"])


def _count(number: int, *, at_least: bool) -> Count:
    """Finding none proves nothing where some could not be checked."""
    return Count(number=None if at_least and not number else number, at_least=at_least)
