"""Issues as GraphQL, REST, `gh --json` or a caller gives them: every key is optional."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from openloops.core.github.results import Envelope, IssueRow
from openloops.core.nested import dig
from openloops.core.scrub import Aliases, mask
from openloops.core.text import one_line, plain, shorten
from openloops.core.times import DAY, moment

Issue = Mapping[str, Any]

PROBLEM = "openloops:problem"  # the key under which an issue carries GitHub's error about it
MAX_TEXT = 400  # characters of a title, a field or evidence


class Listing(NamedTuple):
    issues: Sequence[Issue] = ()
    owners: Sequence[str] = ()
    owners_from: str = ""
    viewer: str = ""
    listed: bool = True
    gaps: Sequence[str] = ()  # why issues are missing
    capped: bool = False  # a limit left issues out
    audited: bool = False

    def first(self, limit: int) -> "Listing":
        capped = self.capped or len(self.issues) > limit
        blind = ["a limit of 0 left out every issue"] if capped and not limit else []
        return self._replace(issues=self.issues[:limit], capped=capped, gaps=[*self.gaps, *blind])


class Display(NamedTuple):
    """Makes other people's text fit to return: no credential, nothing that a terminal obeys."""

    aliases: Aliases
    now: float

    def text(self, text: str) -> str:
        return shorten(mask(plain(text), self.aliases), MAX_TEXT)

    def command(self, command: str) -> str:
        """In full, and even a character with no width spelled out: this is what runs."""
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
        return {
            "listed": listing.listed,
            "error": self.text("; ".join(dict.fromkeys(listing.gaps))),
            "truncated": listing.listed and (listing.capped or bool(listing.gaps)),
            "owners": list(listing.owners),
            "owners_from": listing.owners_from,
        }


def text_of(value: Any, *keys: str) -> str:
    """The first of `keys` that holds text."""
    return next((text for key in keys if isinstance(text := dig(value, key), str) and text), "")


def count_of(value: Any, *path: str) -> int:
    digits = str(dig(value, *path))
    return int(digits) if re.fullmatch(r"[0-9]{1,18}", digits) else 0


def created_of(issue: Issue) -> str:
    return text_of(issue, "createdAt", "created_at")


def repo_of(issue: Issue) -> str:
    in_url = re.search(r"([^/]+/[^/]+)/(?:issues|pull)/\d", text_of(issue, "html_url", "url")[:500])
    return (
        text_of(issue, "repository")
        or text_of(issue.get("repository"), "nameWithOwner", "full_name")
        or (in_url[1] if in_url else text_of(issue.get("repository"), "name"))
    )


def ref_of(issue: Issue) -> str:
    return f"{repo_of(issue) or '?'}#{count_of(issue, 'number') or '?'}"


def explain(error: Exception) -> str:
    """An exception from a caller's own source or runner."""
    return one_line(f"{type(error).__name__}: {error}").removeprefix("GhUnavailable: ").rstrip(":")
