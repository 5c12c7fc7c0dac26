"""Turning Claude Code's records into events, in file order."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import field

from openloops.core.agents import wrappers
from openloops.core.agents.chain import Chain
from openloops.core.agents.claude import senders, speech
from openloops.core.agents.claude.background import task_ended_by
from openloops.core.agents.claude.calls import ClaudeCalls
from openloops.core.agents.claude.queue import PromptQueue
from openloops.core.agents.claude.shapes import RECORDS, ClaudeBlock, ClaudeRecord
from openloops.core.agents.claude.titles import Titles
from openloops.core.agents.reader import RecordReader
from openloops.core.nested import dig
from openloops.core.transcript.events import (
    AgentText,
    Aside,
    ClientMessage,
    Compaction,
    CutOff,
    Damage,
    Event,
    Interrupted,
    Link,
    Prompt,
    Recap,
    Setting,
    SlashCommand,
    Title,
    ToolCall,
    ToolResult,
    Woken,
    Working,
)
from openloops.core.transcript.markup import ATTACHMENT, inside
from openloops.core.transcript.records import text_at
from openloops.core.transcript.said import Scrub

_MORE_TO_COME = ("tool_use", "max_tokens", "pause_turn")


class RecordContext(NamedTuple):
    """What nearly every record repeats. It is passed on only when it changes."""

    cwd: str | None = None
    branch: str | None = None
    model: str | None = None
    in_background: bool = False
    session_ids: Any = None


class ClaudeReader(RecordReader):
    calls: ClaudeCalls = field(default_factory=ClaudeCalls)
    chain: Chain = field(default_factory=Chain)
    queue: PromptQueue = field(default_factory=PromptQueue)
    titles: Titles = field(default_factory=Titles)
    surroundings: RecordContext = RecordContext()
    after_command: bool = False  # The last record was a slash command that the agent may be given.
    compacted_by_hand: bool = False
    idle: bool = False  # The last turn is known to be over, so there is none to interrupt.
    housekeeping: bool = False  # The user's last command was one that the client runs by itself.
    timer_fired: bool = False  # The next prompt is a timer's.

    def read(self, lines: bytes | bytearray | memoryview) -> list[Event]:
        events: list[Event] = []
        for at, record in self.timed(RECORDS.decode(lines), events):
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
        self.surroundings = RecordContext()

    def _subagent(self, at: str, record: ClaudeRecord) -> list[Event]:
        """A subagent's calls and results, which only the detector of repeated failures uses."""
        events: list[Event] = []
        for block in _blocks(record):
            if block.type == "tool_use":
                events += self.calls.call(at, block, record.cwd or "")
            elif block.type == "tool_result":
                events += self.calls.result(at, block, record, of_subagent=True)
        agent = record.agent_id or "sidechain"
        return [Aside(at, agent, e) for e in events if isinstance(e, ToolCall | ToolResult)]

    def _settings(self, at: str, record: ClaudeRecord, model: str | None) -> list[Event]:
        """The folder, branch and model of a record, if they have changed.

        They are taken only from prompts and replies, so that reopening a session changes nothing.
        """
        in_background = record.session_kind == "bg"
        parent = text_at(record.forked_from, "sessionId")
        ids = (record.session_id, record.request_session_id, parent)
        now = (record.cwd, record.git_branch, model or self.surroundings.model, in_background, ids)
        if now == self.surroundings:
            return []
        self.surroundings = RecordContext(*now)
        return [
            *_own_ids(at, record),
            Setting(at, "cwd", record.cwd or ""),
            Setting(at, "branch", record.git_branch or ""),
            Setting(at, "model", model or ""),
            Setting(at, "copy", "background" if in_background else ""),
            Setting(at, "branched_from", parent),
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
                # With no turn in progress, it was housekeeping such as `/compact` that failed.
                events.append(ClientMessage(at) if self.housekeeping else CutOff(at, text))
            else:
                final = message.stop_reason not in _MORE_TO_COME
                events.append(AgentText(at, text, message.id or "", final))
        if events:
            self.after_command = self.timer_fired = self.housekeeping = False
            self.idle = message.stop_reason == "end_turn" and type(events[-1]) is AgentText
            self.chain.linked |= isinstance(record.parent_uuid, str)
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
        if not results:
            self.chain.follow(at, record.uuid, record.parent_uuid)
        return results + self._user_text(at, record, text)

    def _user_text(self, at: str, record: ClaudeRecord, text: str) -> list[Event]:
        """Most text in the user's role is written by the client. What is left is a prompt."""
        after_command, self.after_command = self.after_command, False
        if record.is_compact_summary or speech.is_summary(text):
            return self._compacted(at, text)
        if text.startswith(speech.HOOK_FEEDBACK):
            self._get_busy()
            return [Woken(at, needs_reply=True)]
        if record.is_meta:
            return self._injected(at, text, after_command=after_command)
        if text.startswith(speech.INTERRUPT):
            # Esc also stops `/compact` and `!` commands, which are no turns.
            return [ClientMessage(at) if self.idle or self.housekeeping else Interrupted(at)]
        if text.startswith(speech.COMMAND):
            return self._slash_command(at, record, text)
        if text.startswith(speech.LOCAL_OUTPUT):
            self.housekeeping = True
            return [SlashCommand(at, "")]
        if senders.is_from_machine(text, record.origin) or record.prompt_source == "system":
            return self._notified(at, record, text)
        typed = speech.typed_words(text)
        return self._prompt(at, record, text, typed) if typed else []

    def _get_busy(self) -> None:
        self.idle = self.housekeeping = self.timer_fired = False

    def _injected(self, at: str, text: str, *, after_command: bool) -> list[Event]:
        if not speech.is_expansion(text):
            return [Woken(at, needs_reply=False)]
        self._get_busy()
        return [Working(at) if after_command else Woken(at, needs_reply=False)]

    def _slash_command(self, at: str, record: ClaudeRecord, text: str) -> list[Event]:
        line = speech.command_line(text)
        self.after_command = bool(line)
        if not line:
            self.housekeeping = True
            return [SlashCommand(at, "")]
        from_timer = self._is_timers(record)
        self._get_busy()
        if from_timer:
            return [ClientMessage(at), Woken(at, needs_reply=False)]
        scripted = senders.is_scripted(record, text, is_first=not self.chain.turns_started)
        command = SlashCommand(at, wrappers.persons_words(line), record.uuid or "", scripted)
        return [*self.chain.start_turn(at, record.uuid, record.parent_uuid), command]

    def _is_timers(self, record: ClaudeRecord) -> bool:
        return self.timer_fired and not senders.is_known_to_be_typed(record)

    def _prompt(self, at: str, record: ClaudeRecord, text: str, typed: str) -> list[Event]:
        """`text` is the whole message, and `typed` is what is not plainly the client's in it."""
        beside = [*self.queue.delivered(at, text), *self._settings(at, record, None)]
        if speech.is_housekeeping_command(typed):
            self.housekeeping = True
            return [ClientMessage(at), *beside]
        is_first = not self.chain.turns_started
        words = "" if self._is_timers(record) else wrappers.persons_words(typed)
        self._get_busy()
        if is_first and (task := senders.scheduled_task(typed)):
            name, instructions = task
            prompt = Prompt(at, instructions, record.uuid or "", scripted=True, lead=name)
        elif words:
            scripted = senders.is_scripted(record, text, is_first=is_first)
            prompt = Prompt(at, words, record.uuid or "", scripted, wrappers.beside_pastes(typed))
        else:
            return [ClientMessage(at), Woken(at, needs_reply=False), *beside]
        return [*self.chain.start_turn(at, record.uuid, record.parent_uuid), prompt, *beside]

    def _compacted(self, at: str, text: str) -> list[Event]:
        """Take in a compaction summary. An automatic one shows that a turn is going on."""
        by_hand, self.compacted_by_hand = self.compacted_by_hand, False
        summary = Compaction(at, speech.summary_body(text))
        if by_hand:
            return [summary]
        return [summary, ClientMessage(at) if self.idle or self.housekeeping else Working(at)]

    def _notified(self, at: str, record: ClaudeRecord, text: str) -> list[Event]:
        """Take in a notice. It needs a reply if a job failed, or a subagent brought its result."""
        background = self.calls.background
        task, status = task_ended_by(text), inside(text, "status")
        needs_reply = status == "failed" or (status == "completed" and task in background.agents)
        events = background.notified(at, text)
        # `idle` stays as it is. Esc before the agent has answered a notice stops no work.
        self.housekeeping = self.timer_fired = False
        if needs_reply and task in background.servers:
            return [*events, ClientMessage(at), Woken(at, needs_reply=False)]
        return [*events, Woken(at, needs_reply, senders.teammates_assignment(record, text))]

    def _queue_operation(self, at: str, record: ClaudeRecord) -> list[Event]:
        text = speech.text_of(record.content).strip()
        from_timer = self.calls.background.is_timers_prompt(text)
        events = self.queue.operate(at, record.operation, text, from_timer=from_timer)
        if text.startswith(speech.FROM_A_MACHINE):
            events += self.calls.background.notice_queued(at, text)
        return events

    def _attachment(self, at: str, record: ClaudeRecord) -> list[Event]:
        """What reaches the agent in the middle of a turn is recorded only as an attachment."""
        self.chain.follow(at, record.uuid, record.parent_uuid)
        item = record.attachment
        if item is None or item.type != "queued_command":
            return []
        text = speech.text_of(item.prompt).strip()
        if senders.is_from_machine(text, item.origin):
            return self.calls.background.notified(at, text)
        typed = speech.typed_words(text)
        if not typed or item.is_meta or item.command_mode not in (None, "prompt"):
            return []
        self.queue.taken = True
        delivered = self.queue.delivered(at, text)
        words = wrappers.persons_words(typed)
        if not words:
            return [ClientMessage(at), *delivered]
        self._get_busy()
        return [Prompt(at, words, record.uuid or "", scripted=None), *delivered]

    def _system(self, at: str, record: ClaudeRecord) -> list[Event]:
        self.chain.follow(at, record.uuid, record.parent_uuid)
        if record.subtype == "scheduled_task_fire":
            self.timer_fired = True
            return self.calls.background.timer_fired(at, record.task_id)
        if record.subtype == "turn_duration":
            self.idle = True
            agents, workflows = record.pending_background_agent_count, record.pending_workflow_count
            return self.calls.background.counted(at, agents, workflows)
        if record.subtype == "away_summary":
            return [Recap(at, speech.recap_body(speech.text_of(record.content)))]
        if record.subtype == "local_command":
            self.after_command = False
            self.housekeeping = True
            return [SlashCommand(at, "")]
        if record.subtype == "compact_boundary":
            self.compacted_by_hand = dig(record.compact_metadata, "trigger") == "manual"
        return []

    def _summary(self, at: str, record: ClaudeRecord) -> list[Event]:
        leaf, title = record.leaf_uuid, record.summary or ""
        if not isinstance(leaf, str) or not leaf or leaf in self.chain:
            return self.titles.summary(at, title)
        self.titles.wait_for(leaf, title)
        return []

    def _ai_title(self, at: str, record: ClaudeRecord) -> list[Event]:
        return self.titles.ai_title(at, record.ai_title or "")

    def _custom_title(self, at: str, record: ClaudeRecord) -> list[Event]:
        return [Title(at, record.custom_title or "", str(record.session_id or ""))]

    def _last_prompt(self, at: str, record: ClaudeRecord) -> list[Event]:
        """A rewind that no new prompt has followed is recorded only here."""
        return self.chain.rewind_to(at, record.leaf_uuid) if record.rewound is True else []

    def _relocated(self, at: str, record: ClaudeRecord) -> list[Event]:
        return [Setting(at, "moved_to", record.relocated_cwd or "")]

    def _continued_in(self, at: str, record: ClaudeRecord) -> list[Event]:
        return [Setting(at, "went_on_in", text_at(record.continued_in_session_id))]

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
    "last-prompt": ClaudeReader._last_prompt,
    "relocated": ClaudeReader._relocated,
    "continued-in": ClaudeReader._continued_in,
    "pr-link": ClaudeReader._pr_link,
}


def _own_ids(at: str, record: ClaudeRecord) -> list[Event]:
    ids = (record.session_id, record.request_session_id, dig(record.forked_from, "sessionId"))
    return [Setting(at, "own_id", session) for session in ids if isinstance(session, str)]


def _blocks(record: ClaudeRecord) -> list[ClaudeBlock]:
    content = record.message.content if record.message else None
    if isinstance(content, str):
        return [ClaudeBlock("text", content)]
    return content or []
