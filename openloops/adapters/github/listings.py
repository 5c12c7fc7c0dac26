"""Lists a fleet's issues in as few round trips as GitHub allows."""

from collections.abc import Sequence
from typing import Any, TypeVar

from openloops.adapters.github.gh import Gh, viewer_in
from openloops.adapters.processes import Pending, Pool
from openloops.core.github import GhUnavailable, queries, replies
from openloops.core.github.issues import Issue, Listing, count_of, created_of, ref_of
from openloops.core.github.queries import Part, Wanted
from openloops.core.github.replies import Page
from openloops.core.nested import dig

AT_ONCE = 8  # requests; GitHub allows 100
PARTS_A_REQUEST = 10  # GitHub gives a request 10 seconds
MAX_PAGES = 200  # of one list, so 20,000 open issues in a repository
_SECOND_OPINION_WAIT = 3.0  # seconds, once the search itself has answered

T = TypeVar("T")


class Lister:
    def __init__(self, gh: Gh, pool: Pool) -> None:
        self._gh, self._pool = gh, pool
        self._viewer = ""

    def search(self, owners: Sequence[str], wanted: Wanted, limit: int) -> Listing:
        """At least `limit` issues, if there are so many.

        GraphQL does not say when its search was cut short. So REST is asked at the same time,
        and if that casts doubt, the repositories themselves are read.
        """
        opinions = [
            self._pool.submit(self._gh.rest, queries.rest_search(group, wanted))
            for group in _batches(owners)
        ]
        found = self.read([queries.search(owner, wanted, limit) for owner in owners], limit)
        listing = self._listing(found)
        if any(map(_casts_doubt, opinions, _batches(found))):
            return self.audit(owners, wanted)
        return listing

    def audit(self, owners: Sequence[str], wanted: Wanted) -> Listing:
        """Every such issue of every repository, without the search index."""
        found = self.read([queries.repositories(owner, wanted) for owner in owners])
        gaps = self._listing(found).gaps
        repos = [
            node["nameWithOwner"]
            for page in found
            for node in page.nodes
            if dig(node, "issues", "totalCount") != 0
        ]
        listing = self.enumerate(repos, wanted)
        return listing._replace(gaps=[*gaps, *listing.gaps])

    def enumerate(self, repos: Sequence[str], wanted: Wanted) -> Listing:
        found = self.read([queries.issues(repo, wanted) for repo in repos])
        return self._listing(found)._replace(audited=True)

    def read(self, parts: Sequence[Part], enough: int = MAX_PAGES * queries.PAGE) -> list[Page]:
        """Each part's pages, joined. Once a request has failed, no more are sent."""
        whole = [Page() for _ in parts]
        due = dict(enumerate(parts))
        failures: list[str] = []

        def ask(batch: Sequence[Part]) -> list[Page]:
            if not failures:
                try:
                    reply = self._gh.graphql(queries.request(batch))
                except GhUnavailable as error:
                    failures.append(str(error))
                else:
                    self._viewer = viewer_in(reply) or self._viewer
                    return replies.pages(batch, reply)
            return [Page(gaps=failures[:1])] * len(batch)

        for _ in range(MAX_PAGES):
            answers = [self._pool.submit(ask, batch) for batch in _batches(list(due.values()))]
            pages = [page for answer in answers for page in answer.result()]
            for index, page in zip(list(due), pages, strict=True):
                whole[index] = whole[index].then(page)
                if page.cursor and len(whole[index].nodes) < enough:
                    due[index] = parts[index].after(page.cursor)
                else:
                    del due[index]
            if not due:
                break
        return whole

    def _listing(self, found: Sequence[Page]) -> Listing:
        gaps = [gap for page in found for gap in page.gaps]
        if found and not any(page.answered for page in found):
            raise GhUnavailable("; ".join(dict.fromkeys(gaps)))
        # An issue can come twice if the list shifts between two pages.
        issues: dict[str, Issue] = {ref_of(node): node for page in found for node in page.nodes}
        return Listing(
            sorted(issues.values(), key=created_of),
            viewer=self._viewer,
            gaps=gaps,
            capped=any(page.is_short for page in found),
        )


def _casts_doubt(opinion: Pending[Any], found: Sequence[Page]) -> bool:
    try:
        if not opinion.wait(_SECOND_OPINION_WAIT):
            return False
        opinion.result()
    except GhUnavailable:
        return False  # REST has a rate limit of its own, and its silence says nothing
    more = count_of(opinion.result(), "total_count") > sum(page.matches for page in found)
    return bool(dig(opinion.result(), "incomplete_results")) or (
        more and all(page.answered for page in found)
    )


def _batches(items: Sequence[T]) -> list[Sequence[T]]:
    return [items[at : at + PARTS_A_REQUEST] for at in range(0, len(items), PARTS_A_REQUEST)]
