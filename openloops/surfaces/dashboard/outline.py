"""What goes where on the page, and which of its counts can be trusted."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from openloops.core.digest.rows import Row, when
from openloops.core.github.results import Blocked, Owed
from openloops.core.times import DAY, moment
from openloops.tools.dashboard import Sessions, Snapshot

_FOR_THE_USER = ("question", "handoff")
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


class Section(NamedTuple):
    groups: dict[str, list[Any]]  # The rows, by project or repository.
    found: int = 0  # How many of those rows the heading is about.
    unknown: int = 0  # How many rows could not be checked.
    doubt: str = ""  # Why rows may be missing.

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
    rows = sessions["rows"]
    named = {row["session"]: row for row in rows}
    failures = [(named[case["session"]], case) for case in sessions["failures"]]
    sections = {
        "needs-you": _local(sessions, ((row, row) for row in rows if _needs_you(row))),
        "owed": _issues(snapshot["owed"], "open"),
        "ready": _issues(snapshot["blocked"], "unblocked"),
        "failures": _local(sessions, ((row, (row, case)) for row, case in failures)),
        "also-open": _local(sessions, ((row, row) for row in rows if not _needs_you(row))),
    }
    return Outline(sections, _bars(rows, moment(snapshot["at"])))


def _needs_you(row: Row) -> bool:
    return row["kind"] in _FOR_THE_USER and row["confidence"] == "high"


def _grouped(pairs: Iterable[tuple[str, Any]]) -> dict[str, list[Any]]:
    """The order is kept, so the group with the most pressing row comes first."""
    groups: dict[str, list[Any]] = {}
    for name, item in pairs:
        groups.setdefault(name, []).append(item)
    return groups


def _local(sessions: Sessions, pairs: Iterable[tuple[Row, Any]]) -> Section:
    groups = _grouped((row["project"] or row["source"], item) for row, item in pairs)
    errors = sessions["errors"]
    more = f" (and {len(errors) - 1} more, listed above)" if errors[1:] else ""
    return Section(groups, sum(map(len, groups.values())), doubt="".join(errors[:1]) + more)


def _issues(result: Owed | Blocked | None, state: str) -> Section:
    if result is None:
        return Section({}, doubt="GitHub was not asked (--no-github)")
    rows = result["rows"]
    states: Counter[str] = Counter(row["state"] for row in rows)
    cut = "more issues match than were read; raise --limit" if result["truncated"] else ""
    groups = _grouped((_NOTHING_TO_DO.get(row["state"], row["repo"]), row) for row in rows)
    return Section(groups, states[state], states["unknown"], result["error"] or cut)


def _bars(rows: Sequence[Row], now: float) -> list[Bar]:
    starts = [days * DAY for *_, days in _AGES]
    names = [(label, spoken) for label, spoken, _ in _AGES]
    totals: Counter[tuple[str, str]] = Counter()
    needing: Counter[tuple[str, str]] = Counter()
    for row in rows:
        then = when(row)
        name = names[bisect_right(starts, max(0, now - then)) - 1] if then > 0 else _UNDATED
        totals[name] += 1
        needing[name] += _needs_you(row)
    shown = [*names, _UNDATED] if totals[_UNDATED] else names
    return [Bar(*name, needing[name], totals[name]) for name in shown]
