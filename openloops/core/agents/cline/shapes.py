"""The fields that are read from Cline's files. All others are skipped undecoded."""

from typing import Any

from msgspec import Raw, Struct

from openloops.core.agents.reader import from_milliseconds
from openloops.core.transcript.records import RecordDecoder

_NOTHING = Raw(b"null")


class ClineBlock(Struct, gc=False):
    type: str = ""
    text: str = ""
    id: str = ""
    name: str = ""
    input: Raw = _NOTHING
    tool_use_id: str = ""
    content: Raw = _NOTHING
    is_error: bool | None = None


class ClineRecord(Struct, gc=False):
    ts: Any = None
    metadata: Any = None
    # The manifest, and the fields that stand beside the messages.
    version: Any = None
    cwd: str | None = None
    model: str | None = None
    interactive: bool | None = None
    status: str | None = None
    prompt: str | None = None
    # A message.
    id: str = ""
    role: str = ""
    content: str | list[ClineBlock] = ""
    # An entry in the chat of the editor's extension.
    ask: str | None = None
    say: str | None = None
    text: str | None = None
    partial: bool | None = None

    @property
    def timestamp(self) -> str:
        return from_milliseconds(self.ts)

    def blocks(self) -> list[ClineBlock]:
        if isinstance(self.content, str):
            return [ClineBlock("text", self.content)]
        return self.content


RECORDS = RecordDecoder(ClineRecord, types=("ask", "say"))
