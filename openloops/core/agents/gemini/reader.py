"""Turning Gemini CLI's records into events.

Its log writes a message again whenever the message changes, so each text, call and result counts
the first time that it appears. The older format, one document, arrives as a header and messages.
"""

from typing import Any, ClassVar

from msgspec import Raw, Struct, field

from openloops.core.agents.dialogue import DialogueReader, joined_text
from openloops.core.agents.faults import UnknownFormat
from openloops.core.agents.gemini.results import result_of
from openloops.core.agents.tools import ToolNames
from openloops.core.nested import dig
from openloops.core.text import regex
from openloops.core.times import in_utc
from openloops.core.transcript.events import (
    Aside,
    Compaction,
    Event,
    Rewind,
    Setting,
    ToolCall,
    ToolResult,
    Woken,
)
from openloops.core.transcript.facts import drop_oldest
from openloops.core.transcript.markup import ATTACHMENT, inside
from openloops.core.transcript.records import RecordDecoder, decode_json, list_at, text_at

# A message is written again only while its calls run, and a rewind seldom goes back further.
REMEMBERED_MESSAGES = 2048

_NOTHING = Raw(b"null")
_ENDED = ("success", "error", "cancelled")
_CONTEXT = ("<session_context>", "This is the Gemini CLI. We are setting up the context")
_FROM_THE_CLIENT = ("I ran the following shell command:", "System: ")
_NUDGE = "Please continue."
_REFERENCED_FILES = "--- Content from referenced files ---"
_SUMMARY_RECEIVED = "Got it. Thanks for the additional context!"
_TAKEN_BACK = "The request failed, and Gemini CLI did not record why."


class GeminiCall(Struct, gc=False):
    id: str = ""
    name: str = ""
    status: str = ""
    timestamp: Any = None
    args: Raw = _NOTHING
    result: Raw = _NOTHING


class GeminiChange(Struct, gc=False, rename="camel"):
    summary: str | None = None
    messages: "list[GeminiRecord] | None" = None
    remove_ids: list[str] = []


class GeminiRecord(Struct, gc=False, rename="camel"):
    # A message.
    id: str = ""
    type: str = ""
    timestamp: Any = None
    content: Any = None
    display_content: Any = None
    tool_calls: list[GeminiCall] | None = None
    model: str | None = None
    # The header. `projectRoot` is not the client's: the adapter gives it in a record of its own.
    session_id: str | None = None
    kind: str | None = None
    summary: str | None = None
    project_root: str | None = None
    # A change to what came before.
    change: GeminiChange | None = field(default=None, name="$set")
    patch: GeminiChange | None = field(default=None, name="$patch")
    rewind_to: str | None = field(default=None, name="$rewindTo")


_RECORDS = RecordDecoder(GeminiRecord, types=("user", "gemini", "error"))


class GeminiReader(DialogueReader):
    tools: ClassVar[ToolNames] = ToolNames(
        shells=("run_shell_command",),
        editors=("write_file", "replace", "edit"),
        askers=("ask_user",),
        planners=("exit_plan_mode",),
        todo_writers=("write_todos",),
    )

    has_begun: bool = False
    is_subagent: bool = False
    # By each message's id: how many of its calls have been seen, and whether its text has.
    seen: dict[str, tuple[int, bool]] = field(default_factory=dict)
    # The turn that each prompt followed, by the prompt's id.
    turn_before: dict[str, int] = field(default_factory=dict)
    last_prompt: str = ""  # Its id.
    has_acted: bool = False  # The agent has said or done something since that prompt.
    in_copy: bool = False  # After a summary, the client writes the latest messages once more.

    def read(self, lines: bytes | bytearray | memoryview) -> list[Event]:
        events: list[Event] = []
        for at, record in self.timed(_RECORDS.decode(lines), events):
            found = self._record(at, record)
            events += _as_asides(found) if self.is_subagent else found
        return events

    def _record(self, at: str, record: GeminiRecord) -> list[Event]:
        if record.project_root is not None:
            return self.working_in("", record.project_root)
        has_begun, self.has_begun = self.has_begun, True
        if record.id:
            return self._message(at, record)
        if self.in_copy and record.patch:
            self.in_copy = False
            return []  # This removes the messages that were summed up or copied.
        if record.session_id is not None:
            self.is_subagent = record.kind == "subagent"
            return [Setting(at, "ai_title", record.summary or "")]
        if record.change:
            return self._changed(record.change)
        if record.rewind_to:
            return self._rewound(record.rewind_to)
        if record.patch:
            is_taken_back = self.last_prompt in record.patch.remove_ids and self.is_busy
            return self._rewound(self.last_prompt) if is_taken_back else []
        if not has_begun:
            raise UnknownFormat("it does not begin as Gemini CLI's sessions do")
        return []

    def _changed(self, change: GeminiChange) -> list[Event]:
        """A new list of messages repeats the old ones, less those that were summed up."""
        events: list[Event] = [Setting("", "ai_title", change.summary)] if change.summary else []
        read_until = self.latest
        for at, message in self.timed(change.messages or (), events):
            if at > read_until or message.id in self.seen:
                events += self._message(at, message)
        self.in_copy = self.in_copy and change.messages is None
        return events

    def _rewound(self, message: str) -> list[Event]:
        """The client itself takes back a request that failed, in the same way as a user rewinds."""
        at = self.latest
        is_latest = message == self.last_prompt
        if message not in self.turn_before or (is_latest and (self.is_busy or not self.has_acted)):
            return self.cut_off(at, _TAKEN_BACK) if self.is_busy else []
        self.stage, self.last_prompt = "at rest", ""
        self.chain.turn = self.turn_before[message]
        return [Rewind(at, self.chain.turn)]

    def _message(self, at: str, message: GeminiRecord) -> list[Event]:
        if message.type == "gemini":
            return self._from_model(at, message)
        if message.id in self.seen:
            return []
        self._remember(message.id, 0, True)
        if message.type == "user":
            return self._from_user(at, message)
        text = _text(message.content)
        if message.type == "error":
            # The client puts an API's error in brackets, and may add advice after them.
            return self.cut_off(at, regex(r"(?s)^\[(API Error: .*)\]").sub(r"\1", text))
        return self.interrupted(at) if text == "Request cancelled." else []

    def _remember(self, message: str, calls: int, has_text: bool) -> None:
        self.seen[message] = (calls, has_text)
        drop_oldest(self.seen, REMEMBERED_MESSAGES)

    def _from_user(self, at: str, message: GeminiRecord) -> list[Event]:
        parts = list_at(message.content)
        if self.in_copy or any(dig(part, "functionResponse") for part in parts):
            return []
        text = _text(message.display_content or message.content)
        if text.rstrip("`\n").endswith("</state_snapshot>"):
            self.in_copy = self.chain.turns_started > 0
            return [Compaction(at, inside(text, "state_snapshot"))]
        if text == _NUDGE and self.is_busy:
            return [Woken(at, needs_reply=False)]
        if text.startswith((*_CONTEXT, *_FROM_THE_CLIENT)):
            return []
        self.turn_before[message.id] = self.chain.turn
        drop_oldest(self.turn_before, REMEMBERED_MESSAGES)
        self.last_prompt, self.has_acted = message.id, False
        words = text.partition(_REFERENCED_FILES)[0]
        return self.prompted(at, words or ATTACHMENT, message.id)

    def _from_model(self, at: str, message: GeminiRecord) -> list[Event]:
        # A copy has its text in parts, whereas the model's own message has a string.
        if self.in_copy and isinstance(message.content, list):
            return []
        self.in_copy = False
        calls_seen, has_text = self.seen.get(message.id, (0, False))
        calls = message.tool_calls or []
        text = "" if has_text else _text(message.content)
        self._remember(message.id, max(calls_seen, len(calls)), has_text or bool(text))
        events: list[Event] = []
        if text and text != _SUMMARY_RECEIVED:
            events += self.said(at, text, message.id, final=not calls)
        for call in calls[calls_seen:]:
            events += self.called(at, call.id, call.name, decode_json(call.args))
        if events:
            self.has_acted = True
            events.append(Setting(at, "model", message.model or ""))
        ended = [call for call in calls if call.status in _ENDED and call.id in self.awaited]
        for call in ended:
            events += self.answered(self._result(at, call))
        if any(call.status == "cancelled" for call in ended):
            events += self.interrupted(at)
        return events

    def _result(self, at: str, call: GeminiCall) -> ToolResult:
        at = in_utc(text_at(call.timestamp)) or at
        if call.status == "cancelled":
            return ToolResult(at, call.id, "unknown")
        if not self.is_command(call.id):
            return ToolResult(at, call.id, "ok" if call.status == "success" else "error")
        parts = list_at(decode_json(call.result))
        response = dig(parts[0], "functionResponse", "response") if parts else None
        return result_of(at, call.id, response, is_command=True)


def _text(content: Any) -> str:
    """Content is a string, one part, or a list of either."""
    parts = content if isinstance(content, list) else [content]
    return joined_text({"text": part} if isinstance(part, str) else part for part in parts).strip()


def _as_asides(events: list[Event]) -> list[Event]:
    """A subagent's file holds no conversation of its own."""
    work = (event for event in events if isinstance(event, ToolCall | ToolResult))
    return [Aside(event.at, "sidechain", event) for event in work]
