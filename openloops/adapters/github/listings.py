"""Lists the issues of some owners, by searching or by reading each of their repositories."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from openloops.adapters.github.gh import Gh, SearchRefused
from openloops.adapters.github.paging import Pager, in_groups
from openloops.adapters.processes import Pool, Submitted
from openloops.core.github import GhUnavailable, gap, queries, replies
from openloops.core.github.blocked import edges_in
from openloops.core.github.issues import Issue, Listing, count_of, created_of, ref_of
from openloops.core.github.queries import WantedIssues
from openloops.core.github.query_terms import ME
from openloops.core.github.replies import Page
from openloops.core.nested import dig

AT_ONCE = 8  # Requests in flight. GitHub allows 100, but limits their total time as well.
_CROSS_CHECK_WAIT = 3.0  # The seconds that REST is given once the search itself has answered.

# The REST searches that were started, each with the owners that it names.
_RestSearches = list[tuple[Sequence[str], Submitted[Any]]]


@dataclass
class _CrossCheck:
    """What the REST searches say about the GraphQL search."""

    doubted: bool = False  # REST gave up half way, or counted more issues.
    answered: bool = True  # REST answered for every owner.
    refused: list[str] = field(default_factory=list)  # The owners that it would not search.


class Lister:
    """Each method returns what it found, with a gap for whatever could not be read."""

    def __init__(self, gh: Gh, pool: Pool) -> None:
        self._gh, self._pool = gh, pool

    def search(self, owners: Sequence[str], wanted: WantedIssues, limit: int) -> Listing:
        """At least `limit` issues, if there are so many.

        GraphQL does not say when its search was cut short. So REST is asked at the same time,
        and if that casts doubt, the repositories themselves are read.
        """
        groups = in_groups(owners, queries.owners_a_rest_search(wanted))
        rest_searches = self._start_rest_searches(groups, wanted)
        pager = Pager(self._gh, self._pool)
        pages = pager.read([queries.search(owner, wanted, limit) for owner in owners], limit)
        if not any(page.answered for page in pages):
            return _listing(pages, pager.viewer)
        found = dict(zip(owners, pages, strict=True))
        check = _CrossCheck()
        self._cross_check(rest_searches, found, wanted, check)
        for owner in check.refused:
            if not found[owner].nodes and not found[owner].gaps:
                login = pager.viewer if owner == ME else owner
                found[owner] = Page(gaps=[replies.unseen_owner(login)])
        searched = _listing(list(found.values()), pager.viewer)
        if check.doubted:
            return _after_audit(searched, self.audit(owners, wanted))
        return searched._replace(cross_checked=check.answered)

    def audit(self, owners: Sequence[str], wanted: WantedIssues) -> Listing:
        """Every wanted issue of every repository, without the search index."""
        # Counting one owner's issues can take most of the time that a request is allowed.
        pager = Pager(self._gh, self._pool, parts_a_request=1)
        pages = pager.read([queries.repositories(owner, wanted) for owner in owners])
        repos = []
        for index, (owner, page) in enumerate(zip(owners, pages, strict=True)):
            if not page.nodes and not page.gaps and owner.lower() not in (ME, pager.viewer.lower()):
                pages[index] = Page(gaps=[replies.unseen_owner(owner)])
            for repo in page.nodes:
                if dig(repo, "issues", "totalCount") != 0:
                    repos.append(repo["nameWithOwner"])
        of_owners = _listing(pages, pager.viewer)
        listing = self.read_repositories(repos, wanted)
        return listing._replace(
            viewer=pager.viewer,
            listed=of_owners.listed and listing.listed,
            gaps=[*of_owners.gaps, *listing.gaps],
            capped=of_owners.capped or listing.capped,
        )

    def read_repositories(self, repos: Sequence[str], wanted: WantedIssues) -> Listing:
        pager = Pager(self._gh, self._pool)
        listing = _listing(
            pager.read([queries.issues(repo, wanted) for repo in repos]), pager.viewer
        )
        # GitHub can choose a repository's issues by their label, but not by their having blockers.
        issues = [issue for issue in listing.issues if wanted.label or edges_in(issue)]
        return listing._replace(issues=issues, audited=True, cross_checked=listing.listed)

    def _start_rest_searches(
        self, groups: Sequence[Sequence[str]], wanted: WantedIssues
    ) -> _RestSearches:
        return [
            (owners, self._pool.submit(self._gh.rest, queries.rest_search(owners, wanted)))
            for owners in groups
        ]

    def _cross_check(
        self,
        searches: _RestSearches,
        found: dict[str, Page],
        wanted: WantedIssues,
        check: _CrossCheck,
    ) -> None:
        """Note in `check` how the REST searches compare with what GraphQL found."""
        deadline = time.monotonic() + _CROSS_CHECK_WAIT
        for owners, search in searches:
            if not search.wait(deadline - time.monotonic()):
                check.answered = False
                continue
            try:
                reply = search.result()
            except SearchRefused:
                if len(owners) > 1:  # A refusal does not say which of the owners it is about.
                    singly = self._start_rest_searches(in_groups(owners, 1), wanted)
                    self._cross_check(singly, found, wanted, check)
                else:
                    check.answered = False
                    check.refused.extend(owners)
            except GhUnavailable:
                check.answered = False  # REST has a rate limit of its own.
            else:
                check.doubted |= _casts_doubt(reply, [found[owner] for owner in owners])


def _casts_doubt(rest_reply: object, pages: Sequence[Page]) -> bool:
    if dig(rest_reply, "incomplete_results"):
        return True
    if not all(page.answered for page in pages):
        return False  # The counts cannot be compared.
    return count_of(rest_reply, "total_count") > sum(page.matches for page in pages)


def _after_audit(searched: Listing, audited: Listing) -> Listing:
    """A whole audit replaces a doubtful search. One that has gaps only adds to it."""
    if not audited.gaps:
        return audited
    cut_short = gap("GitHub's search was cut short, and not every repository could be read instead")
    return searched._replace(
        issues=_oldest_first([*searched.issues, *audited.issues]),
        listed=searched.listed or audited.listed,
        gaps=[cut_short, *searched.gaps, *audited.gaps],
    )


def _listing(pages: Sequence[Page], viewer: str) -> Listing:
    return Listing(
        _oldest_first(node for page in pages for node in page.nodes),
        viewer=viewer,
        listed=not pages or any(page.answered for page in pages),
        gaps=[trouble for page in pages for trouble in page.gaps],
        capped=any(page.is_short for page in pages),
    )


def _oldest_first(issues: Iterable[Issue]) -> list[Issue]:
    """Each issue once. One can come twice if the list shifts between two pages."""
    distinct = {ref_of(issue): issue for issue in issues}
    return sorted(distinct.values(), key=created_of)
