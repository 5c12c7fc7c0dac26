"""Changing or checking the session's words in a digest that is already stored."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from openloops.core.text import checksum, word_set

Change = Callable[[str], str]

# The header's fields that hold ids, times, counts and fixed words. They make the digest readable,
# so they are never changed, even when a redacted value happens to be one of them.
STRUCTURAL_FIELDS = word_set(
    "session source state started ended last_turn turns confidence verified kind rule agent "
    "scripted damaged messages facts turn_id former_turn_id copied_turns withheld scrubbed format"
)
# The fields with a session's words that a list shows.
LISTED_FIELDS = word_set("title ai_title project branches later_branches cwd left_open model")
_CHECKED_FIELDS = (*sorted(LISTED_FIELDS), "loops")


def header_checksum(fields: Mapping[str, str]) -> str:
    """The `scrubbed` field. While it matches, a list need not load the scrubber to show a row."""
    words = "\n".join([fields.get(name, "") for name in _CHECKED_FIELDS])
    return f"{checksum(words):08x}"


def is_as_written(fields: Mapping[str, str]) -> bool:
    """Whether the words that a list shows are still those that a sync scrubbed."""
    return fields.get("scrubbed") == header_checksum(fields)


def with_text_changed(digest: str, change: Change) -> str:
    """Apply `change` to the body and to each field of text. All else stays, byte for byte."""
    opening, separator, rest = digest.partition("---")
    fields, closing, body = rest.partition("\n---")
    if opening.strip("\ufeff \r\n") or not closing:
        return change(digest)
    lines = [_changed_line(line, change) for line in fields.split("\n")]
    return opening + separator + "\n".join(lines) + closing + change(body)


def _changed_line(line: str, change: Change) -> str:
    name, separator, value = line.partition(": ")
    if name in STRUCTURAL_FIELDS:
        return line
    if name in LISTED_FIELDS:
        return name + separator + change(value)
    if value.startswith("["):
        with suppress(ValueError, RecursionError):
            data = json.loads(value)
            changed = with_strings_changed(data, change)
            return line if changed == data else name + separator + json.dumps(changed)
    # Somebody added this line by hand, and its name may be what shows it to be a credential.
    return change(line)


def with_strings_changed(data: Any, change: Change) -> Any:
    """A copy of JSON-ready data with `change` applied to each string but the keys."""
    if isinstance(data, str):
        return change(data)
    if isinstance(data, dict):
        return {key: with_strings_changed(item, change) for key, item in data.items()}
    if isinstance(data, list | tuple):
        return [with_strings_changed(item, change) for item in data]
    return data
