"""Gets the issues of `owed` and `blocked`, from GitHub or from the caller's own source.

A fleet is all the repositories of the owners that the user has named.
"""

import os
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from openloops.adapters.github import listings
from openloops.adapters.github.gh import Gh
from openloops.adapters.github.paging import Pager
from openloops.adapters.paths import home_aliases
from openloops.adapters.processes import side_by_side
from openloops.core.errors import Failure, UsageError
from openloops.core.github import GhUnavailable, gap, queries, query_terms, reason, unavailable
from openloops.core.github.blocked import Edges, edges_in, unblocked_first
from openloops.core.github.issues import Display, Issue, Listing, count_of, explain, ref_of, repo_of
from openloops.core.text import counted

_GIVEN = "--owners"
_MAX_SECONDS = 86_400  # A timeout of more than a day is taken for a mistake.


def check_limits(limit: int, *timeouts: float) -> None:
    if limit < 0:
        raise UsageError(f"a limit of {limit} cannot be meant; give how many issues to read")
    for seconds in timeouts:
        if not 0 < seconds <= _MAX_SECONDS:
            raise UsageError(f"a timeout must be over 0 and at most {_MAX_SECONDS:,} seconds")


def display(now: datetime | None) -> Display:
    return Display(home_aliases(), now.timestamp() if now else time.time())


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
        with side_by_side(listings.AT_ONCE) as pool:
            listing = ask(listings.Lister(Gh(timeout), pool), owners)
    except GhUnavailable as error:
        listing = Listing(listed=False, gaps=[error.problem])
    viewer = listing.viewer or query_terms.ME
    logins = [viewer if name == query_terms.ME else name for name in owners or ()]
    return listing._replace(owners=query_terms.split(logins), owners_from=owners_from)


def from_caller(source: Any, owners: Sequence[str], **asked: object) -> Listing:
    """The issues of an `issues_source`. However it fails, the listing says so."""
    listing = Listing(owners=owners, owners_from=_GIVEN if owners else "")
    try:
        given = source(owners=tuple(owners), **asked) if callable(source) else source
        items = _as_list(given)
    except Failure as error:
        return listing._replace(listed=False, gaps=[error.problem])
    except Exception as error:
        return listing._replace(listed=False, gaps=[gap(explain(error))])
    issues = [item for item in items if isinstance(item, Mapping)]
    if len(issues) == len(items):
        return listing._replace(issues=issues)
    unread = counted(len(items) - len(issues), "item")
    trouble = gap(
        f"issues_source gave {unread} that could not be read", "give a dict for each issue"
    )
    return listing._replace(issues=issues, gaps=[trouble], listed=bool(issues))


def candidates(
    wanted: queries.WantedIssues,
    owners: Sequence[str],
    repos: Sequence[str],
    audit: bool,
    limit: int,
    timeout: float,
) -> Listing:
    """The issues that may have a blocker, those that look unblocked first."""

    def ask(github: listings.Lister, owners: Sequence[str]) -> Listing:
        if repos:
            return github.read_repositories(repos, wanted)
        if audit:
            return github.audit(owners, wanted)
        # A whole page costs no further request, and may hold a free issue that is not the oldest.
        return github.search(owners, wanted, max(limit, queries.PAGE))

    listing = from_github(ask, () if repos else owners or None, timeout)
    return listing._replace(issues=sorted(listing.issues, key=unblocked_first))


def edges_from_github(issues: Sequence[Issue], timeout: float) -> list[Edges]:
    """The edges of issues that the caller listed."""
    parts = {}
    for index, issue in enumerate(issues):
        repo, number = repo_of(issue), count_of(issue, "number")
        # GraphQL would refuse the whole request over a number that does not fit in 32 bits.
        if query_terms.is_valid("repository", repo) and 0 < number < 2**31:
            parts[index] = queries.edges(repo, number)
    with side_by_side(listings.AT_ONCE) as pool:
        pages = Pager(Gh(timeout), pool).read(list(parts.values()))
    edges = [Edges(problem="the issue has no owner/name and number to ask about")] * len(issues)
    for index, page in zip(parts, pages, strict=True):
        if page.gaps:
            edges[index] = Edges(problem=reason(page.gaps[0]))
        else:
            edges[index] = edges_in(page.nodes[0])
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
    """The owners to use when none are given, and the name of the setting that they came from."""
    setting = "OPENLOOPS_OWNERS"
    owners = query_terms.split(os.environ.get(setting))
    if not owners:
        setting = "the gh alias owe"
        owners = query_terms.owners_in(gh.alias("owe"))
    if not owners:
        return [query_terms.ME], "the gh login"
    for owner in owners:
        if not query_terms.is_valid("owner", owner):
            cause = f"in {setting}, {owner[:60]!r} is not a valid owner"
            raise unavailable(cause, "put a login there, such as acme, or give --owners")
    return owners, setting
