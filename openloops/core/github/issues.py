"""Reads the fields of an issue, and makes them safe to show.

An issue comes from GraphQL, REST, `gh --json` or a caller. Each names its keys in its own way, and
any key may be missing.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from openloops.core.errors import Failure, Problem, problem
from openloops.core.github import gap, reason
from openloops.core.github.results import Envelope, IssueRow
from openloops.core.nested import dig
from openloops.core.scrub import Aliases, mask
from openloops.core.text import one_line, plain, shorten
from openloops.core.times import DAY, moment

Issue = Mapping[str, Any]

PROBLEM = "openloops:problem"  # An issue carries GitHub's error about it under this key.
MAX_TEXT = 400  # A title, a field or evidence is cut to this many characters, to keep rows short.
ARCHIVED = "its repository is archived, so it cannot be closed until that is undone"


class Listing(NamedTuple):
    """The issues that were found, and what is known about those that were not."""

    issues: Sequence[Issue] = ()
    owners: Sequence[str] = ()
    owners_from: str = ""
    viewer: str = ""  # The login that gh uses.
    listed: bool = True
    gaps: Sequence[Problem] = ()  # Why issues may be missing.
    capped: bool = False  # A limit left issues out.
    audited: bool = False
    cross_checked: bool = False

    def first(self, limit: int) -> "Listing":
        capped = self.capped or len(self.issues) > limit
        gaps = list(self.gaps)
        if capped and limit == 0:
            gaps.append(gap("a limit of 0 left out every issue", "raise --limit"))
        if capped and limit > 0 and not self.issues and not gaps:
            gaps.append(gap("GitHub counted issues, but sent none", "try again later"))
        return self._replace(issues=self.issues[:limit], capped=capped, gaps=gaps)


class Display(NamedTuple):
    """Makes other people's text safe to return, with no credential and no terminal escape."""

    aliases: Aliases
    now: float

    def text(self, text: str) -> str:
        return shorten(mask(plain(text), self.aliases), MAX_TEXT)

    def command(self, command: str) -> str:
        """A command is never cut, and its invisible characters are spelled out, since it runs."""
        masked = mask(command, self.aliases)
        return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in masked)

    def days_since(self, stamp: str) -> int:
        then = moment(stamp)
        return max(0, int((self.now - then) // DAY)) if then else 0

    def row(self, issue: Issue) -> IssueRow:
        return {
            "repo": self.text(repo_of(issue)),
            "number": count_of(issue, "number"),
            "title": self.text(text_of(issue, "title")),
            "url": self.text(text_of(issue, "html_url", "url")),
            "created": self.text(created_of(issue)),
            "age_days": self.days_since(created_of(issue)),
        }

    def envelope(self, listing: Listing) -> Envelope:
        distinct = {trouble["problem"]: trouble for trouble in listing.gaps}
        errors = [
            problem(self.text(one["what"]), self.text(one["cause"]), self.text(one["cure"]))
            for one in distinct.values()
        ]
        return {
            "listed": listing.listed,
            "errors": errors,
            "error": shorten("; ".join(map(reason, errors)), MAX_TEXT),
            "cross_checked": listing.cross_checked,
            "truncated": listing.listed and (listing.capped or bool(listing.gaps)),
            "owners": list(listing.owners),
            "owners_from": listing.owners_from,
        }


def text_of(value: Any, *keys: str) -> str:
    """The text under the first of `keys` that holds any, or ""."""
    for key in keys:
        text = dig(value, key)
        if isinstance(text, str) and text:
            return text
    return ""


def count_of(value: Any, *path: str) -> int:
    """The whole number at `path`, which may be written as text, or 0."""
    digits = str(dig(value, *path))
    return int(digits) if re.fullmatch(r"[0-9]{1,18}", digits) else 0


def is_archived(issue: Issue) -> bool:
    return bool(dig(issue, "repository", "isArchived") or dig(issue, "repository", "archived"))


def created_of(issue: Issue) -> str:
    return text_of(issue, "createdAt", "created_at")


def repo_of(issue: Issue) -> str:
    """The repository as owner/name, or as much of that as the issue gives."""
    repository = issue.get("repository")
    named = text_of(issue, "repository") or text_of(repository, "nameWithOwner", "full_name")
    if named:
        return named
    in_url = re.search(r"([^/]+/[^/]+)/(?:issues|pull)/\d", text_of(issue, "html_url", "url")[:500])
    return in_url[1] if in_url else text_of(repository, "name")


def ref_of(issue: Issue) -> str:
    return f"{repo_of(issue) or '?'}#{count_of(issue, 'number') or '?'}"


def explain(error: Exception) -> str:
    """Words for an exception that a caller's own source or runner raised."""
    if isinstance(error, Failure):
        return one_line(str(error))
    name, message = type(error).__name__, one_line(str(error))
    return f"{name}: {message}" if message else name
