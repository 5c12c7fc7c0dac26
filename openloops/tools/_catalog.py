"""The path from the store to a list, and the options that every list shares.

Keys become rows, each session keeps one row, marks and evidence are applied, and the filters narrow
what is left. Whatever could not be read on the way is in the rows' `errors`.
"""

import os
import warnings
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from typing import Annotated

from openloops.adapters.agents import AGENTS
from openloops.adapters.label import known_source
from openloops.adapters.store import DigestStore
from openloops.adapters.transcripts.running import Running, running_sessions
from openloops.core import days
from openloops.core.digest.filters import CONFIDENCES, Filters, choice, choices, mistyped, narrowed
from openloops.core.digest.filters import NO_FILTERS as NO_FILTERS
from openloops.core.digest.labels import kinds_named
from openloops.core.digest.rows import Row, Rows, one_per_session, row_of
from openloops.core.errors import (
    Failure,
    Incomplete,
    Mistyped,
    NoSuchSession,
    Problem,
    UsageError,
    in_words,
)
from openloops.core.ids import KINDS, OPEN, as_label, named_by, short_ids, split_key, split_loop_id
from openloops.core.loops.annotations import row_of_added
from openloops.core.loops.join import Join
from openloops.core.loops.loop import WEIGHTS
from openloops.tools._options import Option
from openloops.tools._records import Records, load_records

Source = Annotated[str | None, Option("only digests from this machine label", metavar="LABEL")]
Project = Annotated[str | None, Option("only this project; a part of its name will do", "-p")]
Branch = Annotated[str | None, Option("only sessions on this branch", "-b")]
Kind = Annotated[
    str | None,
    Option(f"only these kinds of loop, comma-separated: {', '.join(KINDS)}", "-k", repeatable=True),
]
Confidence = Annotated[str | None, Option("only verdicts of high or of low confidence", "-c")]
Since = Annotated[
    str | None, Option("only since then: 3d, yesterday, monday or 2026-08-27", metavar="WHEN")
]
Until = Annotated[str | None, Option("only up to then, that day included", metavar="WHEN")]
OfAgent = Annotated[
    str | None,
    Option(f"only these agents, comma-separated: {', '.join(AGENTS)}", "-a", repeatable=True),
]
Weight = Annotated[
    str | None,
    Option(f"only these, comma-separated: {', '.join(WEIGHTS)}", "-w", repeatable=True),
]
Here = Annotated[bool, Option("only this repository, its worktrees included")]
Scripted = Annotated[bool, Option("also list the open sessions that a script drove")]
Limit = Annotated[int | None, Option("at most this many rows; 0 for all", "-l", metavar="N")]
SessionId = Annotated[str, Option("a session's id, the start of one, or a loop's id", metavar="ID")]


class _UsualLimit(int):
    """A type of its own lets the command line tell this limit from one that the user gave."""


USUAL_LIMIT: int = _UsualLimit(20)

# A turn that is still going on gives a loop by one of these rules.
_UNDER_WAY = ("mid-turn", "unanswered-prompt")


def filters_of(
    project: str | None,
    branch: str | None,
    kind: str | None,
    confidence: str | None,
    since: str | None,
    here: bool,
    until: str | None = None,
    agent: str | None = None,
) -> Filters:
    """Check the values of the shared options, and turn them into filters."""
    place = None
    if here:
        from openloops.adapters.git import place_of

        place = place_of(os.getcwd())
    now = datetime.now()
    start = _seconds(days.since(since, now)) if since else None
    end = _seconds(days.until(until, now)) if until else None
    if start is not None and end is not None and end < start:
        raise UsageError(f"--until {until} is before --since {since}; give the dates instead")
    return Filters(
        project=project,
        branch=branch,
        kinds=kinds_named(kind) if kind else None,
        confidence=choice("confidence", confidence, CONFIDENCES),
        since=start,
        until=end,
        place=place,
        agents=choices("known agent", agent, list(AGENTS)),
    )


def _seconds(time: datetime) -> float:
    """Windows cannot convert a time before 1970, and no session is that old."""
    return time.timestamp() if time.year > 1970 else 0.0


def select(store: DigestStore, source: str | None = None, filters: Filters = NO_FILTERS) -> Rows:
    """One row for each session that passes the filters, newest first, with its mark applied.

    It never raises for what cannot be read. With `errors`, there may be more sessions than these.
    """
    return narrow(rows_of(store, keys_of(store, source)), filters)


def keys_of(store: DigestStore, source: str | None = None) -> list[str]:
    """The keys of all the digests, or of one source's, however its label is spelled."""
    keys = store.keys()
    if not source:
        return keys
    sources = {split_key(key).source for key in keys}
    wanted = {one for one in sources if as_label(one) == as_label(source)}
    if not wanted and not store.errors:
        _warn(mistyped("source", source, sources))
    return [key for key in keys if split_key(key).source in wanted]


def rows_of(store: DigestStore, keys: Iterable[str], records: Records | None = None) -> Rows:
    """One row for each session that has a digest among `keys`, as its loops stand now."""
    return rows_from(store, store.read_many(keys), records)


def rows_from(
    store: DigestStore, digests: Mapping[str, bytes], records: Records | None = None
) -> Rows:
    """Like `rows_of`, for digests that have been read already."""
    records = records or load_records()
    rows = one_per_session(map(row_of, digests, digests.values()), known_source())
    for row in rows:
        records.join.update(row)
    note_running(rows, records.join, running_sessions())
    return Rows(rows, errors_of(store, records))


def errors_of(store: DigestStore, records: Records) -> list[Problem]:
    # A data folder that is out of reach is one problem, though each of its parts meets it.
    errors = {error["cause"]: error for error in reversed(records.errors)}
    for error in store.errors:
        errors.pop(error["cause"], None)
    return [*store.errors, *errors.values()]


def note_running(rows: list[Row], join: Join, running: Running) -> None:
    """The digest of a session that is at work reads as if it had been cut off, and is no loop."""
    for row in rows:
        session = row["session"]
        if row["state"] != OPEN or not (session in running.at_work or session in running.attended):
            continue
        # A loop from an earlier turn may outweigh the turn that is still going on.
        kinds = [row["kind"]]
        kinds += [one.loop.kind for one in join.loops_of(row) if one.loop.rule in _UNDER_WAY]
        if any(running.covers(session, kind) for kind in kinds):
            row["running"] = "true"


def narrow(rows: Rows, filters: Filters) -> Rows:
    try:
        return Rows(narrowed(rows, filters), rows.errors)
    except Mistyped as mistake:
        warn_of(mistake, rows.errors)
        return Rows([], rows.errors)


def warn_of(mistake: Mistyped, errors: list[Problem]) -> None:
    if not errors:  # Otherwise the name may be in a digest that could not be read.
        _warn(mistake)


def require_an_answer(rows: Rows, store: DigestStore, digests_read: Collection[object]) -> None:
    """For an operation that returns a plain list, whose `errors` a program may never look at.

    If no digest at all could be read, an empty list would be a lie, so this raises `Failure`.
    If only a part could not be, Python callers get a warning.
    """
    if store.errors and not digests_read:
        raise failure_of(store.errors[0])
    for error in rows.errors:
        _warn(Incomplete(in_words(error)))


def _warn(warning: Mistyped | Incomplete) -> None:
    """The one place that warns. The command line turns `Mistyped` into an error."""
    warnings.warn(warning, stacklevel=4)


def failure_of(error: Problem) -> Failure:
    return Failure(error["what"], error["cause"], error["cure"])


def session_of(key: str) -> str:
    return split_key(key).session


def resolve(given: str, sessions: Collection[str], store: DigestStore | None = None) -> str:
    """The one session whose id `given` is or begins, or whose loop it names.

    If there is none and a part of `store` could not be read, that is reported as the cause.
    """
    given = session_named(given, sessions)
    if given in sessions:
        return given
    matches = named_by(given, sessions) if given else []
    if not matches:
        if store and store.errors:
            raise failure_of(store.errors[0])
        raise NoSuchSession(
            f"no session's id starts with {given!r}; `ol ls --state all` lists them"
        )
    if len(matches) > 1:
        some = ", ".join(list(short_ids(matches).values())[:8])
        raise NoSuchSession(f"{given!r} starts {len(matches)} ids ({some}); give more of it")
    return matches[0]


def session_named(given: str, sessions: Collection[str]) -> str:
    """What `given` says of a session's id. That is all of it, unless it is the id of a loop."""
    start, number = split_loop_id(given)
    # A session's own id may end in a dot and digits too.
    if not number or named_by(given, sessions):
        return given
    return start


def rows_named(
    store: DigestStore,
    given: Iterable[str],
    source: str | None = None,
    records: Records | None = None,
) -> Rows:
    """The rows of the sessions that the user named, without reading any other digest.

    A loop that was added by hand counts as a session here.
    """
    records = records or load_records()
    added = records.join.annotations.added if store.is_default else {}
    keys = {key: session_of(key) for key in keys_of(store, source)}
    sessions = {*keys.values(), *added}
    wanted = {resolve(one, sessions, store) for one in given}
    rows = rows_of(store, (key for key, session in keys.items() if session in wanted), records)
    rows += (row_of_added(added[session]) for session in wanted.intersection(added))
    for session in wanted - {row["session"] for row in rows}:
        causes = [error for error in store.errors if error["session"] == session]
        raise failure_of(causes[0]) if causes else NoSuchSession(f"{session} has no digest now")
    set_short_ids(rows, sessions)
    return rows


def set_short_ids(rows: list[Row], all_sessions: Collection[str]) -> None:
    """Give some rows the short ids that they have in a list of all the sessions."""
    agents = {row["session"]: row["agent"] for row in rows}
    shorts = short_ids(agents, agents, others=all_sessions)
    for row in rows:
        row["short_id"] = shorts[row["session"]]
