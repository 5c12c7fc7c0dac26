"""The fields that are read from a rollout's records. All others are skipped undecoded."""

from typing import Any

from msgspec import Raw, Struct

from openloops.core.transcript.records import RecordDecoder

_NOTHING = Raw(b"null")


class CodexRecord(Struct, gc=False):
    type: str = ""
    timestamp: Any = None
    ordinal: Any = None
    payload: Raw = _NOTHING


class CodexBlock(Struct, gc=False):
    type: str = ""
    text: str | None = None


Content = str | list[CodexBlock] | None


class Payload(Struct, gc=False):
    """A record's payload, or the item in an `item_completed` one. Both use these names."""

    type: str = ""
    id: str | None = None
    item: "Payload | None" = None
    # About the thread.
    source: Any = None
    thread_source: Any = None
    originator: str | None = None
    forked_from_id: str | None = None
    parent_thread_id: str | None = None
    subagent_history_start_ordinal: int | None = None
    history_mode: Any = None
    agent_nickname: str | None = None
    cwd: str | None = None
    git: Any = None
    model: str | None = None
    thread_name: str | None = None
    # About a turn.
    turn_id: str | None = None
    turn_attribution: Any = None
    last_agent_message: str | None = None
    error: Any = None
    reason: Any = None
    num_turns: int | None = None
    goal: Any = None
    user_facing_hint: str | None = None
    # About what was said.
    role: str | None = None
    content: Content = None
    message: str | None = None
    text: str | None = None
    phase: str | None = None
    delivery: Any = None
    questions: Any = None
    # About a tool call.
    call_id: str | None = None
    name: str | None = None
    arguments: Any = None
    input: Any = None
    action: Any = None
    output: Any = None
    status: Any = None
    success: bool | None = None
    command: str | list[str] | None = None
    aggregated_output: str | None = None
    exit_code: int | None = None
    changes: dict[str, Raw] | None = None
    # About other agents.
    author: str | None = None
    agent_path: str | None = None
    kind: Any = None


RECORDS = RecordDecoder(CodexRecord, types=("session_meta", "response_item", "event_msg"))
# A payload of these types that cannot be read counts as damage, since it may hide the ending.
PAYLOADS = RecordDecoder(
    Payload,
    types=("message", "user_message", "agent_message", "task_complete", "turn_complete"),
)
