"""`ol loops`: the loops that the stored digests hold, as they stand now. It does not sync."""

from collections.abc import Callable
from typing import Annotated, TypedDict

from openloops.adapters.store import Digests, store_of
from openloops.core.digest.filters import ALL, Filters, choice, first
from openloops.core.digest.rows import Rows
from openloops.core.errors import Problem
from openloops.core.ids import OPEN
from openloops.core.loops.join import STATES, JoinedLoop
from openloops.core.loops.lists import LoopCounts, LoopRow, Wanted, choose
from openloops.core.loops.loop import WEIGHTS
from openloops.tools import _catalog
from openloops.tools._options import Option, read_only
from openloops.tools._outgoing import loop_rows
from openloops.tools._recheck import recheck_git
from openloops.tools._records import Records, load_records


class Loops(TypedDict):
    rows: list[LoopRow]
    more: int  # How many rows the limit cut off.
    counts: LoopCounts | None  # None if no loop is known to be open, but not all could be read.
    checked_at: str  # When `ol check` last got an answer from GitHub here, or "".
    errors: list[Problem]  # With any, there may be more loops than these.


@read_only
def loops(
    *,
    state: Annotated[
        str | None, Option(f"list every loop that is {', '.join(STATES)}, or {ALL} of them")
    ] = None,
    weight: Annotated[
        str | None,
        Option(f"only these, comma-separated: {', '.join(WEIGHTS)}", "-w", repeatable=True),
    ] = None,
    session: Annotated[str | None, Option("only this session's loops", metavar="ID")] = None,
    source: _catalog.Source = None,
    project: _catalog.Project = None,
    confidence: _catalog.Confidence = None,
    kind: _catalog.Kind = None,
    branch: _catalog.Branch = None,
    since: _catalog.Since = None,
    here: _catalog.Here = False,
    scripted: _catalog.Scripted = False,
    limit: _catalog.Limit = 20,
    digests_store: Digests | None = None,
) -> Loops:
    """List the open loops that must be dealt with, then the routine ones of the last week.

    `counts` has every loop that passes the filters, whether it is listed or not.
    """
    state = choice("state", state, (*STATES, ALL))
    weights = None
    if weight:
        weights = frozenset(
            choice("weight", one.strip(), WEIGHTS) or "" for one in weight.split(",")
        )
    filters = _catalog.filters_of(project, branch, kind, confidence, since, here)
    unrecorded = recheck_git(store_of(digests_store))
    store, records = store_of(digests_store), load_records()
    if session:
        rows = _catalog.rows_named(store, [session], source, records)
        # Whoever names a session wants all that it left open, however light or old.
        state, scripted = state or OPEN, True
    else:
        rows = _catalog.rows_of(store, _catalog.keys_of(store, source), records)
    wanted = wanted_by(filters, records, scripted)._replace(state=state, weights=weights)
    rows = _catalog.narrow(rows, of_sessions(filters))
    result = list_loops(rows, records, wanted, limit, lambda chosen: loop_rows(chosen, store))
    result["errors"] = [*result["errors"], *unrecorded]
    return result


def of_sessions(filters: Filters) -> Filters:
    """The filters that choose sessions. The others are asked of each loop."""
    return filters._replace(kinds=None, confidence=None, since=None)


def wanted_by(filters: Filters, records: Records, scripted: bool) -> Wanted:
    """The default list, narrowed by the filters."""
    return Wanted(
        now=records.join.now,
        kinds=filters.kinds,
        confidence=filters.confidence,
        since=filters.since,
        scripted=scripted,
    )


def list_loops(
    sessions: Rows,
    records: Records,
    wanted: Wanted,
    limit: int | None,
    as_rows: Callable[[list[JoinedLoop]], list[LoopRow]],
) -> Loops:
    chosen, counts = choose(records.loops_of(sessions), wanted)
    shown = first(chosen, limit)
    return Loops(
        rows=as_rows(shown),
        more=len(chosen) - len(shown),
        counts=None if sessions.errors and not chosen else counts,
        checked_at=records.checked_at,
        errors=sessions.errors,
    )
