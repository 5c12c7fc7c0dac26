"""The lines into which the adapter puts an OpenCode session, with the fields that we read.

A `start` line comes first and an `end` line last. Between them is a `message` line for each stored
message of the session and its subagents. Both versions' fields are here, since few of them differ.
"""

from typing import Any

from msgspec import Raw, Struct, field

_NULL = Raw(b"null")


class Times(Struct, gc=False):
    start: Any = None
    end: Any = None
    created: Any = None
    completed: Any = None


class ToolFacts(Struct, gc=False):
    exit: Any = None
    truncated: Any = None
    status: Any = None
    background: Any = None
    child_1: Any = field(default=None, name="sessionId")
    child_2: Any = field(default=None, name="sessionID")
    shell: Any = field(default=None, name="shellID")


class ToolState(Struct, gc=False):
    status: str = ""
    # These are left undecoded, since for most tools they are whole files and of no use.
    input: Raw = _NULL
    output: Raw = _NULL  # Version 1.
    content: Raw = _NULL  # Version 2.
    error: Any = None
    metadata: ToolFacts | None = None
    time: Times | None = None


class OpenCodePart(Struct, gc=False):
    type: str = ""
    id: str | None = None
    text: str | None = None
    synthetic: bool | None = None
    ignored: bool | None = None
    command: Any = None  # The slash command of a `subtask` part.
    tool: str | None = None  # Version 1.
    name: str | None = None  # Version 2.
    state: ToolState | None = None
    time: Times | None = None


class OpenCodeMessage(Struct, gc=False, omit_defaults=True):
    role: str = ""
    time: Times | None = None
    finish: str | None = None
    error: Any = None
    # It is `true` for a compaction in version 1, and a compaction's text in version 2.
    summary: "bool | str | Diffs | None" = None
    model_id: Any = field(default=None, name="modelID")
    # Only version 2 has these.
    model: Any = None
    text: str | None = None
    content: list[OpenCodePart] = []
    agents: Any = None
    outcome: Any = None
    location: Any = None
    metadata: Any = None


class Diffs(Struct, gc=False):
    """What a turn changed, which version 1 keeps as the summary of its prompt. None is read."""


class OpenCodeLine(Struct, gc=False):
    type: str = ""
    at: Any = None
    # A message.
    id: str = ""
    kind: str = ""  # Its type in version 2.
    by: str = ""  # The subagent whose message it is.
    message: OpenCodeMessage = field(default_factory=OpenCodeMessage)
    parts: list[OpenCodePart] = []
    # The start.
    cwd: str | None = None
    permission: Any = None
    revert: Any = None
    forked_from: str | None = None
    # The end.
    title: str | None = None
    archived: Any = None
    todos: list[Any] = []
    queue: list[Any] = []
