"""`ol inbox`: every loop, sorted into the trays that the picker shows."""

from typing import Annotated, TypedDict

from openloops.adapters.store import Digests, store_of
from openloops.core.digest.filters import ALL, choices, first
from openloops.core.errors import Problem
from openloops.core.ids import OPEN
from openloops.core.loops.evidence import CONTINUED, SETTLED
from openloops.core.loops.index import LoopEntry, SessionEntry
from openloops.core.loops.lists import OLDER, LoopRow, News, choose, no_news
from openloops.core.loops.loop import OPTIONAL, WEIGHTS
from openloops.core.loops.marks import DONE, SNOOZED
from openloops.tools import _catalog
from openloops.tools._listing import SessionIndex
from openloops.tools._options import Option
from openloops.tools.loops import wanted_by

TRAYS = (OPEN, OPTIONAL, SNOOZED, SETTLED, DONE)
A_SCREENFUL = 50

# The tray of each heading of `LoopCounts` that the default list leaves out, if it has one.
_TRAY_BY_HEADING = {
    OLDER: OPTIONAL,
    OPTIONAL: OPTIONAL,
    SNOOZED: SNOOZED,
    SETTLED: SETTLED,
    CONTINUED: SETTLED,
    DONE: DONE,
}


class Tray(TypedDict):
    rows: list[LoopRow]
    more: int  # How many rows the limit cut off.


class Inbox(TypedDict):
    trays: dict[str, Tray]  # The first of `TRAYS` is the default list.
    left_out: dict[str, int]  # How many open loops are in no tray, by heading of `LoopCounts`.
    news: News
    errors: list[Problem]  # With any, there may be more loops than these.


def inbox(
    *,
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
    scripted: _catalog.Scripted = False,
    limit: Annotated[
        int, Option("with --json, at most this many rows of each tray; 0 for all", metavar="N")
    ] = A_SCREENFUL,
    digests_store: Digests | None = None,
) -> Inbox:
    """Work through the loops on a full screen, with one key for each decision.

    Called from Python, it only gives the loops of each tray, and does not sync.
    """
    weights = choices("weight", weight, WEIGHTS)
    filters = _catalog.filters_of(project, branch, kind, confidence, since, here, until, agent)
    listing = SessionIndex(store_of(digests_store), source)
    wanted = wanted_by(filters, listing.records, scripted)._replace(weights=weights)
    by_default = wanted.listed_headings()
    chosen = choose(listing.in_places(filters, with_added=True), wanted._replace(state=ALL))

    sorted_out: dict[str, list[tuple[SessionEntry, LoopEntry]]] = {name: [] for name in TRAYS}
    left_out: dict[str, int] = {}
    for pair in chosen.loops:
        heading = wanted.heading_of(*pair)
        if name := (OPEN if heading in by_default else _TRAY_BY_HEADING.get(heading)):
            sorted_out[name].append(pair)
        else:
            left_out[heading] = left_out.get(heading, 0) + 1

    trays = {}
    for name, pairs in sorted_out.items():
        shown = first(pairs, limit)
        rows = listing.loop_rows(shown)
        trays[name] = Tray(rows=rows, more=len(pairs) - len(shown))
    # Before the first look, everything would be news.
    news = chosen.news if wanted.last_look else no_news()
    return Inbox(trays=trays, left_out=left_out, news=news, errors=listing.errors)
