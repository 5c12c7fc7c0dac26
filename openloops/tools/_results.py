"""Finding the problems in any operation's result, so that no surface can drop one."""

from typing import Any

from openloops.core.errors import Problem


def errors_in(result: Any) -> list[Problem]:
    """A result is a dict with the key `errors`, or a list of rows with that attribute."""
    if not isinstance(result, dict):
        return list(getattr(result, "errors", []))
    return list(result.get("errors", []))
