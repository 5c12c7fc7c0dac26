"""The filters that every list shares, and which list a session belongs to."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from openloops.core.digest.labels import is_of_kind
from openloops.core.digest.rows import NO_SESSION, Row, Rows, later_cwds, public, when
from openloops.core.errors import Mistyped, UsageError
from openloops.core.ids import ARCHIVE, OPEN
from openloops.core.loops.marks import DONE, SNOOZED
from openloops.core.projects import comparable, composed, is_in_repository

ALL = "all"
LISTS = (OPEN, ARCHIVE, DONE, SNOOZED, ALL)
CONFIDENCES = ("high", "low")
# Sessions are counted under these headings too, but none is a value of `--state`.
SCRIPTED = "scripted"
CONTINUED = "continued"
RUNNING = "running"

_Item = TypeVar("_Item")


class Place(NamedTuple):
    """A repository, as digests name it."""

    project: str
    folders: tuple[str, ...]  # Those of its worktrees, each ending in a slash.


class Filters(NamedTuple):
    project: str | None = None
    branch: str | None = None
    kinds: frozenset[str] | None = None
    confidence: str | None = None
    since: float | None = None
    place: Place | None = None
    until: float | None = None
    agents: frozenset[str] | None = None

    def of_places(self) -> "Filters":
        """The filters on where a session worked. The others can be asked of each of its loops."""
        return Filters(self.project, self.branch, place=self.place, agents=self.agents)

    def has_times(self) -> bool:
        return self.since is not None or self.until is not None

    def covers(self, time: float) -> bool:
        is_late_enough = self.since is None or time >= self.since
        return is_late_enough and (self.until is None or time <= self.until)

    def header_fields(self) -> list[str]:
        """The fields that the filters read, apart from `kinds` and `confidence`."""
        fields = ["last_turn", "ended"]
        if self.project or self.place:
            fields += ["project"]
        if self.place:
            fields += ["cwd", "later_cwds"]
        if self.branch:
            fields += ["branches", "later_branches"]
        if self.agents:
            fields += ["agent"]
        return fields


NO_FILTERS = Filters()


def choice(name: str, value: str | None, allowed: Sequence[str]) -> str | None:
    """An option's value in lower case. One that is not allowed raises `UsageError`."""
    if value and value.lower() not in allowed:
        raise UsageError(f"{value!r} is not a {name}; use one of: {', '.join(allowed)}")
    return value.lower() if value else None


def choices(name: str, values: str | None, allowed: Sequence[str]) -> frozenset[str] | None:
    """The values of an option that takes several, with commas between them."""
    chosen = (choice(name, value.strip(), allowed) for value in (values or "").split(","))
    return frozenset(filter(None, chosen)) or None


def names_meant(what: str, given: str, known: Iterable[str]) -> set[str]:
    """The known name that was given exactly, else in any case, else all the names that hold it."""
    names = set(known) - {""}
    found = {name for name in names if composed(name) == composed(given)}
    found = found or {name for name in names if _caseless(name) == _caseless(given)}
    found = found or {name for name in names if _caseless(given) in _caseless(name)}
    if not found:
        raise mistyped(what, given, names)
    return found


def _caseless(name: str) -> str:
    return composed(name).casefold()


def mistyped(what: str, given: str, known: Iterable[str]) -> Mistyped:
    """The error for a filter's value that no digest has."""
    from difflib import get_close_matches

    nearest = ", ".join(get_close_matches(given, set(known), n=8, cutoff=0))
    hint = f"; the nearest are: {nearest}" if nearest else ""
    return Mistyped(f"no session has the {what} {given!r}{hint}")


def narrowed(rows: list[Row], filters: Filters) -> list[Row]:
    """The rows that pass every filter. A project or branch that no row has raises `Mistyped`."""
    kept = rows
    if filters.project:
        projects = names_meant("project", filters.project, (row["project"] for row in rows))
        kept = [row for row in kept if row["project"] in projects]
    if filters.branch:
        known = set().union(*map(_branches, rows))
        branches = names_meant("branch", filters.branch, known)
        kept = [row for row in kept if branches & _branches(row)]
    if filters.kinds:
        kept = [row for row in kept if is_of_kind(row, filters.kinds)]
    if filters.confidence:
        kept = [row for row in kept if row["confidence"] == filters.confidence]
    if filters.agents:
        kept = [row for row in kept if row["agent"] in filters.agents]
    if filters.has_times():
        kept = [row for row in kept if filters.covers(when(row))]
    if filters.place:
        kept = [row for row in kept if _is_in(row, filters.place)]
    return kept


def _branches(row: Row) -> set[str]:
    return {*row["branches"].split(", "), *row["later_branches"].split(", ")}


def _is_in(row: Row, place: Place) -> bool:
    if not row["cwd"]:  # openloops 0.1 stored only the project's name.
        return composed(row["project"]) == place.project
    if is_in_repository(row["cwd"], row["project"], place.project, place.folders):
        return True
    return any(comparable(folder).startswith(place.folders) for folder in later_cwds(row))


def list_of(row: Row) -> str:
    """The one heading under which a session is counted. The user's mark comes before all else."""
    if row["mark"]:
        return row["mark"] if row["mark"] in (DONE, SNOOZED) else OPEN
    if row["rule"] == NO_SESSION:
        return NO_SESSION
    if row["continued_in"]:
        return CONTINUED
    if row["running"]:
        return RUNNING
    if row["scripted"] and row["state"] == OPEN:
        return SCRIPTED
    return row["state"]


def is_in_list(row: Row, state: str, *, scripted: bool) -> bool:
    heading = list_of(row)
    if heading == DONE and state == ARCHIVE:
        return True
    if heading == SCRIPTED and state == OPEN:
        return scripted
    return state in (heading, ALL)


def listed(rows: list[Row], state: str, *, scripted: bool, limit: int | None) -> Rows:
    """One list as a caller gets it, cut to its limit."""
    chosen = [row for row in rows if is_in_list(row, state, scripted=scripted)]
    result = Rows(map(public, first(chosen, limit)), rows.errors if isinstance(rows, Rows) else ())
    result.over_limit = len(chosen) - len(result)
    return result


def first(rows: list[_Item], limit: int | None) -> list[_Item]:
    """As many rows as a `limit` option allows. One of 0 or less allows them all."""
    return rows[:limit] if limit and limit > 0 else rows
