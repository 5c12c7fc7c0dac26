"""`blocked`: the issues that wait on another issue, and those that no longer do."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Annotated, Any

from openloops.core.github.results import Blocked
from openloops.tools._options import Option, read_only
from openloops.tools.owed import IssuesSource, Limit, Owners, Timeout

_Edges = Iterable[Mapping[str, Any]]
BlockersSource = Mapping[str, _Edges] | Callable[[str, int], _Edges]

# `is:blocked` alone may skip the issues whose blockers have all closed, which matter most.
QUERY = "(is:blocked OR has:blocked-by)"


@read_only
def blocked(
    *,
    resolve: Annotated[bool, Option("read no blockers; every row reads ?", short="-n")] = True,
    owners: Owners = None,
    repos: Annotated[
        Sequence[str] | None,
        Option("read every open issue of just these owner/name repositories", "-r", metavar="LIST"),
    ] = None,
    audit: Annotated[
        bool, Option("read every open issue of every repository, instead of searching")
    ] = False,
    query: str = QUERY,
    limit: Limit = 50,
    timeout: Timeout = 30.0,
    now: datetime | None = None,
    issues_source: IssuesSource | None = None,
    blockers_source: BlockersSource | None = None,
) -> Blocked:
    """List the GitHub issues that wait on another, and those whose blockers have all closed.

    Each reads `unblocked`, `blocked` or `unknown`, by its blocked-by edges. Check `listed` before
    reading `counts`.
    """
    from openloops.core.github import blocked, queries, query_terms
    from openloops.tools import _fleet

    _fleet.check_limits(limit, timeout)
    owners, repos = query_terms.checked("owner", owners), query_terms.checked("repository", repos)
    # When GitHub gives both the issues and their blockers, one request brings both.
    nested = resolve and issues_source is None and blockers_source is None
    if issues_source is None:
        wanted = queries.WantedIssues(
            queries.WITH_EDGES if nested else queries.CANDIDATE, query=query
        )
        listing = _fleet.candidates(wanted, owners, repos, audit, limit + 1, timeout)
    else:
        listing = _fleet.from_caller(
            issues_source, owners, repos=tuple(repos), query=query, limit=limit + 1, timeout=timeout
        )
    listing = listing.first(limit)

    if not resolve:
        edges = [blocked.Edges(problem="not resolved (--no-resolve)")] * len(listing.issues)
    elif nested:
        edges = [blocked.edges_in(issue) for issue in listing.issues]
    elif blockers_source is None:
        edges = _fleet.edges_from_github(listing.issues, timeout)
    else:
        edges = [_fleet.edges_from_caller(blockers_source, issue) for issue in listing.issues]

    display = _fleet.display(now)
    rows = blocked.blocked_issues(listing.issues, edges, display)
    return {
        **display.envelope(listing),
        "resolved": resolve,
        "audited": listing.audited,
        "query": query,
        "repos": repos,
        "counts": blocked.count(rows, len(listing.issues)),
        "rows": rows,
    }
