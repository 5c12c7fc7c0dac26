"""Cursor's oldest transcripts, which are plain text, as the records of its newer ones.

A line `user:` or `assistant:` begins a message. In the agent's, `[Tool call] Name` begins a call,
whose arguments follow on indented lines.
"""

import re
from collections.abc import Iterator
from typing import Any

_ROLE = re.compile(r"^(user|assistant):[ \t\r]*$", re.MULTILINE)
_MARKED = re.compile(
    r"^\[(Tool call|Tool result|Thinking)\] ?([^\n]*)((?:\n[ \t]+[^\n]*)*)", re.MULTILINE
)
_ARGUMENT = re.compile(r"^[ \t]+(\w+): (.*?)\r?$", re.MULTILINE)


def records_in(text: str) -> Iterator[dict[str, Any] | str]:
    """A text that has no message at all gives one string, which the reader takes for damage."""
    before, *pieces = _ROLE.split(text)
    if before.strip() and not pieces:
        yield "unreadable"
    for role, body in zip(pieces[::2], pieces[1::2], strict=True):
        blocks = [_text(body)] if role == "user" else list(_blocks(body))
        yield {"role": role, "message": {"content": blocks}}


def _blocks(body: str) -> Iterator[dict[str, Any]]:
    position = 0
    for marked in _MARKED.finditer(body):
        yield _text(body[position : marked.start()])
        position = marked.end()
        if marked[1] == "Tool call":
            arguments = dict(_ARGUMENT.findall(marked[3]))
            yield {"type": "tool_use", "name": marked[2].strip(), "input": arguments}
    yield _text(body[position:])


def _text(text: str) -> dict[str, Any]:
    return {"type": "text", "text": text.strip()}
