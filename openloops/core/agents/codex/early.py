"""The dialect of the earliest rollouts, whose lines have no envelope.

The first line holds the thread's id and the only time in the file. Each later line is what today's
rollouts would have as the payload of a `response_item`.
"""

from collections.abc import Iterator
from typing import Any

from openloops.core.agents.codex.shapes import Payload
from openloops.core.text import regex
from openloops.core.transcript.records import RecordDecoder


class BareRecord(Payload, gc=False):
    timestamp: Any = None


BARE_RECORDS = RecordDecoder(BareRecord, types=("message",))


def is_header(record: BareRecord) -> bool:
    return bool(record.id and record.timestamp and not record.type)


def starts_early_rollout(lines: bytes | bytearray | memoryview) -> bool:
    return any(record and is_header(record) for record in BARE_RECORDS.decode(lines)[:1])


def folders_named(message: Payload) -> Iterator[str]:
    """The working directory is recorded only in the context that the model is given."""
    if message.role == "user" and isinstance(message.content, list):
        for block in message.content:
            if folder := folder_in_context(block.text or ""):
                yield folder


def folder_in_context(text: str) -> str:
    if not text.startswith("<environment_context>"):
        return ""
    named = regex(r"(?:<cwd>|Current working directory: )([^<\n]+)").search(text)
    return named[1] if named else ""
