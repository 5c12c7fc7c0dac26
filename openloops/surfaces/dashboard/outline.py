"""What goes where on the page, and which of its counts can be trusted."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from heapq import nsmallest
from typing import Any, NamedTuple

from openloops.core.digest.notices import leaves_counts_exact
from openloops.core.errors import in_words
from openloops.core.github.results import Blocked, Owed
from openloops.core.loops.lists import LoopRow
from openloops.core.loops.loop import MUST
from openloops.core.times import DAY, moment
from openloops.tools.dashboard import Sessions, Snapshot

# These issues share a last group, so that they bury none that can be acted on.
_NOTHING_TO_DO = {"blocked": "still waiting", "discharged": "already done"}
# Each bar of the chart: its label, how that is said aloud, and the day on which it begins.
_AGES = (
    ("<1d", "under a day", 0),
    ("<1w", "a day to a week", 1),
    ("<2w", "1 to 2 weeks", 7),
    ("<1mo", "2 weeks to a month", 14),
    ("<3mo", "1 to 3 months", 30),
    ("<1y", "3 months to a year", 91),
    ("older", "over a year", 365),
)
_UNDATED = ("n/a", "undated")
_LEADING = 5  # This many loops fit on the first screen of a laptop.
_STAYS_FRESH = 14 * DAY  # Counted back from the newest loop, so that a holiday changes nothing.


class Section(NamedTuple):
    groups: dict[str, list[Any]]  # The rows, by project or repository.
    found: int = 0  # How many of those rows the heading is about.
    unknown: int = 0  # How many rows could not be checked.
    doubt: str = ""  # Why rows may be missing.
    leading: Sequence[LoopRow] = ()  # The loops that open the page. They are in no group.

    @property
    def figure(self) -> str:
        """The count to show. It reads zero only if everything could be checked."""
        if not (self.doubt or self.unknown):
            return f"{self.found:,}"
        return f"{self.found:,}+" if self.found else "?"


class Bar(NamedTuple):
    label: str
    spoken: str
    needs_you: int
    total: int


class Outline(NamedTuple):
    sections: dict[str, Section]
    bars: list[Bar]


def outline_of(snapshot: Snapshot) -> Outline:
    sessions = snapshot["sessions"]
    rows = sessions["loops"]["rows"]
    musts = [row for row in rows if _needs_you(row)]
    routine = [row for row in rows if not _needs_you(row)]
    named = {row["session"]: row for row in sessions["rows"]}
    failures = [(named[case["session"]], case) for case in sessions["failures"]]
    sections = {
        "needs-you": _loops(sessions, musts, _leading(musts)),
        "owed": _issues(snapshot["owed"], "open"),
        "ready": _issues(snapshot["blocked"], "unblocked"),
        "failures": _local(sessions, ((row, (row, case)) for row, case in failures)),
        "routine": _loops(sessions, routine, [] if musts else _leading(routine)),
        "settled": _loops(sessions, sessions["settled"], []),
    }
    if routine and not musts:
        sections = {name: sections[name] for name in ("needs-you", "routine", *sections)}
    return Outline(sections, _bars(rows, moment(snapshot["at"])))


def _needs_you(row: LoopRow) -> bool:
    return row["weight"] == MUST


def _leading(rows: Sequence[LoopRow]) -> list[LoopRow]:
    """The newest loop of each project, then of each session, so that none takes all the room.

    `rows` are newest first. An unsure or a stale loop leads only if there are too few others.
    """
    stale_before = moment(rows[0]["at"]) - _STAYS_FRESH if rows else 0
    of_project: Counter[str] = Counter()
    of_session: Counter[str] = Counter()
    ranks = []
    for place, row in enumerate(rows):
        if row["confidence"] != "high" or moment(row["at"]) < stale_before:
            ranks.append((True, 0, 0, place))
            continue
        ranks.append((False, of_session[row["session"]], of_project[row["project"]], place))
        of_project[row["project"]] += 1
        of_session[row["session"]] += 1
    return [rows[place] for place in sorted(rank[-1] for rank in nsmallest(_LEADING, ranks))]


def _loops(sessions: Sessions, rows: Sequence[LoopRow], leading: Sequence[LoopRow]) -> Section:
    taken = set(map(id, leading))
    section = _local(sessions, ((row, row) for row in rows if id(row) not in taken))
    return section._replace(found=len(rows), leading=leading)


def _grouped(pairs: Iterable[tuple[str, Any]]) -> dict[str, list[Any]]:
    """The order is kept, so the group with the most pressing row comes first."""
    groups: dict[str, list[Any]] = {}
    for name, item in pairs:
        groups.setdefault(name, []).append(item)
    return groups


def _local(sessions: Sessions, pairs: Iterable[tuple[Mapping[str, Any], Any]]) -> Section:
    """Each pair is a loop's or a session's row, and the item that the page shows for it."""
    groups = _grouped((row["project"] or row["source"], item) for row, item in pairs)
    doubts = [error for error in sessions["errors"] if not leaves_counts_exact(error)]
    doubt = in_words(doubts[0]) if doubts else ""
    if len(doubts) > 1:
        doubt += f" (and {len(doubts) - 1} more, listed above)"
    return Section(groups, sum(map(len, groups.values())), doubt=doubt)


def _issues(result: Owed | Blocked | None, state: str) -> Section:
    if result is None:
        return Section({}, doubt="GitHub was not asked (--no-github)")
    rows = result["rows"]
    states: Counter[str] = Counter(row["state"] for row in rows)
    cut = "more issues match than were read; raise --limit" if result["truncated"] else ""
    groups = _grouped((_NOTHING_TO_DO.get(row["state"], row["repo"]), row) for row in rows)
    return Section(groups, states[state], states["unknown"], result["error"] or cut)


def _bars(rows: Sequence[LoopRow], now: float) -> list[Bar]:
    starts = [days * DAY for *_, days in _AGES]
    names = [(label, spoken) for label, spoken, _ in _AGES]
    totals: Counter[tuple[str, str]] = Counter()
    needing: Counter[tuple[str, str]] = Counter()
    for row in rows:
        then = moment(row["at"])
        name = names[bisect_right(starts, max(0, now - then)) - 1] if then > 0 else _UNDATED
        totals[name] += 1
        needing[name] += _needs_you(row)
    shown = [*names, _UNDATED] if totals[_UNDATED] else names
    return [Bar(*name, needing[name], totals[name]) for name in shown]
