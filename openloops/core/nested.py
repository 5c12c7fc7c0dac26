"""Looking up a value in JSON data whose shape cannot be trusted."""

from collections.abc import Mapping
from typing import Any


def dig(value: Any, *path: object) -> Any:
    """Follow `path`, a run of keys and list indexes, and return None if any step is missing."""
    for step in path:
        if isinstance(value, Mapping) and isinstance(step, str):
            value = value.get(step)
        elif isinstance(value, list) and isinstance(step, int) and 0 <= step < len(value):
            value = value[step]
        else:
            return None
    return value
