"""Claude Code's records to events, in file order."""

from collections.abc import Callable
from typing import Any
from zlib import crc32

from msgspec import Struct, field

from openloops.core.agents.claude import speech
from openloops.core.agents.claude.calls import ClaudeCalls
from openloops.core.agents.claude.shapes import RECORDS, ClaudeBlock, ClaudeRecord
from openloops.core.times import in_utc
from openloops.core.transcript.events import (
    Aside,
    Compaction,
    CutOff,
    Damage,
    Event,
    Interrupted,
    Link,
    Prompt,
    Queue,
    Recap,
    Reply,
    Setting,
    SlashCommand,
    ToolCall,
    ToolResult,
    Woken,
    Working,
)
from openloops.core.transcript.markup import inside

# A repeated record is known for one while it is among the last this many to twice this many.
REMEMBERED_RECORDS = 4096
# Old clients put other sessions' titles in a file too; each waits here for its record.
MOST_WAITING_TITLES = 32
MOST_QUEUED = 64

_EDITORS_AND_APPS = ("claude-vscode", "claude-desktop", "claude-jetbrains", "remote")


class ClaudeReader(Struct):
    """Its state can be stored after `seal`, to go on from there when the file has grown."""

    latest: str = ""  # the largest timestamp of any record
    calls: ClaudeCalls = field(default_factory=ClaudeCalls)
    recent: dict[str, str] = {}  # record id: timestamp
    older: dict[str, str] = {}
    waiting_titles: dict[str, str] = {}  # the id of the record that a title describes: the title
    queue: list[tuple[int, str]] = []  # checksum of what was queued, and its typed words
    dequeued: bool = False
    after_command: bool = False
    compacted_by_hand: bool = False
    titled: bool = False
    settings: tuple[str | None, str | None, str | None, bool] = (None, None, None, False)

    def read(self, lines: bytes | bytearray | memoryview) -> list[Event]:
        events: list[Event] = []
        for record in RECORDS.decode(lines):
            if record is None:
                events.append(Damage(""))
                continue
            at = in_utc(record.timestamp) if type(record.timestamp) is str else ""
            if at > self.latest:
                self.latest = at
            handle = _HANDLERS.get(record.type)
            if handle is None or (record.uuid and self._is_repeat(record.uuid, at)):
                continue
            if record.is_sidechain:
                events += self._aside(at, record)
                continue
            events += handle(self, at, record)
            if record.uuid in self.waiting_titles:
                events += self._old_title(at, self.waiting_titles.pop(record.uuid))
        return events

    def scrub_state(self, clean: Callable[[str], str]) -> None:
        """Scrub the text that is held."""
        self.calls.scrub_state(clean)
        self.waiting_titles = {leaf: clean(title) for leaf, title in self.waiting_titles.items()}
        self.queue = [(checksum, clean(words)) for checksum, words in self.queue]
        self.settings = (None, None, None, False)

    def _is_repeat(self, uuid: str, at: str) -> bool:
        if self.recent.get(uuid) == at or self.older.get(uuid) == at:
            return bool(at)
        if len(self.recent) >= REMEMBERED_RECORDS:
            self.older, self.recent = self.recent, {}
        self.recent[uuid] = at
        return False

    def _aside(self, at: str, record: ClaudeRecord) -> list[Event]:
        events: list[Event] = []
        for block in _blocks(record):
            if block.type == "tool_use":
                events += self.calls.call(at, block, record.cwd or "")[:1]
            elif block.type == "tool_result":
                events += self.calls.result(at, block, record, aside=True)
        agent = record.agent_id or "sidechain"
        return [Aside(at, agent, e) for e in events if isinstance(e, ToolCall | ToolResult)]

    def _settings(self, at: str, record: ClaudeRecord, model: str | None) -> list[Event]:
        """Taken from the conversation alone, so that housekeeping changes nothing."""
        now = (
            record.cwd,
            record.git_branch,
            model or self.settings[2],
            record.session_kind == "bg",
        )
        if now == self.settings:
            return []
        self.settings = now
        return [
            Setting(at, "cwd", record.cwd or ""),
            Setting(at, "branch", record.git_branch or ""),
            Setting(at, "model", model or ""),
            Setting(at, "copy", "background" if now[3] else ""),
        ]

    def _assistant(self, at: str, record: ClaudeRecord) -> list[Event]:
        message = record.message
        if message is None:
            return [Damage(at)]
        synthetic = message.model == "<synthetic>"
        events: list[Event] = []
        for block in _blocks(record):
            if block.type == "tool_use":
                events += self.calls.call(at, block, record.cwd or "")
            elif block.type != "text":
                events.append(Working(at))
            elif not (text := (block.text or "").strip()) or text in speech.PLACEHOLDERS:
                continue
            elif record.is_api_error_message or speech.is_banner(text, synthetic=synthetic):
                events.append(CutOff(at, text))
            else:
                final = message.stop_reason not in ("tool_use", "max_tokens", "pause_turn")
                events.append(Reply(at, text, message.id or "", final))
        if events:
            self.after_command = False
            events += self._settings(at, record, None if synthetic else message.model)
        return events

    def _user(self, at: str, record: ClaudeRecord) -> list[Event]:
        if record.message is None:
            return [Damage(at)]
        events: list[Event] = []
        blocks = _blocks(record)
        for block in blocks:
            if block.type == "tool_result":
                events += self.calls.result(at, block, record)
        if events and len(blocks) == 1:
            return events
        text = speech.text_of(blocks).strip()
        if not events and any(block.type in ("image", "document") for block in blocks):
            text = speech.typed_words(text) or "[an attachment]"
        if events and not text.startswith(speech.INTERRUPT):
            return events
        return events + self._said(at, record, text)

    def _said(self, at: str, record: ClaudeRecord, text: str) -> list[Event]:
        after_command, self.after_command = self.after_command, False
        if record.is_compact_summary or speech.is_summary(text):
            by_hand, self.compacted_by_hand = self.compacted_by_hand, False
            summary = Compaction(at, speech.summary_body(text))
            return [summary] if by_hand else [summary, Working(at)]
        if text.startswith(speech.HOOK_FEEDBACK):
            return [Woken(at, needs_reply=True)]
        if record.is_meta:
            return (
                [Working(at)] if after_command and speech.is_expansion(text) else [Woken(at, False)]
            )
        if text.startswith(speech.INTERRUPT):
            return [Interrupted(at)]
        if text.startswith(speech.COMMAND):
            line = speech.command_line(text)
            self.after_command = bool(line)
            return [SlashCommand(at, line, record.uuid or "", _is_scripted(record))]
        if text.startswith(speech.LOCAL_OUTPUT):
            return [SlashCommand(at, "")]
        if _is_from_machine(text, record.origin) or record.prompt_source == "system":
            return self._woken(at, text)
        words = speech.typed_words(text)
        if not words:
            return []
        prompt = Prompt(at, words, record.uuid or "", _is_scripted(record))
        return [prompt, *self._delivered(at, text), *self._settings(at, record, None)]

    def _woken(self, at: str, text: str) -> list[Event]:
        ended = self.calls.agent_ended(at, inside(text, "task-id"))
        status = inside(text, "status")
        return [*ended, Woken(at, status == "failed" or (bool(ended) and status == "completed"))]

    def _delivered(self, at: str, text: str) -> list[Event]:
        """A prompt that did not come from the queue shows that the queue was abandoned."""
        dequeued, self.dequeued = self.dequeued, False
        if not self.queue:
            return []
        self.queue = [item for item in self.queue if dequeued and item[0] != _checksum(text)]
        return [self._queued(at)]

    def _queue_operation(self, at: str, record: ClaudeRecord) -> list[Event]:
        text = speech.text_of(record.content).strip()
        if record.operation == "enqueue":
            words = speech.typed_words(text)
            is_local = words.startswith("!") or (words.startswith("/") and " " not in words)
            self.queue = [*self.queue, (_checksum(text), "" if is_local else words)][-MOST_QUEUED:]
        elif record.operation == "popAll":
            self.queue = []
        else:
            self.dequeued = True
            checksums = [checksum for checksum, _ in self.queue]
            place = checksums.index(_checksum(text)) if _checksum(text) in checksums else 0
            del self.queue[place : place + 1]
        return [self._queued(at)]

    def _queued(self, at: str) -> Queue:
        return Queue(at, tuple(words for _, words in self.queue if words))

    def _attachment(self, at: str, record: ClaudeRecord) -> list[Event]:
        item = record.attachment
        if item is None or item.type != "queued_command":
            return []
        text = speech.text_of(item.prompt).strip()
        if _is_from_machine(text, item.origin):
            return self.calls.agent_ended(at, inside(text, "task-id"))
        words = speech.typed_words(text)
        if not words or item.is_meta or item.command_mode not in (None, "prompt"):
            return []
        self.dequeued = True
        return [Prompt(at, words, record.uuid or "", None), *self._delivered(at, text)]

    def _system(self, at: str, record: ClaudeRecord) -> list[Event]:
        if record.subtype == "turn_duration":
            pending = record.pending_background_agent_count, record.pending_workflow_count
            if pending != (None, None):
                self.calls.counts_agents = True
            if self.calls.counts_agents:
                return self.calls.agents_counted(at, sum(count or 0 for count in pending))
        elif record.subtype == "away_summary":
            return [Recap(at, speech.recap_body(speech.text_of(record.content)))]
        elif record.subtype == "compact_boundary":
            self.compacted_by_hand = _field(record.compact_metadata, "trigger") == "manual"
        elif record.subtype == "local_command":
            self.after_command = False
            return [SlashCommand(at, "")]
        return []

    def _summary(self, at: str, record: ClaudeRecord) -> list[Event]:
        leaf, title = record.leaf_uuid, record.summary or ""
        if not leaf or leaf in self.recent or leaf in self.older:
            return self._old_title(at, title)
        if len(self.waiting_titles) < MOST_WAITING_TITLES:
            self.waiting_titles[leaf] = title
        return []

    def _old_title(self, at: str, title: str) -> list[Event]:
        return [] if self.titled or speech.is_banner(title) else [Setting(at, "ai_title", title)]

    def _ai_title(self, at: str, record: ClaudeRecord) -> list[Event]:
        self.titled = True
        return [Setting(at, "ai_title", record.ai_title or "")]


_HANDLERS: dict[str, Callable[[ClaudeReader, str, ClaudeRecord], list[Event]]] = {
    "assistant": ClaudeReader._assistant,
    "user": ClaudeReader._user,
    "attachment": ClaudeReader._attachment,
    "system": ClaudeReader._system,
    "queue-operation": ClaudeReader._queue_operation,
    "summary": ClaudeReader._summary,
    "ai-title": ClaudeReader._ai_title,
    "custom-title": lambda _, at, record: [Setting(at, "title", record.custom_title or "")],
    "relocated": lambda _, at, record: [Setting(at, "moved_to", record.relocated_cwd or "")],
    "pr-link": lambda _, at, record: [Link(at, record.pr_url)] if record.pr_url else [],
}


def _blocks(record: ClaudeRecord) -> list[ClaudeBlock]:
    content = record.message.content if record.message else None
    return [ClaudeBlock("text", content)] if isinstance(content, str) else content or []


def _field(value: Any, name: str) -> Any:
    return value.get(name) if isinstance(value, dict) else None


def _is_from_machine(text: str, origin: Any) -> bool:
    return text.startswith(speech.FROM_A_MACHINE) or _field(origin, "kind") not in (None, "human")


def _is_scripted(record: ClaudeRecord) -> bool:
    entrypoint = str(record.entrypoint)
    if _field(record.origin, "kind") == "human" or entrypoint.startswith(_EDITORS_AND_APPS):
        return False
    return record.prompt_source == "sdk" or (not record.prompt_source and entrypoint[:4] == "sdk-")


def _checksum(text: str) -> int:
    return crc32(text.encode())
