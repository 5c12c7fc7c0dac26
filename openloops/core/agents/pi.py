"""Turning Pi's entries into events. Entries form a tree, and the last one written is its leaf."""

from typing import Any, ClassVar

from msgspec import Raw, Struct

from openloops.core.agents.dialogue import LATEST, DialogueReader, require_version
from openloops.core.agents.faults import UnknownFormat
from openloops.core.agents.tools import ToolNames, exited
from openloops.core.text import regex
from openloops.core.transcript.events import (
    Compaction,
    Event,
    Setting,
    Title,
    ToolResult,
    Woken,
)
from openloops.core.transcript.markup import ATTACHMENT
from openloops.core.transcript.records import RecordDecoder, decode_json

NEWEST_VERSION = 3

_EXITED = r"Command exited with code (-?\d{1,10})"
# This note names a file that differs for every run.
_CUT_SHORT = r"\[Showing (?:last|lines) .*\]"
_SKILL = r'(?s)<skill name="([^"]*)"[^>]*>.*?</skill>(.*)'


class PiBlock(Struct, gc=False):
    type: str = ""
    text: str = ""
    id: str = ""
    name: str = ""
    arguments: Raw = Raw(b"null")


class PiMessage(Struct, gc=False, rename="camel"):
    role: str = ""
    content: str | list[PiBlock] | None = None
    model: str | None = None
    stop_reason: str | None = None
    error_message: str | None = None
    tool_call_id: str = ""
    is_error: bool | None = None

    def blocks(self, kind: str) -> list[PiBlock]:
        blocks = self.content if isinstance(self.content, list) else []
        return [block for block in blocks if block.type == kind]

    def text(self) -> str:
        if isinstance(self.content, str):
            return self.content
        return "\n\n".join(block.text for block in self.blocks("text"))


class PiEntry(Struct, gc=False, rename="camel"):
    type: str = ""
    timestamp: Any = None
    id: str = ""
    parent_id: str | None = LATEST  # Version 1 has no tree.
    message: PiMessage | None = None
    summary: str | None = None
    name: str | None = None
    # Only the header has these.
    version: Any = None
    cwd: str | None = None
    parent_session: str | None = None


_ENTRIES = RecordDecoder(PiEntry, types=("session", "message"))


class PiReader(DialogueReader):
    tools: ClassVar[ToolNames] = ToolNames(shells=("bash", "powershell"), editors=("edit", "write"))

    has_begun: bool = False

    def read(self, lines: bytes | bytearray | memoryview) -> list[Event]:
        events: list[Event] = []
        entries = _ENTRIES.decode(lines)
        if entries and not self.has_begun:
            self.has_begun = True
            if entries[0] and entries[0].type not in ("session", "message"):
                raise UnknownFormat("it does not begin as Pi's sessions do")
        for at, entry in self.timed(entries, events):
            if entry.type == "session":
                events += self._header(at, entry)
            elif not (entry.id and self.chain.is_repeat(entry.id, at)):
                events += self._follow(at, entry) + self._entry(at, entry)
        return events

    def _header(self, at: str, header: PiEntry) -> list[Event]:
        require_version(header.version, newest=NEWEST_VERSION)
        self.chain.linked = True
        parent = regex(r"[/\\][^/\\_]*_([^/\\]+)\.jsonl$").search(header.parent_session or "")
        branched = Setting(at, "branched_from", parent[1] if parent else "")
        return [*self.working_in(at, header.cwd or ""), branched]

    def _follow(self, at: str, entry: PiEntry) -> list[Event]:
        """After `/tree`, the next entry of any type hangs from the place that the user chose."""
        rewind = self.chain.rewind_to(at, entry.parent_id)
        if rewind:
            self.stage = "at rest"
            self.chain.follow(at, entry.id, entry.parent_id)
        return rewind

    def _entry(self, at: str, entry: PiEntry) -> list[Event]:
        message = entry.message
        if entry.type == "message" and message:
            if message.role == "user":
                return self.prompted(at, _typed(message), entry.id)
            if message.role == "assistant":
                return self._assistant(at, entry.id, message)
            if message.role == "toolResult":
                return self.answered(self._result(at, message))
        elif entry.type == "custom_message":
            return [Woken(at, needs_reply=False)]
        elif entry.type == "compaction":
            return [Compaction(at, entry.summary or "")]
        elif entry.type == "session_info":
            return [Title(at, entry.name or "")]
        return []

    def _assistant(self, at: str, entry: str, message: PiMessage) -> list[Event]:
        reason, calls = message.stop_reason, message.blocks("toolCall")
        self.stage = "working"  # An extension can start a turn that has no prompt.
        events: list[Event] = [Setting(at, "model", message.model or "")]
        events += self.said(at, message.text(), entry, final=reason == "stop" and not calls)
        if reason == "aborted":
            return events + self.interrupted(at)
        if reason == "error":
            return events + self.cut_off(at, message.error_message or "")
        if reason == "length" and not calls:
            return events + self.cut_off(at, "The reply reached the model's limit on output.")
        if reason == "stop" and not calls:
            return events + self.finished(at)
        for call in calls:
            events += self.called(at, call.id, call.name, decode_json(call.arguments))
        return events

    def _result(self, at: str, message: PiMessage) -> ToolResult:
        call = message.tool_call_id
        if not self.is_command(call):
            return ToolResult(at, call, "error" if message.is_error else "ok")
        output, code = message.text(), 0
        if message.is_error:
            output, _, last = output.rpartition("\n\n")
            if not (status := regex(_EXITED).fullmatch(last)):
                return ToolResult(at, call, "unknown")  # It was aborted, blocked or timed out.
            code = int(status[1])
        before, _, last = output.rpartition("\n\n")
        if regex(_CUT_SHORT).fullmatch(last):
            output = before
        return exited(at, call, code, "" if output == "(no output)" else output)


def _typed(message: PiMessage) -> str:
    """What the user typed. Pi puts the whole text of a skill in place of its command."""
    text = message.text()
    if skill := regex(_SKILL).match(text):
        return f"/skill:{skill[1]} {skill[2].strip()}"
    return text or ATTACHMENT
