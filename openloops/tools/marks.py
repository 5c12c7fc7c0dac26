"""`ol done`, `ol reopen` and `ol snooze`. Any mark undoes the last, and none is in a digest."""

from collections.abc import Collection, Sequence
from time import time
from typing import Annotated, NamedTuple, TypedDict

from openloops.adapters import marks as stored_marks
from openloops.adapters.label import default_source
from openloops.adapters.locks import locked
from openloops.adapters.store import Digests, DigestStore, store_of
from openloops.core.digest.filters import in_list
from openloops.core.digest.rows import Row, Rows, public, when
from openloops.core.errors import NoSuchSession, Problem, UsageError
from openloops.core.ids import OPEN
from openloops.core.loops.join import JoinedLoop
from openloops.core.loops.lists import LoopRow, loop_id
from openloops.core.loops.marks import DONE, REOPENED, SNOOZED, Mark, new_mark
from openloops.core.loops.stored import WHOLE_SESSION
from openloops.core.times import span
from openloops.tools import _catalog
from openloops.tools._options import Option
from openloops.tools._outgoing import loop_rows, mask_rows
from openloops.tools._records import Records, load_records
from openloops.tools.sync import catch_up

LoopId = Annotated[str, Option("a loop's id, or a session's for all its loops", metavar="ID")]


class Marked(TypedDict):
    mark: str
    loops: list[LoopRow]  # The loops that were marked, as they are now.
    rows: list[Row]  # Their sessions.
    dry_run: bool  # If true, nothing was marked, and these are what would be.
    errors: list[Problem]


class _Chosen(NamedTuple):
    """What the user asked to mark."""

    rows: Rows
    # The numbers of the loops that were named, by session. A session that is absent is meant whole.
    numbers: dict[str, set[str]]


def done(
    *sessions: LoopId,
    older_than: Annotated[
        str | None,
        Option("every open session with no turn for this long: 30d, 6mo", metavar="SPAN"),
    ] = None,
    scripted: Annotated[bool, Option("with --older-than, those that a script drove too")] = False,
    dry_run: Annotated[bool, Option("only show what would be marked", "-n")] = False,
    among: Collection[str] | None = None,
    digests_store: Digests | None = None,
) -> Marked:
    """Mark loops as done. A new turn of their session brings back only new loops.

    `among` keeps `older_than` to some sessions, such as those that a dry run gave.
    """
    if bool(sessions) == bool(older_than):
        raise UsageError("name the loops or sessions to mark, or give --older-than, but not both")
    store = store_of(digests_store)
    if older_than:
        cutoff = time() - span(older_than, usually_months=True)
        chosen = _Chosen(_last_active_before(cutoff, store, scripted, among, dry_run), {})
    else:
        chosen = _named(sessions, store, sync_first=not dry_run)
    return _mark(chosen, store, DONE, dry_run=dry_run)


def reopen(*sessions: LoopId, digests_store: Digests | None = None) -> Marked:
    """Put loops back on the list, whatever evidence says. An archived session works too."""
    if not sessions:
        raise UsageError("name the loops or sessions to reopen")
    store = store_of(digests_store)
    return _mark(_named(sessions, store), store, REOPENED)


def snooze(
    session: LoopId,
    duration: Annotated[str, Option("for how long: 12h, 3d, 2w, 1mo", metavar="SPAN")] = "1d",
    *,
    digests_store: Digests | None = None,
) -> Marked:
    """Keep a loop, or all of a session's, off the list for a while."""
    seconds = span(duration)
    store = store_of(digests_store)
    return _mark(_named([session], store), store, SNOOZED, seconds)


def _named(given: Sequence[str], store: DigestStore, *, sync_first: bool = True) -> _Chosen:
    """The sessions are synced first, so that a mark covers them as they are now."""
    from openloops.adapters.transcripts.find import find_transcripts

    found = find_transcripts()
    stored = set(map(_catalog.session_of, store.keys()))
    known = stored | found.sessions.keys()
    whole: set[str] = set()
    numbers: dict[str, set[str]] = {}
    for one in given:
        start = _catalog.session_named(one, known)
        # The short ids that lists show are only unique among the digests, so those come first.
        has_digest = start in stored or any(session.startswith(start) for session in stored)
        session = _catalog.resolve(start, stored if has_digest else found.sessions, store)
        if start == one:
            whole.add(session)
        else:
            numbers.setdefault(session, set()).add(one.removeprefix(f"{start}."))
    sessions = whole | numbers.keys()
    errors = catch_up(store, found, sessions) if sync_first else []
    rows = _catalog.rows_named(store, sessions)
    rows.add_errors(errors)
    return _Chosen(rows, {session: numbers[session] for session in sessions - whole})


def _last_active_before(
    cutoff: float, store: DigestStore, scripted: bool, among: Collection[str] | None, dry_run: bool
) -> Rows:
    """The open sessions whose last turn was before `cutoff`."""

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
    current = old_ones(_named(sessions, store).rows)
    current.add_errors(stored.errors)
    return current


def _mark(
    chosen: _Chosen, store: DigestStore, mark: str, seconds: float = 0, *, dry_run: bool = False
) -> Marked:
    records = load_records()
    if chosen.rows and not dry_run:
        with locked(stored_marks.lock_file()):
            records = load_records()
            new = [_new_mark(row, chosen, records, mark, seconds) for row in chosen.rows]
            stored_marks.add(default_source(), new)
        records = load_records()
        for row in chosen.rows:
            records.join.update(row)
    loops = [one for row in chosen.rows for one in _loops_meant(row, chosen, records, mark)]
    rows = list(map(public, chosen.rows))
    mask_rows(rows, store)
    return Marked(
        mark=mark,
        loops=loop_rows(loops, store),
        rows=rows,
        dry_run=dry_run,
        errors=chosen.rows.errors,
    )


def _new_mark(row: Row, chosen: _Chosen, records: Records, mark: str, seconds: float) -> Mark:
    meant = [one.loop.number for one in _loops_meant(row, chosen, records, mark)]
    # A mark on a whole session also covers the loops that a later release may find in it.
    is_whole = row["session"] not in chosen.numbers or WHOLE_SESSION in meant
    if len(meant) < len(records.join.loops_of(row)):
        is_whole = False
    earlier = records.join.marks.on(row)
    return new_mark(
        row, mark, earlier, time(), loops=meant, whole_session=is_whole, seconds=seconds
    )


def _loops_meant(row: Row, chosen: _Chosen, records: Records, mark: str) -> list[JoinedLoop]:
    loops = records.join.loops_of(row)
    numbers = chosen.numbers.get(row["session"])
    if numbers is None:
        # Snoozing a session must not bring back, when it ends, the loops that were done.
        not_done = [one for one in loops if one.state != DONE]
        return not_done if mark == SNOOZED and not_done else loops
    if unknown := numbers - {one.loop.number for one in loops}:
        has = f"its loops are {', '.join(map(loop_id, loops))}" if loops else "it has none now"
        raise NoSuchSession(f"session {row['short_id']} has no loop {min(unknown)}; {has}")
    return [one for one in loops if one.loop.number in numbers]
