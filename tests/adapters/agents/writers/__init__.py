"""One conversation, written as each agent would record it.

A writer is a function `write(session, steps, cwd=, title=)`. It puts the session where the agent
keeps it under the present home folder, in place of any with that id.
"""

from typing import NamedTuple

CWD = "/srv/widget"
START = 1_787_220_000_000  # 2026-08-20T10:00:00Z, in milliseconds. Each step takes a second.


class Typed(NamedTuple):
    text: str


class Replied(NamedTuple):
    text: str


class Ran(NamedTuple):
    command: str
    output: str = ""
    code: int = 0
    saying: str = ""  # What the agent says before it.


class Edited(NamedTuple):
    path: str


class Viewed(NamedTuple):
    path: str
    text: str


class Asked(NamedTuple):
    """A question through a tool."""

    question: str
    answered: bool = False


class Listed(NamedTuple):
    todos: dict[str, str]  # The status of each.


class Delegated(NamedTuple):
    """A subagent ran these commands."""

    runs: list[Ran]


class Stopped(NamedTuple):
    """The user stopped the turn."""


class Refused(NamedTuple):
    """The API gave an error."""

    message: str


def timed(steps, start=START):
    return [(start + 1000 * number, step) for number, step in enumerate(steps)]
