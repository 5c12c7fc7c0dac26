"""The pull requests that a digest lists as its session's."""

from openloops.core.digest import sections
from openloops.core.text import regex
from openloops.core.times import moment

# The client may record a link a little after the reply that announces it.
LEEWAY = 60

_URL = r"https://[\w.:-]+/[\w./-]+/(?:pull|pull-requests|merge_requests)/\d{1,9}\b"

PullRequests = list[tuple[str, float]]  # Each URL, with when the session recorded it.


def pull_request_lines(digest: str) -> list[tuple[str, float]]:
    """Each line that names one, oldest first, with when the session recorded it, or 0."""
    _, heading, pointers = digest.rpartition(f"\n## {sections.POINTERS}\n")
    lines = regex(r"\n- \**pr\b(.*)").findall(f"\n{pointers}") if heading else []
    return [(line, moment(line.rpartition("(recorded ")[2].rstrip(")"))) for line in lines]


def pull_requests_in(digest: str) -> PullRequests:
    """The same with only their URLs. A URL with a password or a query is never among them."""
    found = ((regex(_URL).search(line), at) for line, at in pull_request_lines(digest))
    return [(url[0], at) for url, at in found if url]


def pull_requests_of_file(data: bytes) -> PullRequests:
    """The same for a digest as it is stored. Most name none, and those are not even decoded."""
    if b"\n- pr" not in data and b"*pr" not in data:
        return []
    return pull_requests_in(data.decode(errors="replace").replace("\r\n", "\n"))


def last_by(time: float, pull_requests: PullRequests) -> str:
    """The URL of the last one that the session had recorded by some time, or ""."""
    by_then = [url for url, at in pull_requests if at <= time + LEEWAY]
    return by_then[-1] if by_then else ""
