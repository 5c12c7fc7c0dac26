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
from openloops.core.digest.filters import CONTINUED, RUNNING, SCRIPTED, is_in_list, list_of
from openloops.core.digest.rows import Row
from openloops.core.errors import Mistyped, Problem, in_words
from openloops.core.ids import ARCHIVE, KINDS, OPEN
from openloops.core.loops.annotations import ADDED
from openloops.core.loops.index import SessionEntry, with_standing
from openloops.core.loops.lists import Wanted
from openloops.core.loops.marks import DONE, SNOOZED
from openloops.core.times import DAY
from openloops.tools import _catalog
from openloops.tools._listing import SessionIndex, of_list, standings_of
from openloops.tools._origins import Sessions, origin_of
from openloops.tools._outgoing import mask_rows
from openloops.tools.loops import Loops, list_loops, wanted_by
from openloops.tools.sync import Progress, Synced, run_sync

WARN_AHEAD = 7 * DAY  # Someone who runs `ol` once a week still hears of a transcript in time.


class Screenful(int):
    """A limit that the command line chose. It shows only loops, and cuts them further to fit."""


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
    limit: _catalog.Limit = _catalog.USUAL_LIMIT,
    source: _catalog.Source = None,
    project: _catalog.Project = None,
    confidence: _catalog.Confidence = None,
    kind: _catalog.Kind = None,
    branch: _catalog.Branch = None,
    agent: _catalog.OfAgent = None,
    since: _catalog.Since = None,
    until: _catalog.Until = None,
    here: _catalog.Here = False,
    scripted: _catalog.Scripted = False,
    transcript_source: Sessions | None = None,
    digests_store: Digests | None = None,
    state_dir: StrPath | None = None,
    progress: Progress | None = None,
) -> Brief:
    """Sync, then list the loops that your sessions left and that are still open."""
    filters = _catalog.filters_of(project, branch, kind, confidence, since, here, until, agent)
    label, store, origin = default_source(), store_of(digests_store), origin_of(transcript_source)
    warning = overdue(time())
    synced = run_sync(origin, store, label, Cache(state_dir, label), progress=progress)
    try:
        listing = SessionIndex(store, source)
        wanted = wanted_by(filters, listing.records, scripted)
        result = brief_of(listing, wanted, synced, limit=limit, found=origin.found)
    except Mistyped as mistake:
        # A sync reports some problems only once, so they must not be lost with this result.
        problems = map(in_words, synced["errors"])
        raise Mistyped("\n".join([str(mistake), *problems])) from None
    if warning:
        result["warnings"].append(warning)
    return result


def brief_of(
    listing: SessionIndex, wanted: Wanted, synced: Synced, *, limit: int | None, found: Found | None
) -> Brief:
    """The default list, and the open sessions with their counts."""
    filters, scripted = wanted.filters, wanted.scripted
    in_places = listing.in_places(filters, with_added=True)
    loops = list_loops(listing, wanted, limit, in_places)
    sessions = [entry for entry in in_places if entry.standing["rule"] != ADDED]
    sessions = with_standing(sessions, filters)
    most_sessions = 1 if isinstance(limit, Screenful) else limit
    shown = listing.listed(sessions, OPEN, scripted=scripted, limit=most_sessions)
    mask_rows(shown, listing.store)
    counts = _counts_of(sessions, scripted)
    new_errors = [error for error in shown.errors if error not in synced["errors"]]
    return Brief(
        loops=loops,
        rows=shown,
        more=shown.over_limit,
        counts=None if shown.errors and not counts["open"] else counts,
        complete=not shown.errors,
        expiring=_expiring(listing, sessions, found, scripted) if found else [],
        warnings=list(synced["warnings"]),
        sync=synced,
        errors=synced["errors"] + new_errors,
    )


def _counts_of(sessions: list[SessionEntry], scripted: bool) -> Counts:
    headings: Counter[str] = Counter()
    kinds: Counter[str] = Counter()
    unsure = 0
    for standing, count in standings_of(sessions):
        headings[list_of(standing)] += count
        if is_in_list(standing, OPEN, scripted=scripted):
            kinds[standing["kind"] or "unfinished"] += count
            unsure += 0 if standing["confidence"] == "high" else count
    # A digest from a later release may have a kind that this one does not know.
    in_order = [*KINDS, *kinds]
    return Counts(
        open=kinds.total(),
        kinds={kind: kinds[kind] for kind in in_order if kinds[kind]},
        unsure=unsure,
        archived=headings[ARCHIVE],
        done=headings[DONE],
        snoozed=headings[SNOOZED],
        scripted=0 if scripted else headings[SCRIPTED],
        continued=headings[CONTINUED],
        running=headings[RUNNING],
    )


def _expiring(
    listing: SessionIndex, sessions: list[SessionEntry], found: Found, scripted: bool
) -> list[Expiring]:
    """The open and snoozed sessions whose transcripts may go within a week, soonest first."""
    wanted = {
        entry.session: entry
        for state in (OPEN, SNOOZED)
        for entry in of_list(sessions, state, scripted=scripted)
    }
    now = time()
    soon = []
    for session, deleted_at in expiring(found, wanted, before=now + WARN_AHEAD).items():
        days = max(0, int((deleted_at - now) // DAY))
        short_id = listing.short_id_of(wanted[session])
        soon.append(Expiring(session=session, short_id=short_id, days=days))
    return sorted(soon, key=lambda one: one["days"])
