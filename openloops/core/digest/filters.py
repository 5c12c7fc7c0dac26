"""The filters that every list shares."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from openloops.core.digest.marks import DONE, SNOOZED
from openloops.core.digest.rows import NO_SESSION, Row, Rows, public, when
from openloops.core.errors import Mistyped, UsageError
from openloops.core.ids import ARCHIVE, OPEN

LISTS = (OPEN, ARCHIVE, DONE, SNOOZED, "all")
CONFIDENCES = ("high", "low")


class Place(NamedTuple):
    """A repository, as digests name it."""

    project: str
    folders: tuple[str, ...]


class Filters(NamedTuple):
    project: str | None = None
    branch: str | None = None
    kind: str | None = None
    confidence: str | None = None
    since: float | None = None
    place: Place | None = None


def choice(name: str, value: str | None, allowed: Sequence[str]) -> str | None:
    if value and value.lower() not in allowed:
        raise UsageError(f"{value!r} is not a {name}; use one of: {', '.join(allowed)}")
    return value.lower() if value else None


def meant(name: str, value: str, known: Iterable[str], *, partly: bool = True) -> set[str]:
    """The known values that were meant: the exact one, else in any case, else those holding it."""
    known = set(known) - {""}
    tests: list[Callable[[str], bool]] = [
        lambda one: one == value,
        lambda one: one.casefold() == value.casefold(),
        lambda one: partly and value.casefold() in one.casefold(),
    ]
    for test in tests:
        if found := set(filter(test, known)):
            return found
    from difflib import get_close_matches

    nearest = ", ".join(get_close_matches(value, known, n=8, cutoff=0))
    hint = f"; the nearest are: {nearest}" if nearest else ""
    warnings.warn(Mistyped(f"no digest has the {name} {value!r}{hint}"), stacklevel=2)
    return set()


def narrowed(rows: list[Row], filters: Filters) -> list[Row]:
    tests: list[Callable[[Row], bool]] = []
    project, branch, kind, confidence, since, place = filters
    if project:
        projects = meant("project", project, (row["project"] for row in rows))
        tests.append(lambda row: row["project"] in projects)
    if branch:
        branches = meant("branch", branch, (one for row in rows for one in _branches(row)))
        tests.append(lambda row: not branches.isdisjoint(_branches(row)))
    if kind:
        tests.append(lambda row: row["kind"] == kind)
    if confidence:
        tests.append(lambda row: row["confidence"] == confidence)
    if since is not None:
        tests.append(lambda row: when(row) >= since)
    if place:
        tests.append(lambda row: _is_in(row, place))
    for test in tests:
        rows = list(filter(test, rows))
    return rows


def _branches(row: Row) -> list[str]:
    return f"{row['branches']}, {row['later_branches']}".split(", ")


def _is_in(row: Row, place: Place) -> bool:
    if not row["cwd"]:
        return row["project"] == place.project
    return (row["cwd"].replace("\\", "/") + "/").startswith(place.folders)


def list_of(row: Row) -> str:
    """The one heading under which a session is counted."""
    if row["mark"] in (DONE, SNOOZED):
        return row["mark"]
    if row["rule"] == NO_SESSION and not row["mark"]:
        return NO_SESSION
    if row["continued_in"] and not row["mark"]:
        return "continued"
    if row["scripted"] and row["state"] == OPEN and not row["mark"]:
        return "scripted"
    return row["state"]


def listed(rows: list[Row], state: str, *, scripted: bool, limit: int | None) -> Rows:
    """One list, cut to its limit. Only the open one leaves script-driven sessions out."""
    headings = {ARCHIVE: (ARCHIVE, DONE), OPEN: (OPEN, "scripted") if scripted else (OPEN,)}
    wanted = headings.get(state, (state,))
    chosen = rows if state == "all" else [row for row in rows if list_of(row) in wanted]
    result = Rows(map(public, chosen[:limit] if limit and limit > 0 else chosen))
    result.over_limit = len(chosen) - len(result)
    if state == OPEN and not scripted:
        result.scripted = sum(list_of(row) == "scripted" for row in rows)
    return result
