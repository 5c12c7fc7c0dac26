"""Reads GraphQL's replies, which can hold data and errors at once."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from openloops.core.errors import Problem
from openloops.core.github import gap, queries
from openloops.core.github.issues import PROBLEM, count_of, text_of
from openloops.core.github.queries import Part
from openloops.core.nested import dig


class Page(NamedTuple):
    """The answer to one part of a request."""

    nodes: Sequence[dict[str, Any]] = ()
    gaps: Sequence[Problem] = ()
    answered: bool = False
    cursor: str = ""  # Where the next page starts, if there is one.
    matches: int = 0  # How many issues a search says that it found, on all its pages.

    def then(self, page: "Page") -> "Page":
        """This page and the next, as one."""
        return Page(
            [*self.nodes, *page.nodes],
            [*self.gaps, *page.gaps],
            self.answered or page.answered,
            page.cursor,
            page.matches or self.matches,
        )

    @property
    def is_short(self) -> bool:
        """Whether pages are left, or a search found more than the 1,000 that it will give."""
        return bool(self.cursor) or self.matches > len(self.nodes)


def errors_in(reply: object) -> list[Any]:
    errors = dig(reply, "errors")
    return errors if isinstance(errors, list) else []


def viewer_in(reply: object) -> str:
    return text_of(dig(reply, "data", "viewer"), "login")


def unseen_owner(owner: str) -> Problem:
    return gap(
        f"{owner}: this login can see no repository of that owner",
        "check the name, and that gh's token has access to it (see `gh auth status`)",
    )


def pages(parts: Sequence[Part], reply: object) -> list[Page]:
    """One page for each part. An error about one issue is put on that issue."""
    data = dig(reply, "data")
    errors: dict[str, str] = {}  # The first of the other errors about each alias, or about "".
    for error in errors_in(reply):
        path = dig(error, "path")
        if not isinstance(path, list):
            path = []
        message = text_of(error, "message") or "GitHub reported an error"
        if issue := _issue_along(data, path):
            issue.setdefault(PROBLEM, message)
        else:
            errors.setdefault(str(path[0]) if path else "", message)
    found = []
    for index, part in enumerate(parts):
        error = text_of(errors, queries.alias(index), queries.owner_alias(index), "")
        page = _page(part, dig(data, queries.alias(index), *part.path), error)
        if part.owner and page.answered and not page.nodes:
            page = _checked_against_owner(page, part, reply, index, error)
        found.append(page)
    return found


def _issue_along(data: object, path: Sequence[object]) -> Any:
    """The outermost issue that an error's path leads through, or None."""
    for step in path:
        data = dig(data, step)
        if dig(data, "number"):
            return data
    return None


def _checked_against_owner(page: Page, part: Part, reply: object, index: int, error: str) -> Page:
    """An empty search is an answer only if its owner exists and shows a repository."""
    owner = dig(reply, "data", queries.owner_alias(index))
    if not owner:
        return _unanswered(part, error)
    is_viewer = part.owner.lower() == viewer_in(reply).lower()
    if dig(owner, "repositories", "totalCount") == 0 and not is_viewer:
        return Page(gaps=page.gaps or [unseen_owner(part.owner)])
    return page


def _unanswered(part: Part, error: str) -> Page:
    if error:
        return Page(gaps=[gap(f"{part.subject}: {error}")])
    return Page(gaps=[gap(f"{part.subject}: not found on GitHub", "check the name")])


def _page(part: Part, answer: object, error: str) -> Page:
    sent = [answer] if dig(answer, "number") else dig(answer, "nodes")
    if not isinstance(sent, list):
        return _unanswered(part, error)
    nodes = [node for node in sent if dig(node, "number") or dig(node, "nameWithOwner")]
    causes = []
    if len(nodes) < len(sent):
        withheld = f"{len(sent) - len(nodes)} of {len(sent)} results were withheld"
        causes.append(f"{withheld}: {error}" if error else withheld)
    elif error:
        causes.append(error)
    cursor = ""
    if dig(answer, "pageInfo", "hasNextPage"):
        cursor = text_of(dig(answer, "pageInfo"), "endCursor")
        if cursor in ("", part.variables.get("after")):
            causes.append("GitHub has more, but gave no way to ask for it")
            cursor = ""
    gaps = [gap(f"{part.subject}: {cause}") for cause in causes]
    return Page(nodes, gaps, answered=True, cursor=cursor, matches=count_of(answer, "issueCount"))
