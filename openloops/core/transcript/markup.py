"""Recognising the tags and the JSON that agents' clients put in plain text.

The time taken is linear in the text, however many tags are left unclosed.
"""

import json
from collections.abc import Iterable

from openloops.core.fences import opening_fence

# This stands in for a prompt that held only an image or a file.
ATTACHMENT = "[an attachment]"


def inside(text: str, tag: str) -> str:
    """The text of the first such element, or ""."""
    return text.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0].strip()


def without_elements(text: str, tags: Iterable[str]) -> str:
    """The text without these elements and all that they hold."""
    if "</" not in text:
        return text
    for tag in tags:
        if f"</{tag}>" in text:
            *closed, rest = text.split(f"</{tag}>")
            kept = (piece.partition(f"<{tag}>")[0] for piece in closed)
            text = "".join(kept) + rest
    return text


def is_json(text: str) -> bool:
    """Whether the text is nothing but JSON objects or lists, bare or in one code block."""
    text = text.strip()
    first_line, _, rest = text.partition("\n")
    if fence := opening_fence(first_line):
        text = rest.removesuffix(fence).strip()
    if not (text.startswith(("{", "[")) and text.endswith(("}", "]"))):
        return False
    return _parses(text) or all(map(_parses, filter(None, text.split("\n"))))


def _parses(text: str) -> bool:
    try:
        return isinstance(json.loads(text, strict=False), dict | list)
    except (ValueError, RecursionError):
        return False
