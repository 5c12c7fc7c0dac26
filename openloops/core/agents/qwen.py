"""Turning Qwen Code's records into events."""

from typing import Any, ClassVar

from msgspec import Raw, Struct, field

from openloops.core.agents.dialogue import MOST_AWAITED_CALLS, DialogueReader, joined_text
from openloops.core.agents.faults import UnknownFormat
from openloops.core.agents.gemini.results import result_of
from openloops.core.agents.servers import runs_until_stopped
from openloops.core.agents.tools import ToolNames
from openloops.core.nested import dig
from openloops.core.text import checksum, regex
from openloops.core.transcript.events import (
    Compaction,
    Event,
    Launched,
    Reported,
    Setting,
    Title,
    ToolResult,
)
from openloops.core.transcript.facts import drop_oldest
from openloops.core.transcript.markup import ATTACHMENT, inside
from openloops.core.transcript.records import RecordDecoder, decode_json, list_at, text_at
from openloops.core.transcript.said import Scrub

_NOTHING = Raw(b"null")
_TYPES = ("user", "assistant", "tool_result", "system")
_TYPED = (None, "mid_turn_user_message", "realtime_message")
# The id of a request for a turn of the main agent. Those for titles and subagents have other forms.
_TURN_REQUEST = r"[^#]+#{8}\d+"
_LAUNCHED = r"Background (shell started|agent launched successfully)\.\n(?:task_)?id: (\S+)"


class QwenFunction(Struct, gc=False):
    id: str = ""
    name: str = ""
    args: Raw = _NOTHING
    response: Raw = _NOTHING


class QwenPart(Struct, gc=False, rename="camel"):
    text: str | None = None
    thought: Any = None
    function_call: QwenFunction | None = None
    function_response: QwenFunction | None = None


class QwenMessage(Struct, gc=False):
    parts: list[QwenPart] = []

    def text(self) -> str:
        return "\n".join(part.text for part in self.parts if part.text and not part.thought)


class QwenStatus(Struct, gc=False):
    status: str | None = None


class QwenRecord(Struct, gc=False, rename="camel"):
    type: str = ""
    subtype: str | None = None
    timestamp: Any = None
    uuid: str = ""
    parent_uuid: str | None = None
    provenance: str | None = None
    cwd: str | None = None
    git_branch: str | None = None
    model: str | None = None
    forked_from: Any = None
    message: QwenMessage = field(default_factory=QwenMessage)
    tool_call_result: QwenStatus | None = None
    system_payload: Raw = _NOTHING


_RECORDS = RecordDecoder(QwenRecord, types=_TYPES)


class QwenReader(DialogueReader):
    tools: ClassVar[ToolNames] = ToolNames(
        shells=("run_shell_command",),
        editors=("write_file", "edit", "replace", "notebook_edit"),
        askers=("ask_user_question",),
        planners=("exit_plan_mode",),
        todo_writers=("todo_write",),
    )

    place: int | None = None  # The checksum of the last folder and branch.
    # What each call that may start a background job is for.
    jobs: dict[str, str] = field(default_factory=dict)

    def read(self, lines: bytes | bytearray | memoryview) -> list[Event]:
        events: list[Event] = []
        for at, record in self.timed(_RECORDS.decode(lines), events):
            if self.place is None and not (record.uuid or record.type in _TYPES):
                raise UnknownFormat("it does not begin as Qwen Code's sessions do")
            if not (record.uuid and self.chain.is_repeat(record.uuid, at)):
                events += self._place(at, record) + self._record(at, record)
        return events

    def scrub_state(self, scrub: Scrub) -> None:
        super().scrub_state(scrub)
        self.jobs = {call: scrub(purpose) for call, purpose in self.jobs.items()}

    def _place(self, at: str, record: QwenRecord) -> list[Event]:
        if not record.cwd:
            return []
        last, self.place = self.place, checksum(f"{record.cwd} {record.git_branch}")
        if last == self.place:
            return []
        parent = Setting(at, "branched_from", text_at(record.forked_from, "sessionId"))
        return [*self.working_in(at, record.cwd, record.git_branch or ""), parent]

    def _record(self, at: str, record: QwenRecord) -> list[Event]:
        if record.type == "user":
            return self._from_user(at, record)
        if record.type == "assistant":
            return self._from_model(at, record)
        if record.type == "tool_result":
            return self._results(at, record)
        return self._system(at, record) if record.type == "system" else []

    def _from_user(self, at: str, record: QwenRecord) -> list[Event]:
        payload = decode_json(record.system_payload)
        if record.subtype not in _TYPED or record.provenance not in (None, "real_user"):
            return [*_reports(at, record.message.text()), *self.woken(at)]
        text = text_at(payload, "displayText") or record.message.text() or ATTACHMENT
        return self.prompted(at, text, record.uuid)

    def _from_model(self, at: str, record: QwenRecord) -> list[Event]:
        calls = [part.function_call for part in record.message.parts if part.function_call]
        events = self.said(at, record.message.text(), record.uuid, final=not calls)
        for call in calls:
            given = decode_json(call.args)
            events += self.called(at, call.id, call.name, given)
            if dig(given, "is_background") is True:
                command, purpose = text_at(given, "command"), text_at(given, "description")
                if not runs_until_stopped(command, purpose):
                    self.jobs[call.id] = purpose or command
            elif call.name == "agent":
                self.jobs[call.id] = text_at(given, "description") or "a subagent"
            elif call.name == "task_stop":
                events.append(Reported(at, text_at(given, "task_id")))
            drop_oldest(self.jobs, MOST_AWAITED_CALLS)
        if not calls:
            events += self.finished(at)
        return [*events, Setting(at, "model", record.model or "")]

    def _results(self, at: str, record: QwenRecord) -> list[Event]:
        status = record.tool_call_result.status if record.tool_call_result else None
        events: list[Event] = []
        for answer in filter(None, (part.function_response for part in record.message.parts)):
            response, purpose = decode_json(answer.response), self.jobs.pop(answer.id, "")
            if status == "cancelled":
                result = ToolResult(at, answer.id, "unknown")
            else:
                result = result_of(at, answer.id, response, is_command=self.is_command(answer.id))
            events += self.answered(result)
            if purpose and (job := regex(_LAUNCHED).match(text_at(response, "output"))):
                events.append(Launched(at, job[2], purpose, is_agent=job[1].startswith("agent")))
        return events + self.interrupted_if_busy(at) if status == "cancelled" else events

    def _system(self, at: str, record: QwenRecord) -> list[Event]:
        if record.subtype == "rewind":
            self.stage, self.chain.linked = "at rest", True
            events = self.chain.rewind_to(at, record.parent_uuid)
            self.chain.follow(at, record.uuid, record.parent_uuid)
            return events
        if record.subtype == "ui_telemetry":
            return self._telemetry(at, record.system_payload)
        if record.subtype == "custom_title":
            payload = decode_json(record.system_payload)
            title = text_at(payload, "customTitle")
            is_generated = text_at(payload, "titleSource") == "auto"
            return [Setting(at, "ai_title", title) if is_generated else Title(at, title)]
        if record.subtype == "chat_compression":
            history = list_at(decode_json(record.system_payload), "compressedHistory")
            summary = joined_text(list_at(history[0], "parts")) if history else ""
            return [Compaction(at, inside(summary, "state_snapshot") or summary)]
        if record.subtype == "turn_result":
            was_cancelled = text_at(decode_json(record.system_payload), "state") == "cancelled"
            return self.interrupted_if_busy(at) if was_cancelled else []
        return []

    def _telemetry(self, at: str, payload: Raw) -> list[Event]:
        """This is the only record of an error. Most are of other things, and are not decoded."""
        if b"api_error" not in bytes(payload):
            return []
        event = dig(decode_json(payload), "uiEvent")
        request = text_at(event, "prompt_id")
        is_of_turn = not request or regex(_TURN_REQUEST).fullmatch(request)
        if text_at(event, "event.name") != "qwen-code.api_error" or not is_of_turn:
            return []
        if "Abort" in text_at(event, "error_type"):
            return self.interrupted_if_busy(at)
        return self.cut_off(at, text_at(event, "error_message") or text_at(event, "error"))


def _reports(at: str, notification: str) -> list[Event]:
    tasks = regex(r"<task-id>([^<]{1,200})</task-id>").findall(notification)
    return [Reported(at, task) for task in tasks]
