"""The expected failures. A surface shows their message and no traceback."""

from collections.abc import Mapping
from typing import Any


class UsageError(ValueError):
    """The caller asked for something that cannot be meant. Exit status 2."""


class NoSuchSession(KeyError, UsageError):
    """An id that is empty, unknown or ambiguous."""

    def __str__(self) -> str:
        return str(self.args[0])  # KeyError would print it in quotes


class Mistyped(UsageError, UserWarning):
    """A filter's value that no digest has. It is an error on the command line, and a warning in
    Python, where a program may well ask about a project that has no sessions yet."""


class Incomplete(UserWarning):
    """A part of the store could not be read, and the answer goes without it. Exit status 1."""


class Failure(RuntimeError):
    """Something could not be done or checked. Exit status 1."""


def in_words(problem: Mapping[str, Any]) -> str:
    """A sync's problem as one line."""
    return ": ".join(filter(None, (problem["session"], problem["problem"])))
