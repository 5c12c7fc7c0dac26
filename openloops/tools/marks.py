"""Closing, reopening and snoozing a loop. No digest changes, and any mark undoes the last."""

from collections.abc import Sequence
from time import time
from typing import Annotated, TypedDict

from openloops.adapters import marks as stored_marks
from openloops.adapters import paths
from openloops.adapters.label import default_source
from openloops.adapters.locks import locked
from openloops.adapters.store import Digests, store_of
from openloops.core.digest import marks
from openloops.core.digest.filters import list_of
from openloops.core.digest.rows import Row, public, when
from openloops.core.errors import UsageError
from openloops.core.ids import OPEN
from openloops.core.times import span
from openloops.tools import _catalog
from openloops.tools._options import Option


class Marked(TypedDict):
    mark: str
    rows: list[Row]


def done(
    *sessions: _catalog.SessionId,
    older_than: Annotated[
        str | None, Option("every open session with no turn for this long: 30d", metavar="SPAN")
    ] = None,
    digests_store: Digests | None = None,
) -> Marked:
    """Mark sessions as done, until they get a new turn."""
    if bool(sessions) == bool(older_than):
        raise UsageError("name the sessions to mark, or give --older-than, but not both")
    if not older_than:
        return _mark(_named(sessions, digests_store), marks.DONE)
    before = time() - span(older_than)
    store = store_of(digests_store)
    rows = _catalog.rows_of(store, store.keys())
    old = [row for row in rows if list_of(row) in (OPEN, "scripted") and 0 < when(row) < before]
    return _mark(old, marks.DONE)


def reopen(*sessions: _catalog.SessionId, digests_store: Digests | None = None) -> Marked:
    """Put sessions back on the open list: archived, done or snoozed ones."""
    if not sessions:
        raise UsageError("name the sessions to reopen")
    return _mark(_named(sessions, digests_store), marks.REOPENED)


def snooze(
    session: _catalog.SessionId,
    duration: Annotated[str, Option("for how long: 12h, 3d, 2w", metavar="SPAN")] = "1d",
    *,
    digests_store: Digests | None = None,
) -> Marked:
    """Keep a session off the open list for a while, or until it gets a new turn."""
    return _mark(_named([session], digests_store), marks.SNOOZED, span(duration))


def _named(sessions: Sequence[str], digests_store: Digests | None) -> list[Row]:
    return _catalog.rows_named(store_of(digests_store), sessions)


def _mark(rows: list[Row], mark: str, seconds: float = 0) -> Marked:
    now = time()
    if rows:
        with locked(paths.state_dir() / "marks.lock"):
            last = stored_marks.load().latest
            new = [
                marks.new_mark(row, mark, last.get(row["session"]), now, seconds) for row in rows
            ]
            stored_marks.add(default_source(), new)
        marks.apply(rows, marks.latest(new), now)
    return Marked(mark=mark, rows=list(map(public, rows)))
