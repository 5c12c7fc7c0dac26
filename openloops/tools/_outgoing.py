"""The last scrub, for results that go to a model or onto a page.

A digest that openloops 0.1 wrote, or that somebody edited, may still hold a credential.
"""

from functools import cache
from typing import Any, TypeVar, cast

from openloops.adapters.paths import home_aliases
from openloops.core.scrub import mask
from openloops.core.text import plain

_Data = TypeVar("_Data")


def scrubbed(data: _Data) -> _Data:
    """A copy of JSON-ready data with all of its text masked."""
    aliases = home_aliases()

    @cache  # most of a long list's values repeat
    def text(value: str) -> str:
        return mask(plain(value), aliases)

    def copy(value: Any) -> Any:
        if isinstance(value, str):
            return text(value)
        if isinstance(value, dict):
            return {text(key): copy(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return list(map(copy, value))
        return value

    return cast(_Data, copy(data))
