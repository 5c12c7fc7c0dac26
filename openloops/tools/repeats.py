"""The `ol loop-` commands, which report where an agent kept hitting the same failure."""

import os
from contextlib import suppress
from typing import Annotated, TypedDict

from openloops.adapters.agents import DEFAULT_AGENT, Transcript, own_session
from openloops.adapters.files import problem_of
from openloops.adapters.locks import Busy
from openloops.adapters.transcripts import live
from openloops.adapters.transcripts.find import Found, find_transcripts
from openloops.core.errors import Failure, NoSuchSession, Problem, UsageError
from openloops.core.ids import is_safe
from openloops.core.repeats.case import DEFAULT_THRESHOLD, THRESHOLDS, Case
from openloops.tools._options import Option, read_only

SessionId = Annotated[
    str | None,
    Option("default: the session this is run from, else the latest here", "-s", metavar="ID"),
]
Threshold = Annotated[
    int | None, Option("failures that open a case, 3 to 10 (default: 3)", "-t", metavar="N")
]
Agents = Annotated[bool, Option("include subagents")]
History = Annotated[bool, Option("include closed cases")]


class SessionCase(Case):
    session: str


class LoopReport(TypedDict):
    session: str  # It is "" for a report on all sessions.
    sessions: int  # How many were looked at.
    threshold: int
    cases: list[SessionCase]
    not_shown: int  # How many closed cases and subagents' cases were not asked for.
    errors: list[Problem]


class LoopStatus(TypedDict):
    session: str
    line: str
    cases: list[Case]  # The main agent's active cases.
    error: str  # The first of `errors`, as one line.
    errors: list[Problem]


class LoopReset(TypedDict):
    session: str


@read_only
def loop_report(
    *,
    session: SessionId = None,
    agents: Agents = False,
    history: History = False,
    all: Annotated[bool, Option("look over every session")] = False,
    threshold: Threshold = None,
) -> LoopReport:
    """Report where an agent kept hitting the same failure, with the evidence."""
    from openloops.tools import _past_repeats

    if all and session:
        raise UsageError("give --session or --all, but not both")
    threshold = threshold_of(threshold)
    errors: list[Problem] = []
    if all:
        by_session = _past_repeats.everywhere(threshold, errors)
    elif transcript := transcript_of(session):
        by_session = {transcript.session: live.cases_in(transcript, threshold, subagents=True)}
    else:
        by_session = _past_repeats.retained(session, threshold) if session else {own_session(): []}
    cases = [
        SessionCase(**case, session=one) for one, found in by_session.items() for case in found
    ]
    shown = [
        case
        for case in cases
        if (agents or case["agent"] == "main") and (history or case["status"] == "active")
    ]
    return LoopReport(
        session="" if all else next(iter(by_session)),
        sessions=len(by_session),
        threshold=threshold,
        cases=sorted(shown, key=lambda case: case["last_at"], reverse=True) if all else shown,
        not_shown=len(cases) - len(shown),
        errors=errors,
    )


def loop_pane(
    *,
    session: SessionId = None,
    agents: Agents = False,
    history: History = False,
    threshold: Threshold = None,
) -> LoopReport:
    """Watch a session's repeated failures live, until Ctrl-C."""
    return loop_report(session=session, agents=agents, history=history, threshold=threshold)


@read_only
def loop_status(
    *,
    session: SessionId = None,
    threshold: Threshold = None,
    transcript_path: str | None = None,
) -> LoopStatus:
    """Sum up a session's repeated failures in one line; also a statusLine command."""
    threshold = threshold_of(threshold)
    try:
        transcript = transcript_of(session, transcript_path)
        if transcript is None:
            if session and not transcript_path:
                raise NoSuchSession(f"no transcript's id starts with {session!r}")
            return _status(session or own_session(), "no active cases (no transcript yet)")
        found = live.cases_in(transcript, threshold, subagents=False, wait=False)
    except Busy:
        return _status(session or "", "? still reading")
    except (Failure, OSError) as error:
        trouble = problem_of(error)
        status = _status(session or "", "? could not check")
        return {**status, "error": trouble["problem"], "errors": [trouble]}
    cases = [case for case in found if case["agent"] == "main" and case["status"] == "active"]
    return {**_status(transcript.session, _summary(cases)), "cases": cases}


def _status(session: str, summary: str) -> LoopStatus:
    return LoopStatus(session=session, line=f"repeats: {summary}", cases=[], error="", errors=[])


def _summary(active: list[Case]) -> str:
    stuck = [case["count"] for case in active if case["kind"] != "waiting"]
    summary = f"{len(stuck)} active · max {max(stuck)} failures" if stuck else "no active cases"
    if waiting := len(active) - len(stuck):
        summary += f" · {waiting} waiting"
    return summary


def loop_reset(*, session: SessionId = None) -> LoopReset:
    """Forget a session's live observations so far. Its digest does not change."""
    transcript = transcript_of(session)
    if transcript:
        live.reset(transcript)
    elif session:
        raise NoSuchSession(f"no transcript's id starts with {session!r}")
    return LoopReset(session=transcript.session if transcript else own_session())


def threshold_of(given: int | None) -> int:
    """A wrong variable gives the default, since it must not break a running session."""
    if given is not None:
        if given not in THRESHOLDS:
            raise UsageError(f"the threshold must be from {THRESHOLDS[0]} to {THRESHOLDS[-1]}")
        return given
    with suppress(ValueError):
        if (setting := int(os.environ.get("OPENLOOPS_LOOP_THRESHOLD", ""))) in THRESHOLDS:
            return setting
    return DEFAULT_THRESHOLD


def transcript_of(session: str | None, path: str | None = None) -> Transcript | None:
    """None if the session has no transcript: not yet, or not any more."""
    if path and os.path.isfile(path):
        name = os.path.basename(path).removesuffix(".jsonl")
        if is_safe(name):
            return Transcript(name, DEFAULT_AGENT, path, os.path.getsize(path), 0, "")
    session = session or own_session()
    found = find_transcripts(session)
    if found.sessions:
        return _named(session, found) if session else _latest_here(found)
    if found.unreadable or not session:
        raise Failure("; ".join(found.problems) or "there is no session on this machine yet")
    return None


def _named(session: str, found: Found) -> Transcript:
    if session not in found.sessions:
        from openloops.tools._catalog import resolve

        session = resolve(session, found.sessions)
    return found.largest(session)


def _latest_here(found: Found) -> Transcript:
    transcripts = [copy for one in filter(is_safe, found.sessions) for copy in found.sessions[one]]
    from openloops.adapters.transcripts.folders import latest_in

    if latest := latest_in(os.getcwd(), transcripts):
        return latest
    raise Failure(f"no session began in {os.getcwd()}; name one with --session")
