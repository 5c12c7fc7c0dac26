"""Turning Claude Code's records into events, in file order."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import Struct, field

from openloops.core.agents.claude import speech
from openloops.core.agents.claude.calls import ClaudeCalls
from openloops.core.agents.claude.chain import Chain
from openloops.core.agents.claude.queue import PromptQueue
from openloops.core.agents.claude.shapes import RECORDS, ClaudeBlock, ClaudeRecord
from openloops.core.agents.claude.titles import Titles
from openloops.core.nested import dig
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
    Recap,
    Reply,
    Setting,
    SlashCommand,
    ToolCall,
    ToolResult,
    Woken,
    Working,
)
from openloops.core.transcript.markup import ATTACHMENT, inside
from openloops.core.transcript.said import Scrub

_EDITORS_AND_APPS = ("claude-vscode", "claude-desktop", "claude-jetbrains", "remote")
_MORE_TO_COME = ("tool_use", "max_tokens", "pause_turn")


class Surroundings(NamedTuple):
    """What nearly every record repeats. It is passed on only when it changes."""

    cwd: str | None = None
    branch: str | None = None
    model: str | None = None
    in_background: bool = False


class ClaudeReader(Struct):
    """After `scrub_state` it can be stored, to go on from there when the file has grown."""

    latest: str = ""  # The largest timestamp of any record.
    calls: ClaudeCalls = field(default_factory=ClaudeCalls)
    chain: Chain = field(default_factory=Chain)
    queue: PromptQueue = field(default_factory=PromptQueue)
    titles: Titles = field(default_factory=Titles)
    surroundings: Surroundings = Surroundings()
    after_command: bool = False  # The last record was a slash command that the agent may be given.
    compacted_by_hand: bool = False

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
            if handle is None or (record.uuid and self.chain.is_repeat(record.uuid, at)):
                continue
            if record.is_sidechain:
                events += self._subagent(at, record)
                continue
            events += handle(self, at, record)
            if record.uuid in self.titles.waiting:
                events += self.titles.summary(at, self.titles.waiting.pop(record.uuid))
        return events

    def scrub_state(self, scrub: Scrub) -> None:
        """Scrub every text that is held."""
        self.calls.scrub_state(scrub)
        self.queue.scrub_state(scrub)
        self.titles.scrub_state(scrub)
        self.surroundings = Surroundings()

    def _subagent(self, at: str, record: ClaudeRecord) -> list[Event]:
        """Only its calls and results matter, and only to the detector of repeated failures."""
        events: list[Event] = []
        for block in _blocks(record):
            if block.type == "tool_use":
                events += self.calls.call(at, block, record.cwd or "")
            elif block.type == "tool_result":
                events += self.calls.result(at, block, record, of_subagent=True)
        agent = record.agent_id or "sidechain"
        return [Aside(at, agent, e) for e in events if isinstance(e, ToolCall | ToolResult)]

    def _settings(self, at: str, record: ClaudeRecord, model: str | None) -> list[Event]:
        """Only prompts and replies are read, so that reopening a session changes nothing."""
        in_background = record.session_kind == "bg"
        now = (record.cwd, record.git_branch, model or self.surroundings.model, in_background)
        if now == self.surroundings:
            return []
        self.surroundings = Surroundings(*now)
        return [
            Setting(at, "cwd", record.cwd or ""),
            Setting(at, "branch", record.git_branch or ""),
            Setting(at, "model", model or ""),
            Setting(at, "copy", "background" if in_background else ""),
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
                final = message.stop_reason not in _MORE_TO_COME
                events.append(Reply(at, text, message.id or "", final))
        if events:
            self.after_command = False
            events += self._settings(at, record, None if synthetic else message.model)
        return events

    def _user(self, at: str, record: ClaudeRecord) -> list[Event]:
        if record.message is None:
            return [Damage(at)]
        results: list[Event] = []
        blocks = _blocks(record)
        for block in blocks:
            if block.type == "tool_result":
                results += self.calls.result(at, block, record)
        if results and len(blocks) == 1:
            return results
        text = speech.text_of(blocks).strip()
        if results and not text.startswith(speech.INTERRUPT):
            return results  # Any other text beside a result is the client's.
        if not results and any(block.type in ("image", "document") for block in blocks):
            text = speech.typed_words(text) or ATTACHMENT
        return results + self._user_text(at, record, text)

    def _user_text(self, at: str, record: ClaudeRecord, text: str) -> list[Event]:
        """Most text in the user's role is written by the client. What is left is a prompt."""
        after_command, self.after_command = self.after_command, False
        if record.is_compact_summary or speech.is_summary(text):
            return self._compacted(at, text)
        if text.startswith(speech.HOOK_FEEDBACK):
            return [Woken(at, needs_reply=True)]
        if record.is_meta:
            if after_command and speech.is_expansion(text):
                return [Working(at)]
            return [Woken(at, needs_reply=False)]
        if text.startswith(speech.INTERRUPT):
            return [Interrupted(at)]
        if text.startswith(speech.COMMAND):
            line = speech.command_line(text)
            self.after_command = bool(line)
            return [SlashCommand(at, line, record.uuid or "", _is_scripted(record))]
        if text.startswith(speech.LOCAL_OUTPUT):
            return [SlashCommand(at, "")]
        if _is_from_machine(text, record.origin) or record.prompt_source == "system":
            return self._notified(at, text)
        words = speech.typed_words(text)
        if not words:
            return []
        prompt = Prompt(at, words, record.uuid or "", _is_scripted(record))
        return [prompt, *self.queue.delivered(at, text), *self._settings(at, record, None)]

    def _compacted(self, at: str, text: str) -> list[Event]:
        """The client compacts by itself only in the middle of a turn."""
        by_hand, self.compacted_by_hand = self.compacted_by_hand, False
        summary = Compaction(at, speech.summary_body(text))
        return [summary] if by_hand else [summary, Working(at)]

    def _notified(self, at: str, text: str) -> list[Event]:
        """The agent has work to do if something failed, or if a subagent has brought its result."""
        ended = self.calls.background.ended(at, inside(text, "task-id"))
        status = inside(text, "status")
        needs_reply = status == "failed" or (bool(ended) and status == "completed")
        return [*ended, Woken(at, needs_reply)]

    def _queue_operation(self, at: str, record: ClaudeRecord) -> list[Event]:
        return self.queue.operate(at, record.operation, speech.text_of(record.content).strip())

    def _attachment(self, at: str, record: ClaudeRecord) -> list[Event]:
        """What reaches the agent in the middle of a turn is recorded only as an attachment."""
        item = record.attachment
        if item is None or item.type != "queued_command":
            return []
        text = speech.text_of(item.prompt).strip()
        if _is_from_machine(text, item.origin):
            return self.calls.background.ended(at, inside(text, "task-id"))
        words = speech.typed_words(text)
        if not words or item.is_meta or item.command_mode not in (None, "prompt"):
            return []
        self.queue.taken = True
        prompt = Prompt(at, words, record.uuid or "", scripted=None)
        return [prompt, *self.queue.delivered(at, text)]

    def _system(self, at: str, record: ClaudeRecord) -> list[Event]:
        if record.subtype == "turn_duration":
            agents, workflows = record.pending_background_agent_count, record.pending_workflow_count
            return self.calls.background.counted(at, agents, workflows)
        if record.subtype == "away_summary":
            return [Recap(at, speech.recap_body(speech.text_of(record.content)))]
        if record.subtype == "local_command":
            self.after_command = False
            return [SlashCommand(at, "")]
        if record.subtype == "compact_boundary":
            self.compacted_by_hand = dig(record.compact_metadata, "trigger") == "manual"
        return []

    def _summary(self, at: str, record: ClaudeRecord) -> list[Event]:
        leaf, title = record.leaf_uuid, record.summary or ""
        if not leaf or leaf in self.chain:
            return self.titles.summary(at, title)
        self.titles.wait_for(leaf, title)
        return []

    def _ai_title(self, at: str, record: ClaudeRecord) -> list[Event]:
        return self.titles.ai_title(at, record.ai_title or "")

    def _custom_title(self, at: str, record: ClaudeRecord) -> list[Event]:
        return [Setting(at, "title", record.custom_title or "")]

    def _relocated(self, at: str, record: ClaudeRecord) -> list[Event]:
        return [Setting(at, "moved_to", record.relocated_cwd or "")]

    def _pr_link(self, at: str, record: ClaudeRecord) -> list[Event]:
        return [Link(at, record.pr_url)] if record.pr_url else []


_HANDLERS: dict[str, Callable[[ClaudeReader, str, ClaudeRecord], list[Event]]] = {
    "assistant": ClaudeReader._assistant,
    "user": ClaudeReader._user,
    "attachment": ClaudeReader._attachment,
    "system": ClaudeReader._system,
    "queue-operation": ClaudeReader._queue_operation,
    "summary": ClaudeReader._summary,
    "ai-title": ClaudeReader._ai_title,
    "custom-title": ClaudeReader._custom_title,
    "relocated": ClaudeReader._relocated,
    "pr-link": ClaudeReader._pr_link,
}


def _blocks(record: ClaudeRecord) -> list[ClaudeBlock]:
    content = record.message.content if record.message else None
    if isinstance(content, str):
        return [ClaudeBlock("text", content)]
    return content or []


def _is_from_machine(text: str, origin: Any) -> bool:
    return text.startswith(speech.FROM_A_MACHINE) or dig(origin, "kind") not in (None, "human")


def _is_scripted(record: ClaudeRecord) -> bool:
    entrypoint = str(record.entrypoint)
    if dig(record.origin, "kind") == "human" or entrypoint.startswith(_EDITORS_AND_APPS):
        return False
    if record.prompt_source:
        return bool(record.prompt_source == "sdk")
    return entrypoint.startswith("sdk-")
