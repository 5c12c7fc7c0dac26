"""`ol loops`: the loops that the stored digests hold, as they stand now. It does not sync."""

import os
from contextlib import suppress
from typing import Annotated, TypedDict

from openloops.adapters.last_look import last_look
from openloops.adapters.store import Digests, store_of
from openloops.adapters.worktrees import repository_name_at
from openloops.core.digest.filters import ALL, Filters, choice, choices, first
from openloops.core.errors import Problem
from openloops.core.ids import OPEN
from openloops.core.loops.index import SessionEntry
from openloops.core.loops.join import STATES
from openloops.core.loops.lists import LoopCounts, LoopRow, News, Wanted, choose
from openloops.core.loops.loop import WEIGHTS
from openloops.core.times import stamp
from openloops.tools import _catalog
from openloops.tools._listing import SessionIndex
from openloops.tools._options import Option, read_only
from openloops.tools._recheck import recheck_git
from openloops.tools._records import Records, load_records


class Loops(TypedDict):
    rows: list[LoopRow]
    more: int  # How many rows the limit cut off.
    counts: LoopCounts | None  # None if no loop is known to be open, but not all could be read.
    news: News
    last_look: str  # When the user last looked at the list, or "" if they never have.
    checked_at: str  # When `ol check` last got an answer from GitHub here, or "".
    errors: list[Problem]  # With any, there may be more loops than these.


@read_only
def loops(
    *,
    state: Annotated[
        str | None, Option(f"list every loop that is {', '.join(STATES)}, or {ALL} of them")
    ] = None,
    weight: _catalog.Weight = None,
    session: Annotated[str | None, Option("only this session's loops", metavar="ID")] = None,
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
    limit: _catalog.Limit = _catalog.USUAL_LIMIT,
    digests_store: Digests | None = None,
) -> Loops:
    """List the open loops that must be dealt with, then the routine ones of the last week.

    `counts` has every loop that passes the filters, whether it is listed or not.
    """
    state = choice("state", state, (*STATES, ALL))
    weights = choices("weight", weight, WEIGHTS)
    filters = _catalog.filters_of(project, branch, kind, confidence, since, here, until, agent)
    store = store_of(digests_store)
    unrecorded = recheck_git(store)
    records = load_records()
    named = _catalog.rows_named(store, [session], source, records) if session else None
    listing = SessionIndex(store, source, records, named)
    wanted = wanted_by(filters, records, scripted)._replace(state=state, weights=weights)
    if session:
        # Whoever names a session wants all that it left open, however light or old.
        wanted = wanted._replace(state=state or OPEN, scripted=True, muted=())
    result = list_loops(listing, wanted, limit, listing.in_places(filters, with_added=True))
    result["errors"] += unrecorded
    return result


def wanted_by(filters: Filters, records: Records, scripted: bool) -> Wanted:
    """The default list, narrowed by the filters, for a user who stands in this folder."""
    home_project = ""
    with suppress(OSError):  # The folder may have been removed.
        home_project = repository_name_at(os.getcwd())
    # Whoever asks for a project wants to see it, even if it is muted.
    asks_for_a_project = filters.project or filters.place
    return Wanted(
        now=records.join.now,
        filters=filters,
        scripted=scripted,
        muted=() if asks_for_a_project else records.join.annotations.muted,
        home_project=home_project,
        last_look=last_look(),
    )


def list_loops(
    listing: SessionIndex, wanted: Wanted, limit: int | None, entries: list[SessionEntry]
) -> Loops:
    """`entries` are the sessions of the listing that are in the places asked for."""
    chosen = choose(entries, wanted)
    shown = first(chosen.loops, limit)
    rows = listing.loop_rows(shown)
    return Loops(
        rows=rows,
        more=len(chosen.loops) - len(shown),
        counts=None if listing.errors and not chosen.loops else chosen.counts,
        news=chosen.news,
        last_look=stamp(wanted.last_look) if wanted.last_look else "",
        checked_at=listing.records.checked_at,
        errors=listing.errors,
    )
