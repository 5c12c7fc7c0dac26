"""The fields that are read from a transcript's records. All others are skipped undecoded."""

from typing import Any

from msgspec import UNSET, Raw, Struct, UnsetType, field

from openloops.core.transcript.records import RecordDecoder

_NOTHING = Raw(b"null")


class ClaudeBlock(Struct, gc=False):
    type: str = ""
    text: str | None = None
    id: str = ""
    name: str = ""
    input: Raw = _NOTHING
    tool_use_id: str = ""
    content: Raw = _NOTHING
    is_error: bool | None = None


class Message(Struct, gc=False):
    content: str | list[ClaudeBlock] | None = None
    id: str | None = None
    model: str | None = None
    stop_reason: str | None = None


class Attachment(Struct, gc=False, rename="camel"):
    type: str = ""
    prompt: Raw = _NOTHING
    command_mode: Any = None
    origin: Any = None
    is_meta: Any = None


class Todo(Struct):
    content: str = ""
    status: str = ""


class ToolInput(Struct):
    """The arguments of every tool that the reader understands."""

    command: str = ""
    run_in_background: Any = None
    file_path: str = ""
    notebook_path: str = ""
    description: str = ""
    plan: str = ""
    questions: list[Any] = []
    # The list of things to do.
    todos: list[Todo] | None = None
    subject: str = ""
    status: str = ""
    task_number: str | int = field(default="", name="taskId")
    # Work in the background.
    task_id: str = ""
    agent_id: str = field(default="", name="agentId")
    bash_id: str = ""
    shell_id: str = ""
    persistent: Any = None
    # Timers.
    id: Any = ""
    prompt: str = ""
    reason: str = ""
    stop: Any = None


class ToolNote(Struct, gc=False, rename="camel"):
    """The details that the client records beside some tools' results."""

    interrupted: Any = None
    background_task_id: Any = None
    status: Any = None
    agent_id: Any = None
    persistent: Any = None


class ClaudeRecord(Struct, gc=False, rename="camel"):
    type: str = ""
    subtype: str | None = None
    uuid: str | None = None
    parent_uuid: Any = UNSET  # None means that the record starts the conversation.
    session_id: Any = None
    # In a fork, these name the session that the record was copied from.
    request_session_id: Any = None
    forked_from: Any = None
    timestamp: Any = None
    cwd: str | None = None
    git_branch: str | None = None
    message: Message | None = None
    is_sidechain: bool | None = None
    agent_id: str | None = None
    session_kind: Any = None
    # On `user` records.
    is_meta: bool | None = None
    is_compact_summary: bool | None = None
    origin: Any = None
    prompt_source: Any = None
    entrypoint: Any = None
    team_name: Any = None
    agent_name: Any = None
    tool_denial_kind: Any = None
    tool_use_result: ToolNote | str | list[Raw] | float | bool | None = None
    # On `assistant` records.
    is_api_error_message: bool | None = None
    # On the other types.
    attachment: Attachment | None = None
    content: Raw = _NOTHING
    operation: str | None = None
    compact_metadata: Any = None
    pending_background_agent_count: int | None = None
    pending_workflow_count: int | None = None
    custom_title: str | None = None
    ai_title: str | None = None
    summary: str | None = None
    leaf_uuid: str | UnsetType | None = UNSET
    rewound: Any = None
    task_id: Any = None
    pr_url: str | None = None
    relocated_cwd: str | None = None
    continued_in_session_id: Any = None


RECORDS = RecordDecoder(ClaudeRecord, types=("user", "assistant", "queue-operation"))
