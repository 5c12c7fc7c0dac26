"""The fields that are read from Copilot CLI's log. All others are skipped undecoded."""

from typing import Any

from msgspec import Raw, Struct

from openloops.core.transcript.records import RecordDecoder, part

_NOTHING = Raw(b"null")


class CopilotRecord(Struct, gc=False, rename="camel"):
    type: str = ""
    id: str = ""
    timestamp: Any = None
    agent_id: str | None = None  # Only a subagent's records have one.
    data: Raw = _NOTHING


class CopilotRequest(Struct, gc=False):
    name: str = ""


class CopilotResult(Struct, gc=False):
    content: Any = None
    kind: Any = None  # The user's answer to a request for permission.


class CopilotData(Struct, gc=False, rename="camel"):
    # About the session.
    version: Any = None
    context: Any = None
    cwd: str | None = None
    branch: str | None = None
    summary_content: str | None = None
    # About what was said.
    role: str | None = None
    content: str | None = None
    source: Any = None
    is_autopilot_continuation: bool | None = None
    model: str | None = None
    phase: str | None = None
    tool_requests: list[CopilotRequest] | None = None
    api_call_id: str | None = None
    chunk_count: int | None = None
    # About the end of a turn.
    message: str | None = None
    reason: Any = None
    summary: str | None = None
    outcome: Any = None
    # About a tool call.
    tool_call_id: str = ""
    tool_name: str = ""
    arguments: Any = None
    success: bool | None = None
    result: CopilotResult | None = None
    shell_execution: Any = None
    request_id: str | None = None
    permission_request: Any = None
    # About subagents and other work in the background.
    parent_tool_call_id: str | None = None
    agent_display_name: str | None = None
    agent_description: str | None = None
    execution_mode: Any = None
    kind: Any = None


RECORDS = RecordDecoder(CopilotRecord, types=("user.message", "assistant.message"))
decode_data = part(CopilotData)
