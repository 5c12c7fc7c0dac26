"""Turning the records of Copilot CLI's log into events. Subagents write to the same log."""

from collections.abc import Callable
from typing import ClassVar

from msgspec import field

from openloops.core.agents.copilot.shapes import RECORDS, CopilotData, CopilotRecord, decode_data
from openloops.core.agents.copilot.shells import SHELLS, Shells, name_of
from openloops.core.agents.dialogue import MOST_AWAITED_CALLS, DialogueReader, require_version
from openloops.core.agents.faults import UnknownFormat
from openloops.core.agents.tools import ToolNames, checklist
from openloops.core.text import one_line
from openloops.core.transcript.events import (
    Aside,
    AskCall,
    Compaction,
    Damage,
    Driven,
    Event,
    Launched,
    Reported,
    Setting,
    Tasks,
    ToolCall,
    ToolResult,
    Woken,
)
from openloops.core.transcript.facts import drop_oldest
from openloops.core.transcript.markup import ATTACHMENT
from openloops.core.transcript.records import text_at
from openloops.core.transcript.said import Scrub

NEWEST_VERSION = 1

_UNDER_A_SCRIPT = "running in non-interactive mode"
_MACHINE_SOURCES = ("agent-", "schedule-", "system")
# The autopilot's last call. A record of its own repeats its summary, which is the final reply.
_FINISH = "task_complete"
_NOT_ANSWERED = ("User cancelled", "The user cancelled", "The user is not available")


class CopilotReader(DialogueReader):
    tools: ClassVar[ToolNames] = ToolNames(
        shells=SHELLS,
        editors=("create", "edit", "apply_patch", "str_replace_editor", "str_replace", "insert"),
        askers=("ask_user",),
        planners=("exit_plan_mode",),
    )

    has_begun: bool = False
    knows_mode: bool = False  # This run of the client has shown whether a script drives it.
    shells: Shells = field(default_factory=Shells)
    # Their names, by the id of the call that started each.
    subagents: dict[str, str] = field(default_factory=dict)

    def read(self, lines: bytes | bytearray | memoryview) -> list[Event]:
        events: list[Event] = []
        for at, record in self.timed(RECORDS.decode(lines), events):
            if not (self.has_begun or "." in record.type):
                raise UnknownFormat("it does not begin as Copilot CLI's sessions do")
            self.has_begun = True
            if handle := _HANDLERS.get(record.type):
                data = decode_data(record.data)
                if data is None:
                    events.append(Damage(at))
                elif record.agent_id or data.parent_tool_call_id:
                    events += self._of_subagent(at, record, data)
                else:
                    events += handle(self, at, record, data)
        return events

    def scrub_state(self, scrub: Scrub) -> None:
        super().scrub_state(scrub)
        self.shells.scrub_state(scrub)
        self.subagents = {call: scrub(name) for call, name in self.subagents.items()}

    # The session

    def _opened(self, at: str, record: CopilotRecord, data: CopilotData) -> list[Event]:
        require_version(data.version, newest=NEWEST_VERSION)
        self.knows_mode = False
        return self.working_in(at, text_at(data.context, "cwd"), text_at(data.context, "branch"))

    def _moved(self, at: str, record: CopilotRecord, data: CopilotData) -> list[Event]:
        return self.working_in(at, data.cwd or "", data.branch or "")

    def _system_prompt(self, at: str, record: CopilotRecord, data: CopilotData) -> list[Event]:
        if self.knows_mode or data.role != "system":
            return []
        self.knows_mode = True
        return [Driven(at, scripted=_UNDER_A_SCRIPT in (data.content or ""))]

    def _compacted(self, at: str, record: CopilotRecord, data: CopilotData) -> list[Event]:
        return [Compaction(at, data.summary_content)] if data.summary_content else []

    # Turns

    def _from_user(self, at: str, record: CopilotRecord, data: CopilotData) -> list[Event]:
        source = text_at(data.source)
        if source.startswith("skill-"):
            return []
        if data.is_autopilot_continuation or source.startswith(_MACHINE_SOURCES):
            return self.woken(at)
        return self.prompted(at, data.content or ATTACHMENT, record.id)

    def _notified(self, at: str, record: CopilotRecord, data: CopilotData) -> list[Event]:
        shell = text_at(data.kind, "shellId")
        ended = name_of(shell) if shell else text_at(data.kind, "agentId")
        return [Reported(at, ended), Woken(at, needs_reply=False)]

    def _from_model(self, at: str, record: CopilotRecord, data: CopilotData) -> list[Event]:
        goes_on = any(request.name != _FINISH for request in data.tool_requests or ())
        final = not goes_on and data.phase != "commentary"
        message = data.api_call_id if data.chunk_count else None
        events = self.said(at, data.content or "", message or record.id, final=final)
        if final and not (data.chunk_count or data.tool_requests):
            events += self.finished(at)
        return [*events, Setting(at, "model", data.model or "")] if events else []

    def _step_began(self, at: str, record: CopilotRecord, data: CopilotData) -> list[Event]:
        """A notification can start a turn that has no prompt, and that turn can fail too."""
        if self.stage != "prompted":
            self.stage = "working"
        return []

    def _task_completed(self, at: str, record: CopilotRecord, data: CopilotData) -> list[Event]:
        return self.said(at, data.summary or "", record.id, final=data.outcome != "continue")

    def _failed(self, at: str, record: CopilotRecord, data: CopilotData) -> list[Event]:
        return self.cut_off(at, data.message or "")

    def _aborted(self, at: str, record: CopilotRecord, data: CopilotData) -> list[Event]:
        if data.reason == "autopilot_credit_limit":
            return self.cut_off(at, "The autopilot reached its limit of credits.")
        return self.interrupted_if_busy(at)

    # Tools

    def _call(self, at: str, record: CopilotRecord, data: CopilotData) -> list[Event]:
        if data.tool_name == _FINISH:
            return []
        self.shells.started(data)
        events = self.called(at, data.tool_call_id, data.tool_name, data.arguments)
        if data.tool_name == "update_todo":  # Later clients keep the list in a database instead.
            todos = checklist(text_at(data.arguments, "todos"))
            events.append(Tasks(at, todos, whole=True, call=data.tool_call_id))
        return events

    def _result(self, at: str, record: CopilotRecord, data: CopilotData) -> list[Event]:
        call = data.tool_call_id
        is_question = self.awaited.get(call) in self.tools.askers
        if is_question and data.result and text_at(data.result.content).startswith(_NOT_ANSWERED):
            return self.answered(ToolResult(at, call, "unknown"))
        events: list[Event] = []
        for event in self.shells.ended(at, data):
            events += self.answered(event) if type(event) is ToolResult else [event]
        return events

    def _asked_leave(self, at: str, record: CopilotRecord, data: CopilotData) -> list[Event]:
        request = data.permission_request
        fields = ("fullCommandText", "intention", "fileName", "url", "toolName", "kind")
        what = next(filter(None, (text_at(request, name) for name in fields)), "")
        self.expect_result(data.request_id or "", "permission")
        return [AskCall(at, data.request_id or "", "permission", f"Allow this? {one_line(what)}")]

    def _leave_answered(self, at: str, record: CopilotRecord, data: CopilotData) -> list[Event]:
        was_dropped = data.result is not None and data.result.kind == "cancelled"
        result = ToolResult(at, data.request_id or "", "unknown" if was_dropped else "ok")
        return self.answered(result)

    # Subagents

    def _of_subagent(self, at: str, record: CopilotRecord, data: CopilotData) -> list[Event]:
        """What a subagent does is no part of the conversation."""
        if record.type == "subagent.started":
            return self._spawned(at, record, data)
        if record.type in ("subagent.completed", "subagent.failed"):
            return [Reported(at, record.agent_id or data.tool_call_id)]
        if record.type == "tool.execution_start":
            self.shells.started(data)
            call, tool = data.tool_call_id, data.tool_name
            events = self.tools.events(at, call, tool, data.arguments, self.folder)
        elif record.type == "tool.execution_complete":
            events = self.shells.ended(at, data)
        else:
            return []
        name = self.subagents.get(data.parent_tool_call_id or "") or "subagent"
        return [Aside(at, name, one) for one in events if isinstance(one, ToolCall | ToolResult)]

    def _spawned(self, at: str, record: CopilotRecord, data: CopilotData) -> list[Event]:
        name = data.agent_display_name or ""
        self.subagents[data.tool_call_id] = name
        drop_oldest(self.subagents, MOST_AWAITED_CALLS)
        if data.execution_mode != "background":
            return []
        agent = record.agent_id or data.tool_call_id
        return [Launched(at, agent, data.agent_description or name, is_agent=True)]


_Handler = Callable[[CopilotReader, str, CopilotRecord, CopilotData], list[Event]]

_HANDLERS: dict[str, _Handler] = {
    "session.start": CopilotReader._opened,
    "session.resume": CopilotReader._opened,
    "session.context_changed": CopilotReader._moved,
    "session.compaction_complete": CopilotReader._compacted,
    "session.task_complete": CopilotReader._task_completed,
    "session.error": CopilotReader._failed,
    "abort": CopilotReader._aborted,
    "system.message": CopilotReader._system_prompt,
    "system.notification": CopilotReader._notified,
    "user.message": CopilotReader._from_user,
    "assistant.turn_start": CopilotReader._step_began,
    "assistant.message": CopilotReader._from_model,
    "tool.execution_start": CopilotReader._call,
    "tool.execution_complete": CopilotReader._result,
    "permission.requested": CopilotReader._asked_leave,
    "permission.completed": CopilotReader._leave_answered,
    "subagent.started": CopilotReader._of_subagent,
    "subagent.completed": CopilotReader._of_subagent,
    "subagent.failed": CopilotReader._of_subagent,
}
