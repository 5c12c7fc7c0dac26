"""Putting OpenCode's stored JSON into the lines that its reader takes, without decoding it.

`core/agents/opencode/shapes.py` describes the lines.
"""

from collections.abc import Iterable
from heapq import merge
from typing import Any, NamedTuple

from msgspec import json

from openloops.core.agents.opencode.shapes import OpenCodeMessage
from openloops.core.transcript.records import part

# A prompt's record also gets the diffs of its whole turn. One over this many bytes is cut down.
_LONGEST_MESSAGE = 2**16
_decode_message = part(OpenCodeMessage)


class Stored(NamedTuple):
    """One message, as it is kept."""

    created: int  # In milliseconds.
    id: str
    kind: str  # This is "" in version 1, where the message itself names its role.
    data: bytes
    parts: list[bytes]


def session_lines(
    start: dict[str, Any],
    end: dict[str, Any],
    own: list[Stored],
    subagents: dict[str, list[Stored]],
) -> bytes:
    """The subagents' messages are put among the session's own, in the order of their times."""
    streams = [_message_lines(own, "")]
    streams += [_message_lines(messages, name) for name, messages in subagents.items()]
    messages = (line for _, line in merge(*streams, key=lambda timed: timed[0]))
    first, last = json.encode({"type": "start", **start}), json.encode({"type": "end", **end})
    return b"\n".join([first, *messages, last, b""])


def _message_lines(messages: list[Stored], subagent: str) -> Iterable[tuple[int, bytes]]:
    for created, message_id, kind, data, parts in messages:
        if len(data) > _LONGEST_MESSAGE and not kind and (message := _decode_message(data)):
            data = json.encode(message)
        head = {"type": "message", "id": message_id, "kind": kind, "at": created, "by": subagent}
        line = b'%b,"message":%b,"parts":[%b]}' % (json.encode(head)[:-1], data, b",".join(parts))
        yield created, line.replace(b"\n", b" ")  # JSON has a line end only as white space.
