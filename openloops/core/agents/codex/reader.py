"""Codex's records to events, in file order. The legacy and paginated dialects share one table."""

from collections.abc import Callable

from msgspec import Struct, field

from openloops.core.agents.codex import speech, threads
from openloops.core.agents.codex.calls import CodexCalls
from openloops.core.agents.codex.shapes import (
    PAYLOADS,
    RECORDS,
    CodexRecord,
    Payload,
    checksum,
    list_at,
    text_at,
)
from openloops.core.agents.codex.turns import Turns
from openloops.core.times import in_utc
from openloops.core.transcript.events import (
    Aside,
    Compaction,
    Damage,
    Event,
    Prompt,
    Setting,
    ToolCall,
    ToolResult,
    Working,
)

_TYPED_BY_PAYLOAD = ("event_msg", "response_item")
_TURN_STARTS = ("task_started", "turn_started")


class CodexReader(Struct):
    """Its state can be stored after `seal`, to go on from there when the file has grown."""

    latest: str = ""  # the largest timestamp of any record
    calls: CodexCalls = field(default_factory=CodexCalls)
    turns: Turns = field(default_factory=Turns)
    thread: str | None = None  # the id in the first `session_meta`
    subagent: str = ""  # its name, if the rollout is a subagent's
    own_from: int = 0  # the ordinal at which a subagent's copy of its parent ends
    in_copy: bool = False  # the same, where there are no ordinals
    over: bool = False  # the turn has ended, though a command that it started may not have
    marks_exec: bool = False  # this client says which turns `codex exec` began
    goal: int = 0

    def read(self, lines: bytes | bytearray | memoryview) -> list[Event]:
        events: list[Event] = []
        for record in RECORDS.decode(lines):
            if record is None:
                events.append(Damage(""))
                continue
            at = in_utc(record.timestamp) if type(record.timestamp) is str else ""
            if at > self.latest:
                self.latest = at
            if record.type in _TYPED_BY_PAYLOAD or record.type in _RECORDS:
                for payload in PAYLOADS.decode(memoryview(record.payload)):
                    events += self._record(at, record, payload) if payload else [Damage(at)]
        return events

    def scrub_state(self, clean: Callable[[str], str]) -> None:
        """Scrub the text that is held."""
        self.calls.scrub_state(clean)
        self.turns.scrub_state(clean)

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
        if not self.subagent:
            return events
        return [Aside(at, self.subagent, e) for e in events if isinstance(e, ToolCall | ToolResult)]

    def _is_copied(self, record: CodexRecord, payload: Payload) -> bool:
        """What a subagent inherits was its parent's doing, and is counted there."""
        if self.own_from and isinstance(record.ordinal, int):
            return record.ordinal < self.own_from
        if record.type == "session_meta" and payload.id != self.thread:
            self.in_copy = True
        elif payload.type in _TURN_STARTS and self.in_copy:
            # Ids begin with the time, so its own turns sort after its own id.
            self.in_copy = (payload.turn_id or "~")[:13] < (self.thread or "")[:13]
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
            return []  # a fork's copy of its parent
        branch = Setting(at, "branch", text_at(meta.git, "branch"))
        return [*self.turns.reverted(at), *self._context(at, meta), branch]

    def _context(self, at: str, payload: Payload) -> list[Event]:
        if payload.cwd:
            self.calls.folder = threads.Folder.at(payload.cwd)
        return [Setting(at, "cwd", payload.cwd or ""), Setting(at, "model", payload.model or "")]

    def _compacted(self, at: str, payload: Payload) -> list[Event]:
        """A summary that the server made is encrypted, and leaves the message empty."""
        summary = speech.summary_body(payload.message or "")
        return [Compaction(at, summary)] if summary else []

    # Turns

    def _started(self, at: str, payload: Payload) -> list[Event]:
        """No event yet: a compaction, or a command of the user's own, is a turn too."""
        if text_at(payload.turn_attribution, "turn_trigger") == "exec":
            self.marks_exec = True
        elif self.marks_exec and payload.turn_attribution:
            self.turns.scripted = False
        self.over = self.turns.busy = False
        return []

    def _close(self, at: str) -> list[Event]:
        events = [] if self.over else self.calls.give_up(at)
        self.over = True
        return events

    def _completed(self, at: str, payload: Payload) -> list[Event]:
        answered = bool(self.turns.turns and self.turns.now.ending)
        unknown = self._close(at)
        events = [] if answered else unknown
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
            # `codex migrate-rollouts` numbers its items, and cannot add runs that were not kept.
            self.calls.runs_recorded = not (payload.id or "").startswith("item-")
        text = payload.message or speech.text_of(payload.content)
        return self._prompted(at, self.turns.announced_prompt(at, text or speech.ATTACHMENT))

    def _prompted(self, at: str, events: list[Event]) -> list[Event]:
        self.over = self.over and not events
        if events and type(events[0]) is Prompt:
            events += self.calls.agents.forget(at)
        return events

    def _agent_event(self, at: str, payload: Payload) -> list[Event]:
        self.turns.replies_announced = True
        if payload.delivery == "async" and payload.questions:
            return self.turns.asked(at, speech.worded(list_at(payload.questions)))
        phase = "commentary" if payload.delivery == "async" else payload.phase
        return self._reply(at, payload.message or speech.text_of(payload.content), phase)

    def _reply(self, at: str, text: str, phase: str | None) -> list[Event]:
        events = self._close(at) if phase == "final_answer" else []
        self.over = self.over and phase != "commentary"
        return events + self.turns.reply(at, text, phase)

    def _plan(self, at: str, payload: Payload) -> list[Event]:
        return self._close(at) + self.turns.proposed(at, payload.text or "")

    def _message(self, at: str, payload: Payload) -> list[Event]:
        if payload.role == "assistant" and not self.turns.replies_announced:
            return self._reply(at, speech.text_of(payload.content), payload.phase)
        if payload.role != "user":
            return []
        if words := speech.unannounced_words(payload.content):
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

    def _work(self, events: list[Event]) -> list[Event]:
        """A process can end long after its turn, which does not make the agent busy again."""
        if self.over or not events:
            return []
        self.turns.worked(events)
        return events

    def _thought(self, at: str, payload: Payload) -> list[Event]:
        return [Working(at)] if self.turns.busy else []

    def _agent_activity(self, at: str, payload: Payload) -> list[Event]:
        ended = payload.kind not in ("started", "interacted")
        return self.calls.agents.ended(at, [payload.agent_path or ""]) if ended else []

    def _agent_reported(self, at: str, payload: Payload) -> list[Event]:
        return self.calls.agents.ended(at, [payload.author or ""])


_Handler = Callable[[CodexReader, str, Payload], list[Event]]


def _table(*rows: tuple[str, _Handler]) -> dict[str, _Handler]:
    return {name: handle for names, handle in rows for name in names.split()}


_RECORDS = _table(
    ("session_meta", CodexReader._meta),
    ("turn_context", CodexReader._context),
    ("compacted", CodexReader._compacted),
    ("inter_agent_communication", CodexReader._agent_reported),
)
_MODEL_ITEMS = _table(
    ("message", CodexReader._message),
    ("agent_message", CodexReader._agent_reported),
    ("reasoning web_search_call tool_search_call image_generation_call", CodexReader._thought),
    ("function_call custom_tool_call local_shell_call", CodexReader._call),
    (
        "function_call_output custom_tool_call_output local_shell_call_output",
        lambda self, at, payload: self._work(self.calls.output(at, payload)),
    ),
)
# The paginated dialect's items have the capitals.
_EVENTS = _table(
    (" ".join(_TURN_STARTS), CodexReader._started),
    ("task_complete turn_complete", CodexReader._completed),
    ("turn_aborted", CodexReader._aborted),
    ("error", CodexReader._error),
    ("thread_rolled_back", CodexReader._rolled_back),
    ("thread_goal_updated", CodexReader._goal),
    ("thread_name_updated", lambda _, at, named: [Setting(at, "title", named.thread_name or "")]),
    ("user_message UserMessage", CodexReader._user_event),
    ("agent_message AgentMessage", CodexReader._agent_event),
    ("Plan", CodexReader._plan),
    ("entered_review_mode EnteredReviewMode", CodexReader._review),
    ("Reasoning McpToolCall WebSearch", CodexReader._thought),
    ("sub_agent_activity SubAgentActivity", CodexReader._agent_activity),
    (
        "exec_command_end CommandExecution",
        lambda self, at, run: self._work(self.calls.ran(at, run)),
    ),
    ("patch_apply_end FileChange", lambda self, at, edit: self._work(self.calls.patched(at, edit))),
)
