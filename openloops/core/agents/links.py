"""The pull requests that a session opened, for agents that keep no record of their own."""

from openloops.core.text import regex
from openloops.core.transcript.events import Event, Link

_PULL_REQUEST = r"(?m)^https://[\w.-]+/[\w.-]+/[\w.-]+/pull/\d+(?=\s*$)"


def opens_pull_request(command: str) -> bool:
    return "gh pr create" in command and regex(r"\bgh pr create\b").search(command) is not None


def pull_requests_in(at: str, output: str) -> list[Event]:
    return [Link(at, url) for url in regex(_PULL_REQUEST).findall(output)]
