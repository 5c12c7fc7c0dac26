"""Setting a session's words in Markdown, so that they cannot swallow what comes after them."""

import re
from collections.abc import Sequence

from openloops.core.fences import fence_left_open, opening_fence


def clipped(text: str, limit: int) -> str:
    """The start and the end of a long text. The end is where things are left open."""
    text = text.strip()
    if len(text) <= limit:
        return _closed(text)
    head_end, tail_start = limit * 7 // 10, len(text) - limit * 3 // 10
    # Cut at white space where there is some, so that no word is left looking like another.
    head = text[:head_end].rsplit(None, 1)[0]
    tail = text[tail_start:].split(None, 1)[-1]
    if fence := fence_left_open(text[: len(text) - len(tail)]):
        tail = f"{fence}\n{tail}"
    marker = f"*… clipped at {limit} characters, of {len(text)} …*"
    return "\n\n".join((_closed(head), marker, _closed(tail)))


def _closed(text: str) -> str:
    """`text` with its last code block or HTML comment ended, if it was left open."""
    if fence := fence_left_open(text):
        lines = reversed(text.split("\n"))
        opening = next(line for line in lines if opening_fence(line.strip()) == fence)
        # In a list, a fence with less indentation would end the item and open a new block.
        return f"{text}\n{opening.partition(fence)[0]}{fence}"
    before, comment, after = f"\n{text}".rpartition("\n<!--")
    if comment and "-->" not in after and not fence_left_open(before):
        return f"{text}\n-->"
    return text


def code(text: str) -> str:
    """`text` as inline code, whatever backticks it holds."""
    if "`" not in text:
        return f"`{text}`"
    ticks = "`" * (max(map(len, re.findall("`+", text))) + 1)
    return f"{ticks} {text} {ticks}"


def bullets(items: Sequence[str], most: int, total: int = 0) -> str:
    """A list of the last `most` items. `total` counts also those that the caller left out."""
    left_out = max(total, len(items)) - most
    notice = [f"*{left_out} earlier ones are not listed*"] if left_out > 0 else []
    return "\n".join(f"- {item}" for item in (*notice, *items[-most:]))
