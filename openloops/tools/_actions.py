"""What the operations that record a decision share: its id, its words, and the loops it is on."""

import os
from collections.abc import Collection, Sequence
from typing import Annotated, NamedTuple

from openloops.adapters.store import DigestStore
from openloops.core.digest.rows import Row, Rows
from openloops.core.errors import NoSuchSession, UsageError
from openloops.core.ids import OPEN, SHORT_ID, alias, named_by, split_loop_id
from openloops.core.loops.join import JoinedLoop
from openloops.core.loops.lists import loop_id
from openloops.core.text import one_line, shorten
from openloops.tools import _catalog
from openloops.tools._options import Option
from openloops.tools._outgoing import loop_rows, scrubbed
from openloops.tools._records import Records, load_records
from openloops.tools.sync import catch_up

LoopId = Annotated[str, Option("a loop's id, or a session's for all its loops", metavar="ID")]
OneLoopId = Annotated[str, Option("a loop's id, such as e1407479.335", metavar="ID")]

_IN_A_CHOICE = 60  # This much of a loop's text fits on a line beside its id.


class Targets(NamedTuple):
    """The loops that the user means."""

    rows: Rows
    # The numbers of the loops that were named, by session. A session that is absent is meant whole.
    numbers: dict[str, set[str]]

    def loops_of(self, row: Row, records: Records) -> list[JoinedLoop]:
        loops = records.join.loops_of(row)
        numbers = self.numbers.get(row["session"])
        if numbers is None:
            return loops
        if unknown := numbers - {one.loop.number for one in loops}:
            has = f"its loops are {', '.join(map(loop_id, loops))}" if loops else "it has none now"
            raise NoSuchSession(f"session {row['short_id']} has no loop {min(unknown)}; {has}")
        return [one for one in loops if one.loop.number in numbers]


def new_action() -> str:
    return os.urandom(6).hex()


def words_to_store(text: str, what: str, longest: int) -> str:
    """The user's or an agent's words, on one line and without credentials."""
    # A credential that spans lines is only recognised while it still does.
    words = one_line(scrubbed(text[: longest * 100]))
    if not words:
        raise UsageError(f"{what} is empty; give it some words")
    if len(words) > longest or len(text) > longest * 100:
        raise UsageError(f"{what} is too long; keep it to {longest} characters")
    return words


def named(given: Sequence[str], store: DigestStore, *, sync: bool) -> Targets:
    """With `sync`, the sessions are synced first, so that a mark covers them as they are now."""
    from openloops.adapters.transcripts.find import Found, find_transcripts

    found = find_transcripts() if sync else Found({}, [], [], [])
    records = load_records()
    stored = {*map(_catalog.session_of, store.keys()), *records.join.annotations.added}
    with_digest, on_disk = _Names(stored), _Names(found.sessions)
    whole: set[str] = set()
    numbers: dict[str, set[str]] = {}
    for one in given:
        start = _catalog.session_named(one, [*with_digest.near(one), *on_disk.near(one)])
        # The short ids that lists show are only unique among the digests, so those come first.
        candidates = named_by(start, with_digest.near(start)) or on_disk.near(start)
        session = _catalog.resolve(start, candidates, store)
        if start == one:
            whole.add(session)
        else:
            numbers.setdefault(session, set()).add(one.removeprefix(f"{start}."))
    sessions = whole | numbers.keys()
    errors = catch_up(store, found, sessions)
    rows = _catalog.rows_named(store, sessions, records=records)
    rows.add_errors(errors)
    return Targets(rows, {session: numbers[session] for session in sessions - whole})


class _Names:
    """Sessions by the start of their ids, so that naming a thousand costs little more than one."""

    def __init__(self, sessions: Collection[str]) -> None:
        self._all = sessions
        self._by_start: dict[str, list[str]] = {}
        for session in sessions:
            for name in filter(None, (session, alias(session))):
                self._by_start.setdefault(name[:SHORT_ID], []).append(session)

    def near(self, given: str) -> Collection[str]:
        """Some sessions, among which are all that `given` may name."""
        if len(split_loop_id(given)[0]) < SHORT_ID:
            return self._all
        return self._by_start.get(given[:SHORT_ID], [])


def targets_in(rows: Rows, given: str) -> Targets:
    """What `given` means of the one session in `rows`, which it is known to name."""
    [row] = rows
    is_whole = _catalog.session_named(given, [row["session"]]) == given
    return Targets(rows, {} if is_whole else {row["session"]: {split_loop_id(given)[1]}})


def one_loop(given: str, store: DigestStore) -> JoinedLoop:
    """The loop that an id names. A session's id will do if that leaves no doubt."""
    targets = named([given], store, sync=False)
    [row] = targets.rows
    loops = targets.loops_of(row, load_records())
    candidates = [one for one in loops if one.state == OPEN] or loops
    if not candidates:
        raise NoSuchSession(f"session {row['short_id']} has no loop")
    if len(candidates) > 1:
        rows = loop_rows(candidates, store)
        choices = "".join(f"\n  {one['id']}  {shorten(one['text'], _IN_A_CHOICE)}" for one in rows)
        raise UsageError(f"session {row['short_id']} has several loops; name one of:{choices}")
    return candidates[0]
