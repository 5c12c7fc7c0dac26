"""Turning Codex's records into events, in file order, for each of its dialects."""

from collections.abc import Callable

from msgspec import field

from openloops.core.agents.codex import early, speech, threads
from openloops.core.agents.codex.calls import CodexCalls
from openloops.core.agents.codex.shapes import PAYLOADS, RECORDS, CodexRecord, Payload
from openloops.core.agents.codex.turns import Turns
from openloops.core.agents.questions import worded
from openloops.core.agents.reader import RecordReader
from openloops.core.text import checksum
from openloops.core.times import in_utc
from openloops.core.transcript.events import (
    Aside,
    Compaction,
    Damage,
    Event,
    Imported,
    Launched,
    Prompt,
    Reported,
    Setting,
    Title,
    ToolCall,
    ToolResult,
    Working,
)
from openloops.core.transcript.folder import Folder
from openloops.core.transcript.markup import ATTACHMENT
from openloops.core.transcript.records import list_at, text_at
from openloops.core.transcript.said import Scrub

_TYPED_BY_PAYLOAD = ("event_msg", "response_item")
_TURN_STARTS = ("task_started", "turn_started")
# Ids are UUIDs of version 7, whose first 13 characters give the time and sort by it.
_TIME_IN_ID = 13


class CodexReader(RecordReader):
    calls: CodexCalls = field(default_factory=CodexCalls)
    turns: Turns = field(default_factory=Turns)
    thread: str | None = None  # The id in the first `session_meta`.
    subagent: str = ""  # Its name, if the rollout is a subagent's.
    # A subagent's rollout can begin with a copy of its parent's. In the paginated dialect the copy
    # ends at the ordinal `own_from`. In the legacy one, `in_copy` is true while it lasts.
    own_from: int = 0
    in_copy: bool = False
    over: bool = False  # The turn has ended, though a command that it started may not have.
    marks_exec: bool = False  # This client says which turns `codex exec` began.
    importing: bool = False  # The turn is one that `/import` copied from another agent.
    goal: int = 0  # The checksum of the last objective that `/goal` set.
    is_early: bool = False  # The rollout is in the earliest dialect.

    def read(self, lines: bytes | bytearray | memoryview) -> list[Event]:
        records = RECORDS.decode(lines)
        if self.thread is None and records and records[0] and not records[0].type:
            self.is_early = early.starts_early_rollout(lines)
        events = self._early(lines) if self.is_early else []
        for at, record in self.timed(records, events):
            if record.type in _TYPED_BY_PAYLOAD or record.type in _RECORDS:
                for payload in PAYLOADS.decode(memoryview(record.payload)):
                    events += self._record(at, record, payload) if payload else [Damage(at)]
        return events

    def _early(self, lines: bytes | bytearray | memoryview) -> list[Event]:
        """The events of records without an envelope. All get the time of the thread's start."""
        events: list[Event] = []
        for record in filter(None, early.BARE_RECORDS.decode(lines)):
            if early.is_header(record) and self.thread is None:
                self.latest = in_utc(str(record.timestamp))
                events += self._meta(self.latest, record)
            elif handle := _MODEL_ITEMS.get(record.type):
                for folder in early.folders_named(record):
                    events += self._context(self.latest, Payload(cwd=folder))
                events += handle(self, self.latest, record)
        return events

    def scrub_state(self, scrub: Scrub) -> None:
        """Scrub every text that is held."""
        self.calls.scrub_state(scrub)
        self.turns.scrub_state(scrub)

    def _record(self, at: str, record: CodexRecord, payload: Payload) -> list[Event]:
        if self.subagent and self._is_copied(record, payload):
            return []
        if isinstance(record.ordinal, int):
            self.turns.ordinal = record.ordinal
        if record.type == "response_item":
            handle = _MODEL_ITEMS.get(payload.type)
        elif record.type == "event_msg":
            if payload.type == "item_completed" and payload.item:
                payload = payload.item
            handle = _EVENTS.get(payload.type)
        else:
            handle = _RECORDS[record.type]
        events = handle(self, at, payload) if handle else []
        if events and self.importing:
            events.append(Imported(at))
        if not self.subagent:
            return events
        return [Aside(at, self.subagent, e) for e in events if isinstance(e, ToolCall | ToolResult)]

    def _is_copied(self, record: CodexRecord, payload: Payload) -> bool:
        """Whether a subagent's record is a copy of its parent's, where it is counted already."""
        if self.own_from and isinstance(record.ordinal, int):
            return record.ordinal < self.own_from
        if record.type == "session_meta" and payload.id != self.thread:
            self.in_copy = True
        elif payload.type in _TURN_STARTS and self.in_copy:
            # A turn that began before the thread was made is the parent's.
            began = (payload.turn_id or "")[:_TIME_IN_ID]
            self.in_copy = bool(began) and began < (self.thread or "")[:_TIME_IN_ID]
        return self.in_copy

    # The thread

    def _meta(self, at: str, meta: Payload) -> list[Event]:
        if self.thread is None:
            self.thread = meta.id or ""
            self.subagent = threads.subagent_name(meta)
            self.own_from = meta.subagent_history_start_ordinal or 0
            self.turns.scripted = threads.is_scripted(meta)
            if meta.history_mode == "paginated":
                self.calls.runs_recorded = self.turns.replies_announced = True
        elif meta.id != self.thread:
            return []  # This is a fork's copy of its parent's first record.
        branch = Setting(at, "branch", text_at(meta.git, "branch"))
        parent = Setting(at, "branched_from", meta.forked_from_id or "")
        return [*self.turns.reverted(at), *self._context(at, meta), branch, parent]

    def _context(self, at: str, payload: Payload) -> list[Event]:
        if payload.cwd:
            self.calls.folder = Folder.at(payload.cwd)
        return [Setting(at, "cwd", payload.cwd or ""), Setting(at, "model", payload.model or "")]

    def _named(self, at: str, payload: Payload) -> list[Event]:
        return [Title(at, payload.thread_name or "")]

    def _compacted(self, at: str, payload: Payload) -> list[Event]:
        """A summary that the server made is encrypted, and leaves the message empty."""
        summary = speech.summary_body(payload.message or "")
        return [Compaction(at, summary)] if summary else []

    # Turns

    def _started(self, at: str, payload: Payload) -> list[Event]:
        """This gives no event, since Codex also starts a turn to compact or for a `!` command."""
        if text_at(payload.turn_attribution, "turn_trigger") == "exec":
            self.marks_exec = True
        elif self.marks_exec and payload.turn_attribution:
            self.turns.scripted = False
        self.over = self.turns.busy = False
        self.importing = (payload.turn_id or "").startswith("external-import-turn")
        return []

    def _close(self, at: str) -> list[Event]:
        """End the turn, and give a result to each command that has none."""
        events = [] if self.over else self.calls.give_up(at)
        self.over = True
        return events

    def _completed(self, at: str, payload: Payload) -> list[Event]:
        answered = bool(self.turns.turns and self.turns.now.has_ended)
        results = self._close(at)
        # After the final answer, a result would make the turn look unfinished.
        events = [e for e in results if not answered or type(e) is Launched]
        if payload.error:
            events += self.turns.cut_off(at, speech.error_words(payload.error))
        return events + self.turns.completed(at, payload.last_agent_message or "")

    def _error(self, at: str, payload: Payload) -> list[Event]:
        if self.over:
            return []
        return self._close(at) + self.turns.cut_off(at, speech.error_words(payload.message))

    def _aborted(self, at: str, payload: Payload) -> list[Event]:
        if payload.error or payload.reason == "budget_limited":
            notice = speech.error_words(payload.error or "The turn used up its token budget.")
            return self._close(at) + self.turns.cut_off(at, notice) + self.turns.completed(at, "")
        return self._close(at) + self.turns.interrupted(at)

    def _rolled_back(self, at: str, payload: Payload) -> list[Event]:
        return self.calls.agents.forget(at) + self.turns.rolled_back(at, payload.num_turns or 0)

    # Speech

    def _user_event(self, at: str, payload: Payload) -> list[Event]:
        if payload.type == "UserMessage":
            # Ids such as `item-3` come from `codex migrate-rollouts`, which adds no record of runs.
            self.calls.runs_recorded = not (payload.id or "").startswith("item-")
        text = payload.message or speech.text_of(payload.content)
        return self._prompted(at, self.turns.announced_prompt(at, text or ATTACHMENT))

    def _prompted(self, at: str, events: list[Event]) -> list[Event]:
        if events:
            self.over = False
        if any(type(event) is Prompt for event in events):
            events += self.calls.move_on(at)
        return events

    def _agent_event(self, at: str, payload: Payload) -> list[Event]:
        self.turns.replies_announced = True
        if payload.delivery == "async" and payload.questions:
            return self.turns.asked(at, worded(list_at(payload.questions)))
        phase = "commentary" if payload.delivery == "async" else payload.phase
        return self._reply(at, payload.message or speech.text_of(payload.content), phase)

    def _reply(self, at: str, text: str, phase: str | None) -> list[Event]:
        events = self._close(at) if phase == "final_answer" else []
        if phase == "commentary":
            self.over = False
        return events + self.turns.reply(at, text, phase)

    def _plan(self, at: str, payload: Payload) -> list[Event]:
        return self._close(at) + self.turns.proposed(at, payload.text or "")

    def _message(self, at: str, payload: Payload) -> list[Event]:
        if payload.role == "assistant" and not self.turns.replies_announced:
            return self._reply(at, speech.text_of(payload.content), payload.phase)
        if payload.role != "user":
            return []
        if words := speech.unannounced_words(payload.content):
            if self.is_early:  # No event would follow to confirm that this is a prompt.
                return self._prompted(at, self.turns.announced_prompt(at, words))
            return self._prompted(at, self.turns.possible_prompt(at, words))
        return self.calls.agents.notified(at, speech.text_of(payload.content))

    def _goal(self, at: str, payload: Payload) -> list[Event]:
        """`/goal` starts turns with no prompt but its objective."""
        objective = text_at(payload.goal, "objective")
        last, self.goal = self.goal, checksum(objective)
        return [] if last == self.goal else self.turns.possible_prompt(at, objective)

    def _review(self, at: str, payload: Payload) -> list[Event]:
        return self.turns.possible_prompt(at, f"/review {payload.user_facing_hint or ''}".strip())

    # Work

    def _call(self, at: str, payload: Payload) -> list[Event]:
        self.over = False
        return self._work(self.calls.call(at, payload))

    def _output(self, at: str, payload: Payload) -> list[Event]:
        return self._work(self.calls.output(at, payload))

    def _ran(self, at: str, payload: Payload) -> list[Event]:
        return self._work(self.calls.ran(at, payload))

    def _patched(self, at: str, payload: Payload) -> list[Event]:
        return self._work(self.calls.patched(at, payload))

    def _work(self, events: list[Event]) -> list[Event]:
        """A process can end long after its turn, which does not make the agent busy again."""
        reports = [event for event in events if type(event) is Reported]
        if self.over or len(reports) == len(events):
            return list(reports)
        self.turns.worked()
        return events

    def _thought(self, at: str, payload: Payload) -> list[Event]:
        return [Working(at)] if self.turns.busy else []

    def _agent_activity(self, at: str, payload: Payload) -> list[Event]:
        ended = payload.kind not in ("started", "interacted")
        return self.calls.agents.ended(at, [payload.agent_path or ""]) if ended else []

    def _agent_reported(self, at: str, payload: Payload) -> list[Event]:
        return self.calls.agents.ended(at, [payload.author or ""])


_Handler = Callable[[CodexReader, str, Payload], list[Event]]

# By the type of the record.
_RECORDS: dict[str, _Handler] = {
    "session_meta": CodexReader._meta,
    "turn_context": CodexReader._context,
    "compacted": CodexReader._compacted,
    "inter_agent_communication": CodexReader._agent_reported,
}
# By the type of a `response_item`, which is what the model was sent or sent back.
_MODEL_ITEMS: dict[str, _Handler] = {
    "message": CodexReader._message,
    "agent_message": CodexReader._agent_reported,
    "reasoning": CodexReader._thought,
    "web_search_call": CodexReader._thought,
    "tool_search_call": CodexReader._thought,
    "image_generation_call": CodexReader._thought,
    "function_call": CodexReader._call,
    "custom_tool_call": CodexReader._call,
    "local_shell_call": CodexReader._call,
    "function_call_output": CodexReader._output,
    "custom_tool_call_output": CodexReader._output,
    "local_shell_call_output": CodexReader._output,
}
# By the type of an `event_msg`. The names with capitals are the paginated dialect's items.
_EVENTS: dict[str, _Handler] = {
    "task_started": CodexReader._started,
    "turn_started": CodexReader._started,
    "task_complete": CodexReader._completed,
    "turn_complete": CodexReader._completed,
    "turn_aborted": CodexReader._aborted,
    "error": CodexReader._error,
    "thread_rolled_back": CodexReader._rolled_back,
    "thread_goal_updated": CodexReader._goal,
    "thread_name_updated": CodexReader._named,
    "user_message": CodexReader._user_event,
    "UserMessage": CodexReader._user_event,
    "agent_message": CodexReader._agent_event,
    "AgentMessage": CodexReader._agent_event,
    "Plan": CodexReader._plan,
    "entered_review_mode": CodexReader._review,
    "EnteredReviewMode": CodexReader._review,
    "Reasoning": CodexReader._thought,
    "McpToolCall": CodexReader._thought,
    "WebSearch": CodexReader._thought,
    "sub_agent_activity": CodexReader._agent_activity,
    "SubAgentActivity": CodexReader._agent_activity,
    "exec_command_end": CodexReader._ran,
    "CommandExecution": CodexReader._ran,
    "patch_apply_end": CodexReader._patched,
    "FileChange": CodexReader._patched,
}
