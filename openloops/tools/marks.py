"""`ol done`, `ol reopen` and `ol snooze`. Any mark undoes the last, and none is in a digest."""

from collections.abc import Collection, Sequence
from time import time
from typing import Annotated, TypedDict

from openloops.adapters import marks as stored_marks
from openloops.adapters import paths
from openloops.adapters.label import default_source
from openloops.adapters.locks import locked
from openloops.adapters.store import Digests, DigestStore, store_of
from openloops.core.digest import marks
from openloops.core.digest.filters import in_list
from openloops.core.digest.rows import Row, Rows, public, when
from openloops.core.errors import Problem, UsageError
from openloops.core.ids import OPEN
from openloops.core.times import span
from openloops.tools import _catalog
from openloops.tools._options import Option
from openloops.tools._outgoing import mask_rows
from openloops.tools.sync import catch_up


class Marked(TypedDict):
    mark: str
    rows: list[Row]  # As they are now.
    dry_run: bool  # If true, nothing was marked, and `rows` are those that would be.
    errors: list[Problem]


def done(
    *sessions: _catalog.SessionId,
    older_than: Annotated[
        str | None,
        Option("every open session with no turn for this long: 30d, 6mo", metavar="SPAN"),
    ] = None,
    scripted: Annotated[bool, Option("with --older-than, those that a script drove too")] = False,
    dry_run: Annotated[bool, Option("only show what would be marked", "-n")] = False,
    among: Collection[str] | None = None,
    digests_store: Digests | None = None,
) -> Marked:
    """Mark sessions as done, until they get a new turn.

    `among` keeps `older_than` to some sessions, such as those that a dry run gave.
    """
    if bool(sessions) == bool(older_than):
        raise UsageError("name the sessions to mark, or give --older-than, but not both")
    store = store_of(digests_store)
    if older_than:
        cutoff = time() - span(older_than, usually_months=True)
        rows = _last_active_before(cutoff, store, scripted, among, dry_run)
    else:
        rows = _catalog.rows_named(store, sessions) if dry_run else _named(sessions, store)
    if not dry_run:
        _mark(rows, marks.DONE)
    return _result(rows, store, marks.DONE, dry_run=dry_run)


def reopen(*sessions: _catalog.SessionId, digests_store: Digests | None = None) -> Marked:
    """Put sessions back on the open list: archived, done or snoozed ones."""
    if not sessions:
        raise UsageError("name the sessions to reopen")
    store = store_of(digests_store)
    rows = _named(sessions, store)
    _mark(rows, marks.REOPENED)
    return _result(rows, store, marks.REOPENED)


def snooze(
    session: _catalog.SessionId,
    duration: Annotated[str, Option("for how long: 12h, 3d, 2w, 1mo", metavar="SPAN")] = "1d",
    *,
    digests_store: Digests | None = None,
) -> Marked:
    """Keep a session off the open list for a while, or until it gets a new turn."""
    seconds = span(duration)
    store = store_of(digests_store)
    rows = _named([session], store)
    _mark(rows, marks.SNOOZED, seconds)
    return _result(rows, store, marks.SNOOZED)


def _named(given: Sequence[str], store: DigestStore) -> Rows:
    """The rows of some sessions as they stand now.

    A mark made on a stale digest would lapse at the next sync, so they are synced first.
    """
    from openloops.adapters.transcripts.find import find_transcripts

    found = find_transcripts()
    stored = set(map(_catalog.session_of, store.keys()))
    sessions = []
    for one in given:
        # The short ids that lists show are only unique among the digests, so those come first.
        has_digest = one in stored or any(session.startswith(one) for session in stored)
        sessions.append(_catalog.resolve(one, stored if has_digest else found.sessions, store))
    errors = catch_up(store, found, sessions)
    rows = _catalog.rows_named(store, sessions)
    rows.add_errors(errors)
    return rows


def _last_active_before(
    cutoff: float, store: DigestStore, scripted: bool, among: Collection[str] | None, dry_run: bool
) -> Rows:
    """The sessions on the open list whose last turn was before `cutoff`."""

    def old_ones(rows: Rows) -> Rows:
        opened = in_list(rows, OPEN, scripted=scripted)
        return Rows((row for row in opened if 0 < when(row) < cutoff), rows.errors)

    stored = _catalog.select(store)
    if store.errors and not stored:
        raise _catalog.failure_of(store.errors[0])
    old = old_ones(stored)
    if dry_run:
        return old
    sessions = [row["session"] for row in old if among is None or row["session"] in among]
    # A session may have gone on since the last sync, and then it is not old.
    current = old_ones(_named(sessions, store))
    current.add_errors(stored.errors)
    return current


def _mark(rows: Rows, mark: str, seconds: float = 0) -> None:
    """Store a mark for each row's session, and apply it to the row."""
    if not rows:
        return
    now = time()
    with locked(paths.state_dir() / "marks.lock"):
        last = stored_marks.load().latest
        new = [marks.new_mark(row, mark, last.get(row["session"]), now, seconds) for row in rows]
        stored_marks.add(default_source(), new)
    marks.apply(rows, marks.latest(new), now)


def _result(rows: Rows, store: DigestStore, mark: str, *, dry_run: bool = False) -> Marked:
    shown = list(map(public, rows))
    mask_rows(shown, store)
    return Marked(mark=mark, rows=shown, dry_run=dry_run, errors=rows.errors)
