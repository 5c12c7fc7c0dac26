"""Bare `ol`: sync, then say what was left open."""

from collections import Counter
from time import time
from typing import TypedDict

from openloops.adapters.cache import Cache
from openloops.adapters.files import StrPath
from openloops.adapters.jobs import overdue
from openloops.adapters.label import default_source
from openloops.adapters.store import Digests, store_of
from openloops.adapters.transcripts.expiry import expiring
from openloops.adapters.transcripts.find import Found
from openloops.core.digest.filters import CONTINUED, RUNNING, SCRIPTED, in_list, list_of, listed
from openloops.core.digest.rows import Row, Rows
from openloops.core.errors import Mistyped, Problem, in_words
from openloops.core.ids import ARCHIVE, KINDS, OPEN
from openloops.core.loops.marks import DONE, SNOOZED
from openloops.core.times import DAY
from openloops.tools import _catalog
from openloops.tools._origins import Sessions, origin_of
from openloops.tools._outgoing import loop_rows, mask_rows
from openloops.tools._records import load_records
from openloops.tools.loops import Loops, list_loops, of_sessions, wanted_by
from openloops.tools.sync import Progress, Synced, run_sync

WARN_AHEAD = 7 * DAY  # Someone who runs `ol` once a week still hears of a transcript in time.


class Counts(TypedDict):
    open: int
    kinds: dict[str, int]
    unsure: int  # How many of the open ones have a verdict of low confidence.
    archived: int
    done: int
    snoozed: int
    scripted: int  # Open sessions that a script drove. `open` leaves them out.
    continued: int  # Sessions that went on in the background, under another id.
    running: int  # Sessions that are in the middle of a turn now.


class Expiring(TypedDict):
    """An open session whose agent will soon delete its transcript."""

    session: str
    short_id: str
    days: int  # 0 once it may go at any time.


class Brief(TypedDict):
    loops: Loops  # The default list. The next three keys are about sessions.
    rows: list[Row]
    more: int  # How many open sessions the limit cut off.
    counts: Counts | None  # None if nothing is known to be open, but not all could be read.
    complete: bool  # False if a digest or a marks file could not be read.
    expiring: list[Expiring]
    warnings: list[str]
    sync: Synced
    errors: list[Problem]


def brief(
    *,
    limit: _catalog.Limit = 20,
    source: _catalog.Source = None,
    project: _catalog.Project = None,
    confidence: _catalog.Confidence = None,
    kind: _catalog.Kind = None,
    branch: _catalog.Branch = None,
    since: _catalog.Since = None,
    here: _catalog.Here = False,
    scripted: _catalog.Scripted = False,
    transcript_source: Sessions | None = None,
    digests_store: Digests | None = None,
    state_dir: StrPath | None = None,
    progress: Progress | None = None,
) -> Brief:
    """Sync, then list the loops that your sessions left and that are still open."""
    filters = _catalog.filters_of(project, branch, kind, confidence, since, here)
    label, store, origin = default_source(), store_of(digests_store), origin_of(transcript_source)
    warning = overdue(time())
    synced = run_sync(origin, store, label, Cache(state_dir, label), progress=progress)
    records = load_records()
    try:
        stored = _catalog.rows_of(store, _catalog.keys_of(store, source), records)
        sessions = _catalog.narrow(stored, of_sessions(filters))
    except Mistyped as mistake:
        # A sync reports some problems only once, so they must not be lost with this result.
        problems = map(in_words, synced["errors"])
        raise Mistyped("\n".join([str(mistake), *problems])) from None
    wanted = wanted_by(filters, records, scripted)
    loops = list_loops(sessions, records, wanted, limit, lambda chosen: loop_rows(chosen, store))
    rows = _catalog.narrow(sessions, filters._replace(project=None, branch=None, place=None))
    result = brief_of(rows, loops, synced, limit=limit, scripted=scripted)
    mask_rows(result["rows"], store)
    result["expiring"] = _expiring(rows, origin.found, scripted)
    if warning:
        result["warnings"].append(warning)
    return result


def brief_of(
    rows: Rows, loops: Loops, synced: Synced, *, limit: int | None, scripted: bool
) -> Brief:
    """The open list and the counts of some rows."""
    shown = listed(rows, OPEN, scripted=scripted, limit=limit)
    counts = counts_of(rows, scripted=scripted)
    new_errors = [error for error in shown.errors if error not in synced["errors"]]
    return Brief(
        loops=loops,
        rows=shown,
        more=shown.over_limit,
        counts=None if shown.errors and not counts["open"] else counts,
        complete=not shown.errors,
        expiring=[],
        warnings=list(synced["warnings"]),
        sync=synced,
        errors=synced["errors"] + new_errors,
    )


def counts_of(rows: list[Row], *, scripted: bool = False) -> Counts:
    headings = Counter(map(list_of, rows))
    opened = in_list(rows, OPEN, scripted=scripted)
    kinds = Counter(row["kind"] or "unfinished" for row in opened)
    # A digest from a later release may have a kind that this one does not know.
    in_order = [*KINDS, *kinds]
    return Counts(
        open=len(opened),
        kinds={kind: kinds[kind] for kind in in_order if kinds[kind]},
        unsure=sum(row["confidence"] != "high" for row in opened),
        archived=headings[ARCHIVE],
        done=headings[DONE],
        snoozed=headings[SNOOZED],
        scripted=0 if scripted else headings[SCRIPTED],
        continued=headings[CONTINUED],
        running=headings[RUNNING],
    )


def _expiring(rows: list[Row], found: Found, scripted: bool) -> list[Expiring]:
    """The open and snoozed sessions whose transcripts may go within a week, soonest first."""
    wanted = in_list(rows, OPEN, scripted=scripted) + in_list(rows, SNOOZED, scripted=scripted)
    short_ids = {row["session"]: row["short_id"] for row in wanted}
    now = time()
    soon = []
    for session, deleted_at in expiring(found, short_ids, before=now + WARN_AHEAD).items():
        days = max(0, int((deleted_at - now) // DAY))
        soon.append(Expiring(session=session, short_id=short_ids[session], days=days))
    return sorted(soon, key=lambda one: one["days"])
