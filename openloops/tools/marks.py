"""`ol done`, `ol snooze`, `ol reopen` and `ol resolve`. A mark replaces the last, and none is in a
digest."""

from collections.abc import Collection, Sequence
from datetime import datetime
from time import time
from typing import Annotated, NamedTuple, TypedDict

from openloops.adapters import marks as stored_marks
from openloops.adapters.label import default_source
from openloops.adapters.locks import locked
from openloops.adapters.store import Digests, DigestStore, store_of
from openloops.core import days
from openloops.core.digest.filters import Filters, choices
from openloops.core.digest.rows import SENTENCE, Row, Rows, public
from openloops.core.errors import Problem, UsageError
from openloops.core.ids import OPEN
from openloops.core.loops.annotations import ADDED
from openloops.core.loops.join import JoinedLoop
from openloops.core.loops.lists import LoopRow, choose, loop_id
from openloops.core.loops.loop import WEIGHTS
from openloops.core.loops.marks import BY_AGENT, DONE, REOPENED, SNOOZED, Mark, new_mark
from openloops.core.loops.stored import WHOLE_SESSION
from openloops.core.times import span
from openloops.tools import _actions, _catalog
from openloops.tools._actions import LoopId, OneLoopId, Targets
from openloops.tools._listing import SessionIndex
from openloops.tools._options import Option, for_agents
from openloops.tools._outgoing import loop_rows, mask_rows
from openloops.tools._records import Records, load_records
from openloops.tools.loops import wanted_by

OlderThan = Annotated[
    str | None, Option("only sessions with no turn for this long: 30d, 6mo", metavar="SPAN")
]
Scripted = Annotated[bool, Option("with filters, the sessions that a script drove too")]
DryRun = Annotated[bool, Option("only show what would be marked", "-n")]


class Marked(TypedDict):
    mark: str
    action: str  # What `undo` takes. It is "" if nothing was marked.
    loops: list[LoopRow]  # The loops that were marked, as they are now.
    rows: list[Row]  # Their sessions.
    dry_run: bool  # If true, nothing was marked, and these are what would be.
    errors: list[Problem]


class _Bulk(NamedTuple):
    """The filters that choose open loops in place of ids."""

    filters: Filters
    weight: str | None
    source: str | None
    older_than: str | None
    scripted: bool
    among: Collection[str] | None

    def is_given(self) -> bool:
        narrows = any(self.filters) or self.filters.has_times()
        return narrows or bool(self.weight or self.source or self.older_than)


def done(
    *sessions: LoopId,
    older_than: OlderThan = None,
    weight: _catalog.Weight = None,
    source: _catalog.Source = None,
    project: _catalog.Project = None,
    confidence: _catalog.Confidence = None,
    kind: _catalog.Kind = None,
    branch: _catalog.Branch = None,
    agent: _catalog.OfAgent = None,
    since: _catalog.Since = None,
    until: _catalog.Until = None,
    here: _catalog.Here = False,
    scripted: Scripted = False,
    dry_run: DryRun = False,
    among: Collection[str] | None = None,
    sync: bool = True,
    digests_store: Digests | None = None,
) -> Marked:
    """Mark loops as done: those that you name, or every open one that passes the filters.

    A new turn of their session brings back only new loops. `among` keeps the filters to some loops
    or sessions, such as those that a dry run gave. Without `sync`, no transcript is read first.
    """
    filters = _catalog.filters_of(project, branch, kind, confidence, since, here, until, agent)
    bulk = _Bulk(filters, weight, source, older_than, scripted, among)
    store = store_of(digests_store)
    targets = _targets(sessions, bulk, store, sync=sync and not dry_run)
    return _mark(targets, store, DONE, dry_run=dry_run)


def snooze(
    *sessions: Annotated[
        str, Option("ids, then until when: 3d, tomorrow, monday or a date (1d)", metavar="ID")
    ],
    duration: str | None = None,
    older_than: OlderThan = None,
    weight: _catalog.Weight = None,
    source: _catalog.Source = None,
    project: _catalog.Project = None,
    confidence: _catalog.Confidence = None,
    kind: _catalog.Kind = None,
    branch: _catalog.Branch = None,
    agent: _catalog.OfAgent = None,
    since: _catalog.Since = None,
    until: _catalog.Until = None,
    here: _catalog.Here = False,
    scripted: Scripted = False,
    dry_run: DryRun = False,
    among: Collection[str] | None = None,
    sync: bool = True,
    digests_store: Digests | None = None,
) -> Marked:
    """Keep loops off the list for a while: those that you name, or all that pass the filters.

    The last argument, or else `duration`, may say until when. It is a day from now otherwise.
    """
    if sessions and until and not days.is_a_time(sessions[-1], datetime.now()):
        raise UsageError(f"--until is a filter; to snooze until then, write `ID {until}`")
    filters = _catalog.filters_of(project, branch, kind, confidence, since, here, until, agent)
    bulk = _Bulk(filters, weight, source, older_than, scripted, among)
    store = store_of(digests_store)
    if duration is None:
        sessions, duration = _ids_and_duration(sessions, bulk, store)
    end = days.end_of_snooze(duration, datetime.now()).timestamp()
    if end < time() - 1:
        raise UsageError(f"{duration!r} is not in the future; give a later time")
    targets = _targets(sessions, bulk, store, sync=sync and not dry_run)
    return _mark(targets, store, SNOOZED, until=end, dry_run=dry_run)


def reopen(*sessions: LoopId, sync: bool = True, digests_store: Digests | None = None) -> Marked:
    """Put loops back on the list, whatever evidence says. An archived session works too."""
    if not sessions:
        raise UsageError("name the loops or sessions to reopen")
    store = store_of(digests_store)
    return _mark(_actions.named(sessions, store, sync=sync), store, REOPENED)


@for_agents
def resolve(
    loop: OneLoopId,
    reason: Annotated[str, Option("what shows that it was dealt with", metavar="REASON")],
    *,
    digests_store: Digests | None = None,
) -> Marked:
    """Close one loop as an agent, with the reason. The user sees who closed it, and can undo that.

    Close a loop only when you have seen that it is dealt with, or when the user says so.
    """
    reason = _actions.words_to_store(reason, "the reason", SENTENCE)
    store = store_of(digests_store)
    one = _actions.one_loop(loop, store)
    if one.state == DONE:
        raise UsageError(f"{loop_id(one)} is done already")
    targets = Targets(Rows([one.session]), {one.session["session"]: {one.loop.number}})
    return _mark(targets, store, DONE, agents_reason=reason)


def _ids_and_duration(
    words: tuple[str, ...], bulk: _Bulk, store: DigestStore
) -> tuple[tuple[str, ...], str]:
    """Tell `ID ID` from `ID 3d`. With filters no id is given, so the words are all the time."""
    if bulk.is_given() and len(words) == 1:
        return (), words[0]
    # A time may be two words, as in `next monday` and `2 weeks`.
    for length in (2, 1):
        ids, duration = words[:-length], " ".join(words[-length:])
        if (ids or bulk.is_given()) and days.is_a_time(duration, datetime.now()):
            return ids, duration
    if len(words) > 1:
        try:
            _actions.named(words[-1:], store, sync=False)
        except KeyError:
            if "." not in words[-1] and len(words[-1]) != len("e1407479"):
                return words[:-1], words[-1]  # It is more likely a mistyped time than an id.
    return words, "1d"


def _targets(ids: Sequence[str], bulk: _Bulk, store: DigestStore, *, sync: bool) -> Targets:
    if bool(ids) == bulk.is_given():
        raise UsageError(
            "name the loops or sessions to mark, or give filters such as --project or "
            "--older-than, but not both"
        )
    if ids:
        return _actions.named(ids, store, sync=sync)
    targets = _passing(bulk, store)
    if sync and targets.rows:
        # A session may have gone on since the last sync, and then it may no longer pass.
        errors = _actions.named(list(targets.numbers), store, sync=True).rows.errors
        store.note_change()
        targets = _passing(bulk, store)
        targets.rows.add_errors(errors)
    # Where only sessions were chosen, a mark also covers what a later release finds in them.
    filters = bulk.filters
    if bulk.weight or filters.kinds or filters.confidence or filters.has_times():
        return targets
    records = load_records()
    for row in targets.rows:
        if len(targets.numbers[row["session"]]) == len(records.join.loops_of(row)):
            del targets.numbers[row["session"]]
    return targets


def _passing(bulk: _Bulk, store: DigestStore) -> Targets:
    """The open loops of any weight and age that pass the filters."""
    cutoff = time() - span(bulk.older_than, usually_months=True) if bulk.older_than else None
    weights = choices("weight", bulk.weight, WEIGHTS)
    listing = SessionIndex(store, bulk.source)
    if store.errors and not listing.sessions:
        raise _catalog.failure_of(store.errors[0])
    entries = listing.in_places(bulk.filters, with_added=True)
    if cutoff is not None:
        entries = [entry for entry in entries if 0 < entry.when < cutoff]
    wanted = wanted_by(bulk.filters, listing.records, bulk.scripted)
    chosen = choose(entries, wanted._replace(state=OPEN, weights=weights)).loops
    rows: dict[str, Row] = {}
    numbers: dict[str, set[str]] = {}
    for one in listing.loops(chosen):
        session = one.session["session"]
        if bulk.among is None or session in bulk.among or loop_id(one) in bulk.among:
            rows[session] = one.session
            numbers.setdefault(session, set()).add(one.loop.number)
    return Targets(Rows(rows.values(), listing.errors), numbers)


def _mark(
    targets: Targets,
    store: DigestStore,
    mark: str,
    *,
    until: float = 0,
    agents_reason: str = "",
    dry_run: bool = False,
) -> Marked:
    action = ""
    if targets.rows and not dry_run:
        action, by = _actions.new_action(), BY_AGENT if agents_reason else ""
        with locked(stored_marks.lock_file()):
            records = load_records()
            new = [_new_mark(row, targets, records, mark, until) for row in targets.rows]
            signed = [one._replace(action=action, by=by, reason=agents_reason) for one in new]
            stored_marks.add(default_source(), signed)
    records = load_records()
    for row in targets.rows:
        records.join.update(row)
    loops = [one for row in targets.rows for one in _loops_meant(row, targets, records, mark)]
    rows = [public(row) for row in targets.rows if row["rule"] != ADDED]
    mask_rows(rows, store)
    return Marked(
        mark=mark,
        action=action,
        loops=loop_rows(loops, store),
        rows=rows,
        dry_run=dry_run,
        errors=targets.rows.errors,
    )


def _new_mark(row: Row, targets: Targets, records: Records, mark: str, until: float) -> Mark:
    meant = [one.loop.number for one in _loops_meant(row, targets, records, mark)]
    # A mark on a whole session also covers the loops that a later release may find in it.
    is_whole = row["session"] not in targets.numbers or WHOLE_SESSION in meant
    if len(meant) < len(records.join.loops_of(row)):
        is_whole = False
    earlier = records.join.marks.on(row)
    return new_mark(row, mark, earlier, time(), loops=meant, whole_session=is_whole, until=until)


def _loops_meant(row: Row, targets: Targets, records: Records, mark: str) -> list[JoinedLoop]:
    loops = targets.loops_of(row, records)
    if mark == SNOOZED and row["session"] not in targets.numbers:
        # Snoozing a session must not bring back, when it ends, the loops that were done.
        return [one for one in loops if one.state != DONE] or loops
    return loops
