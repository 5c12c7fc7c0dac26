"""`ol undo`: take back the last thing that was decided on this machine."""

from typing import TypedDict

from openloops.adapters import marks as stored_marks
from openloops.adapters.label import default_source
from openloops.adapters.locks import locked
from openloops.adapters.store import Digests, DigestStore, store_of
from openloops.core.errors import Failure, Problem
from openloops.core.loops.annotations import Annotation, row_of_added
from openloops.core.loops.join import JoinedLoop
from openloops.core.loops.lists import LoopRow, in_order
from openloops.core.loops.mark_files import Decision
from openloops.core.loops.marks import Mark
from openloops.tools import _catalog
from openloops.tools._outgoing import loop_rows
from openloops.tools._records import Records, load_records


class Undone(TypedDict):
    action: str
    undone: str  # `done`, `snoozed`, `reopened`, `note`, `added`, `muted` or `unmuted`.
    at: str  # When that had been decided.
    by: str  # This is `agent` if an agent had decided it.
    text: str  # The note, the added loop or the projects that are gone now.
    loops: list[LoopRow]  # The loops that it concerned, as they are now.
    errors: list[Problem]


def undo(*, action: str | None = None, digests_store: Digests | None = None) -> Undone:
    """Take back the last mark, note, added loop or muting. Run it again for the one before.

    `action` picks another than the last, by the `action` in its result.
    """
    with locked(stored_marks.lock_file()):
        taken = stored_marks.take_back(default_source(), action or "")
    if not taken:
        raise Failure("there is nothing to undo on this machine", cure="`ol reopen ID` may do")
    store, records, first = store_of(digests_store), load_records(), taken[0]
    words = [one.text or one.project for one in taken if isinstance(one, Annotation)]
    return Undone(
        action=first.action,
        undone=first.mark if isinstance(first, Mark) else first.type,
        at=first.at,
        by=first.by,
        text=", ".join(words),
        loops=loop_rows(in_order(_loops_concerned(taken, store, records)), store),
        errors=_catalog.errors_of(store, records),
    )


def _loops_concerned(
    taken: list[Decision], store: DigestStore, records: Records
) -> list[JoinedLoop]:
    by_session = {one.session: one for one in taken}
    keys = {key: _catalog.session_of(key) for key in store.keys()}  # noqa: SIM118
    rows = _catalog.rows_of(store, (key for key in keys if keys[key] in by_session), records)
    added = records.join.annotations.added
    rows += (row_of_added(added[session]) for session in by_session if session in added)
    _catalog.set_short_ids(rows, {*keys.values(), *added})

    def was_concerned(joined: JoinedLoop) -> bool:
        decision = by_session[joined.session["session"]]
        if isinstance(decision, Mark):
            return decision.whole_session or joined.loop.number in decision.loops
        return joined.loop.number == decision.loop

    return list(filter(was_concerned, records.loops_of(rows)))
