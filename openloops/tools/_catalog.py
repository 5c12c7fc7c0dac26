"""Every session that the store knows, and the ways of naming some of them."""

import os
from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from time import time
from typing import Annotated

from openloops.adapters import marks as stored_marks
from openloops.adapters.store import DigestStore
from openloops.core.digest import marks
from openloops.core.digest.filters import CONFIDENCES, Filters, choice, meant
from openloops.core.digest.rows import Row, one_per_session, row_of
from openloops.core.errors import NoSuchSession, UsageError
from openloops.core.ids import KINDS, SHORT_ID, short_ids
from openloops.core.times import span
from openloops.tools._options import Option

Source = Annotated[str | None, Option("only digests from this machine label", metavar="LABEL")]
Project = Annotated[str | None, Option("only this project; a part of its name will do", "-p")]
Branch = Annotated[str | None, Option("only sessions on this branch", "-b")]
Kind = Annotated[str | None, Option(f"only this kind of loop: {', '.join(KINDS)}", "-k")]
Confidence = Annotated[str | None, Option("only verdicts of high or of low confidence", "-c")]
Since = Annotated[str | None, Option("only since then: 3d, 2w or 2026-08-27", metavar="WHEN")]
Here = Annotated[bool, Option("only this repository, its worktrees included")]
Scripted = Annotated[bool, Option("also list the open sessions that a script drove")]
Limit = Annotated[int | None, Option("at most this many rows; 0 for all", "-l", metavar="N")]
SessionId = Annotated[str, Option("a session id, or the start of one", metavar="ID")]


def filters_of(
    project: str | None,
    branch: str | None,
    kind: str | None,
    confidence: str | None,
    since: str | None,
    here: bool,
) -> Filters:
    place = None
    if here:
        from openloops.adapters.git import place_of

        place = place_of(os.getcwd())
    kind, confidence = choice("kind", kind, KINDS), choice("confidence", confidence, CONFIDENCES)
    return Filters(project, branch, kind, confidence, _start(since) if since else None, place)


def _start(since: str) -> float:
    """A date is read in the user's zone, as lists show it."""
    try:
        if since[:4].isdigit() and "-" in since:
            return datetime.fromisoformat(since.replace("Z", "+00:00")).timestamp()
        return time() - span(since)
    except (ValueError, OverflowError):
        raise UsageError(f"{since!r} is not a time; write it like 3d, 2w or 2026-08-27") from None


def keys_of(store: DigestStore, source: str | None = None) -> list[str]:
    keys = store.keys()
    if not source:
        return keys
    sources = meant("source", source, (key.partition("/")[0] for key in keys), partly=False)
    return [key for key in keys if key.partition("/")[0] in sources]


def rows_of(store: DigestStore, keys: Iterable[str]) -> list[Row]:
    return marked(unmarked_rows(store, keys))


def unmarked_rows(store: DigestStore, keys: Iterable[str]) -> list[Row]:
    return one_per_session(row_of(key, store.skim(key)) for key in keys)


def marked(rows: list[Row]) -> list[Row]:
    marks.apply(rows, stored_marks.load().latest, time())
    return rows


def session_of(key: str) -> str:
    return key.rpartition("/")[2][:-3]


def resolve(given: str, sessions: Collection[str]) -> str:
    """The one id that `given` is, or begins."""
    if given in sessions:
        return given
    matches = [session for session in sessions if given and session.startswith(given)]
    if not matches:
        raise NoSuchSession(
            f"no session's id starts with {given!r}; `ol ls --state all` lists them"
        )
    if len(matches) > 1:
        some = ", ".join(list(short_ids(matches).values())[:8])
        raise NoSuchSession(f"{given!r} starts {len(matches)} ids ({some}); give more of it")
    return matches[0]


def rows_named(store: DigestStore, given: Iterable[str], source: str | None = None) -> list[Row]:
    keys = keys_of(store, source)
    sessions = set(map(session_of, keys))
    return rows_among(keys, {resolve(one, sessions) for one in given}, store.skim)


def rows_among(keys: Collection[str], wanted: set[str], read: Callable[[str], bytes]) -> list[Row]:
    """The rows of some sessions, reading no other's digest."""
    rows = marked(
        one_per_session(row_of(key, read(key)) for key in keys if session_of(key) in wanted)
    )
    starts = {one[:SHORT_ID] for one in wanted}
    alike = short_ids(one for one in map(session_of, keys) if one[:SHORT_ID] in starts)
    for row in rows:
        row["short_id"] = alike[row["session"]]
    return rows
