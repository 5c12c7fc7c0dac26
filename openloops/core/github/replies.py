"""Reads GraphQL's replies, which can hold data and errors at once."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from openloops.core.github import queries
from openloops.core.github.issues import PROBLEM, count_of, text_of
from openloops.core.github.queries import Part
from openloops.core.nested import dig


class Page(NamedTuple):
    """The answer to one part of a request."""

    nodes: Sequence[dict[str, Any]] = ()
    gaps: Sequence[str] = ()
    answered: bool = False
    cursor: str = ""  # of the next page, if there is one
    matches: int = 0  # what a search says that it found in all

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


def pages(parts: Sequence[Part], reply: object) -> list[Page]:
    """One page for each part. An error about one issue is put on that issue."""
    data = dig(reply, "data")
    said: dict[object, str] = {}  # the first of the other errors, by the alias that it concerns
    for error in errors_in(reply):
        path = path if isinstance(path := dig(error, "path"), list) else []
        message = text_of(error, "message") or "GitHub reported an error"
        along = (dig(data, *path[:length]) for length in range(1, len(path) + 1))
        if issue := next((node for node in along if dig(node, "number")), None):
            issue.setdefault(PROBLEM, message)
        else:
            said.setdefault(str(path[0]) if path else None, message)
    return [
        _page(part, data, index, said.get(queries.alias(index)) or said.get(None, ""))
        for index, part in enumerate(parts)
    ]


def _page(part: Part, data: object, index: int, error: str) -> Page:
    found = dig(data, queries.alias(index), *part.path)
    sent = [found] if dig(found, "number") else dig(found, "nodes")
    missing = part.owner and not sent and not dig(data, queries.owner_alias(index))
    if missing or not isinstance(sent, list):
        return Page(gaps=[f"{part.subject}: {error or 'not found on GitHub; check the name'}"])
    nodes = [node for node in sent if dig(node, "number") or dig(node, "nameWithOwner")]
    cursor = text_of(dig(found, "pageInfo"), "endCursor")
    more = dig(found, "pageInfo", "hasNextPage")
    gaps = []
    if len(nodes) < len(sent):
        withheld = f"{len(sent) - len(nodes)} of {len(sent)} results were withheld"
        gaps.append(f"{part.subject}: {withheld}{f': {error}' if error else ''}")
    elif error:
        gaps.append(f"{part.subject}: {error}")
    if more and cursor in ("", part.variables.get("after")):
        gaps.append(f"{part.subject}: GitHub has more, but gave no way to ask for it")
        more = False
    return Page(nodes, gaps, True, cursor if more else "", count_of(found, "issueCount"))
