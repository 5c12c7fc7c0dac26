"""Reads every page of many GraphQL questions, in as few requests as GitHub will bear."""

import threading
from collections.abc import Sequence
from typing import TypeVar

from openloops.adapters.github.gh import Gh
from openloops.adapters.processes import Pool
from openloops.core.errors import Problem
from openloops.core.github import GhUnavailable, TooHeavy, gap, queries, replies
from openloops.core.github.queries import Part
from openloops.core.github.replies import Page

PARTS_A_REQUEST = 10  # More would often take longer than the 10 seconds that GitHub allows.
MAX_ITEMS = 20_000  # One list stops here, after 200 full pages, and is marked as truncated.
_MAX_PAGES = 2_000  # This ends a list whose pages are tiny or empty.
# A request that GitHub gives up on uses 10 of the 60 seconds that it grants a user each minute.
# So a page is not halved below this size, and only so many parts are halved all the way in vain.
_SMALLEST_PAGE = 3
_MAX_GIVEN_UP = 2

T = TypeVar("T")


class Pager:
    """Reads one set of parts. Use a new one for each set, since it remembers what failed."""

    def __init__(self, gh: Gh, pool: Pool, parts_a_request: int = PARTS_A_REQUEST) -> None:
        self.viewer = ""
        self._gh, self._pool = gh, pool
        self._parts_a_request = parts_a_request
        self._failure: Problem | None = None  # Once this is set, no more requests are sent.
        self._one_at_a_time = threading.Lock()
        self._bearable_size = 0  # The last page size that worked after GitHub gave up on one.
        self._given_up = 0

    def read(self, parts: Sequence[Part], enough: int = MAX_ITEMS) -> list[Page]:
        """For each part, its pages joined into one, until that has `enough` items."""
        whole = [Page() for _ in parts]
        due = dict(enumerate(parts))
        for _ in range(_MAX_PAGES):
            if not due:
                break
            pages = self._next_pages(list(due.values()))
            for index, page in zip(list(due), pages, strict=True):
                whole[index] = whole[index].then(page)
                if page.cursor and len(whole[index].nodes) < enough:
                    due[index] = parts[index].after(page.cursor)
                else:
                    del due[index]
        return whole

    def _next_pages(self, parts: Sequence[Part]) -> list[Page]:
        batches = in_groups(parts, self._parts_a_request)
        requests = [self._pool.submit(self._ask, batch) for batch in batches]
        return [page for request in requests for page in request.result()]

    def _ask(self, batch: Sequence[Part]) -> list[Page]:
        if not self._bearable_size:
            try:
                return self._send(batch)
            except TooHeavy:
                self._stop_if_github_is_down()
            if len(batch) > 1 and all(part.size == 1 for part in batch):
                # These have no page to halve, so the batch itself is halved.
                middle = len(batch) // 2
                return self._ask(batch[:middle]) + self._ask(batch[middle:])
        # Taking turns lets each part start from the size that worked for the one before it.
        with self._one_at_a_time:
            return [self._ask_for_less(part) for part in batch]

    def _ask_for_less(self, part: Part) -> Page:
        """Ask for one part alone, halving its page until GitHub answers."""
        size = min(part.size, self._bearable_size) or max(1, part.size // 2)
        while True:
            try:
                (page,) = self._send([part._replace(size=size)])
            except TooHeavy as error:
                size //= 2
                if size < _SMALLEST_PAGE:
                    return self._give_up(part, error.problem)
            else:
                self._bearable_size = size
                return page

    def _give_up(self, part: Part, trouble: Problem) -> Page:
        self._given_up += 1
        if self._given_up >= _MAX_GIVEN_UP:
            self._failure = trouble
        return Page(gaps=[gap(f"{part.subject}: {trouble['cause']}", trouble["cure"])])

    def _stop_if_github_is_down(self) -> None:
        """An outage looks like a request that was too heavy, but the lightest one fails too."""
        try:
            self._gh.graphql({"query": queries.VIEWER})
        except GhUnavailable as error:
            self._failure = error.problem

    def _send(self, batch: Sequence[Part]) -> list[Page]:
        """Raises `TooHeavy`. Any other failure becomes a gap in each page."""
        if self._failure is None:
            try:
                reply = self._gh.graphql(queries.request(batch))
            except TooHeavy:
                raise
            except GhUnavailable as error:
                self._failure = error.problem
            else:
                self.viewer = replies.viewer_in(reply) or self.viewer
                return replies.pages(batch, reply)
        return [Page(gaps=[self._failure]) for _ in batch]


def in_groups(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
