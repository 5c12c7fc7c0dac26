"""How trouble is reported.

A `Problem` says what could not be done, why, and what the user can do about it. An operation that
still has an answer returns its problems in the result's `errors`. One that has no answer raises
`Failure`, which holds a problem too. A surface shows either as one line, with no traceback.
"""

from typing import TypedDict


class Problem(TypedDict):
    """Something that could not be done or checked. Make one with `problem()`."""

    what: str
    cause: str
    cure: str
    session: str  # This is empty unless the problem concerns one session.
    problem: str  # The first three, joined into one line.


def problem(what: str, cause: str = "", cure: str = "", *, session: str = "") -> Problem:
    line = what
    if cause:
        line += f": {cause}"
    if cure:
        line += f"; {cure}"
    return Problem(what=what, cause=cause, cure=cure, session=session, problem=line)


def in_words(trouble: Problem) -> str:
    """A problem as one line that begins with its session, if it has one."""
    if trouble["session"]:
        return f"{trouble['session']}: {trouble['problem']}"
    return trouble["problem"]


class Failure(RuntimeError):
    """Something could not be done or checked, and there is no answer. The exit status is 1."""

    def __init__(self, what: str, cause: str = "", cure: str = "") -> None:
        self.problem = problem(what, cause, cure)
        super().__init__(self.problem["problem"])


class UsageError(ValueError):
    """The caller asked for something that cannot be meant. The exit status is 2."""


class NoSuchSession(KeyError, UsageError):
    """A session id is empty, unknown or ambiguous."""

    def __str__(self) -> str:
        return str(self.args[0])  # KeyError would print the message in quotes.


class Mistyped(UsageError, UserWarning):
    """A filter has a value that no digest has. It is an error on the command line, and a warning
    in Python, where a program may well ask about a project that has no sessions yet."""


class Incomplete(UserWarning):
    """A part of the store could not be read, and the answer goes without it. Exit status 1."""
