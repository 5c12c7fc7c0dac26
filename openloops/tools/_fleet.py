"""Where `owed` and `blocked` get their issues: from the fleet on GitHub, or from the caller."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from openloops.adapters.github import listings
from openloops.adapters.github.gh import Gh
from openloops.adapters.paths import home_aliases
from openloops.adapters.processes import side_by_side
from openloops.core.errors import UsageError
from openloops.core.github import GhUnavailable, queries, query_terms
from openloops.core.github.blocked import Edges, edges_in, promise
from openloops.core.github.issues import Display, Issue, Listing, count_of, explain, ref_of, repo_of
from openloops.core.text import counted

_GIVEN = "--owners"
_MAX_SECONDS = 86_400


def check_limits(limit: int, *timeouts: float) -> None:
    if limit < 0:
        raise UsageError(f"a limit of {limit} cannot be meant; give how many issues to read")
    for seconds in timeouts:
        if not 0 < seconds <= _MAX_SECONDS:
            raise UsageError(f"a timeout must be over 0 and at most {_MAX_SECONDS:,} seconds")


def display(now: datetime | None) -> Display:
    return Display(home_aliases(), now.timestamp() if now else time.time())


@contextmanager
def lister(timeout: float) -> Iterator[listings.Lister]:
    with side_by_side(listings.AT_ONCE) as pool:
        yield listings.Lister(Gh(timeout), pool)


def from_github(
    ask: Callable[[listings.Lister, Sequence[str]], Listing],
    owners: Sequence[str] | None,
    timeout: float,
) -> Listing:
    """What `ask` lists for the fleet. With `owners` None, they are looked for in the settings."""
    owners_from = _GIVEN if owners else ""
    try:
        if owners is None:
            owners, owners_from = _configured_owners(Gh(timeout))
        with lister(timeout) as github:
            listing = ask(github, owners)
    except GhUnavailable as error:
        listing = Listing(listed=False, gaps=[str(error)])
    logins = [listing.viewer or name if name == query_terms.ME else name for name in owners or ()]
    return listing._replace(owners=query_terms.split(logins), owners_from=owners_from)


def from_caller(source: Any, owners: Sequence[str], **asked: object) -> Listing:
    """The issues of an `issues_source`. However it fails, the listing says so."""
    listing = Listing(owners=owners, owners_from=_GIVEN if owners else "")
    try:
        given = source(owners=tuple(owners), **asked) if callable(source) else source
        items = _as_list(given)
    except Exception as error:
        return listing._replace(listed=False, gaps=[explain(error)])
    issues = [item for item in items if isinstance(item, Mapping)]
    odd = len(items) - len(issues)
    gaps = [f"issues_source gave {counted(odd, 'item')} that could not be read"] if odd else []
    return listing._replace(issues=issues, gaps=gaps, listed=bool(issues) or not odd)


def candidates(
    wanted: queries.Wanted,
    owners: Sequence[str],
    repos: Sequence[str],
    audit: bool,
    limit: int,
    timeout: float,
) -> Listing:
    """The issues that may have a blocker, those that look unblocked first."""

    def ask(github: listings.Lister, owners: Sequence[str]) -> Listing:
        if repos:
            return github.enumerate(repos, wanted)
        if audit:
            return github.audit(owners, wanted)
        # A whole page costs no further request, and may hold a free issue that is not the oldest.
        return github.search(owners, wanted, max(limit, queries.PAGE))

    listing = from_github(ask, () if repos else owners or None, timeout)
    issues = [issue for issue in listing.issues if edges_in(issue) or not listing.audited]
    return listing._replace(issues=sorted(issues, key=promise))


def edges_from_github(issues: Sequence[Issue], timeout: float) -> list[Edges]:
    """The edges of issues that the caller listed."""
    parts = {
        index: queries.edges(repo_of(issue), number)
        for index, issue in enumerate(issues)
        if query_terms.is_valid("repository", repo_of(issue))
        and 0 < (number := count_of(issue, "number")) < 2**31
    }
    edges = [Edges(problem="the issue has no owner/name and number to ask about")] * len(issues)
    with lister(timeout) as github:
        for index, page in zip(parts, github.read(list(parts.values())), strict=True):
            edges[index] = Edges(problem=page.gaps[0]) if page.gaps else edges_in(page.nodes[0])
    return edges


def edges_from_caller(source: Any, issue: Issue) -> Edges:
    try:
        if callable(source):
            return Edges(_as_list(source(repo_of(issue), count_of(issue, "number"))))
        return Edges(_as_list(source.get(ref_of(issue), ())))
    except Exception as error:
        return Edges(problem=f"its blockers could not be read: {explain(error)}")


def _as_list(given: object) -> list[object]:
    """What a caller's source gave. None, or an error's text, must not pass for an empty list."""
    if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
        raise TypeError(f"expected a list of dicts, got {type(given).__name__}")
    return list(given)


def _configured_owners(gh: Gh) -> tuple[list[str], str]:
    setting = "OPENLOOPS_OWNERS"
    owners = query_terms.split(os.environ.get(setting))
    if not owners:
        setting = "the gh alias owe"
        owners = query_terms.owners_in(gh.alias("owe"))
    try:
        return (
            (query_terms.checked("owner", owners), setting)
            if owners
            else ([query_terms.ME], "the gh login")
        )
    except UsageError as error:
        raise GhUnavailable(f"in {setting}, {error}") from None
