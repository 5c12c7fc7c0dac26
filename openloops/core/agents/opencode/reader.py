"""Turning an OpenCode or Kilo session into events. Each step of the model is a message."""

from typing import Any, ClassVar

from openloops.core.agents.faults import UnknownFormat
from openloops.core.agents.opencode.results import result_of, was_refused
from openloops.core.agents.opencode.shapes import (
    OpenCodeLine,
    OpenCodeMessage,
    OpenCodePart,
    Times,
    ToolFacts,
)
from openloops.core.agents.servers import runs_until_stopped
from openloops.core.agents.settled import SettledReader
from openloops.core.agents.tools import ToolNames, tasks_in
from openloops.core.ids import short_id
from openloops.core.nested import dig
from openloops.core.text import regex
from openloops.core.transcript.events import (
    ClientMessage,
    Compaction,
    Damage,
    Event,
    Launched,
    Queue,
    Reported,
    Setting,
    Tasks,
    Woken,
    Working,
)
from openloops.core.transcript.markup import ATTACHMENT
from openloops.core.transcript.records import RecordDecoder, decode_json, list_at, text_at

_LINES = RecordDecoder(OpenCodeLine, types=("start", "message", "end"))
_NO_TIMES = Times()
_NO_TITLE = r"(?:New|Child) session - \d{4}-"
# `opencode run` puts a prompt that has spaces in quotes.
_QUOTED = r'(?s)"(?=.* )((?:[^"]|(?<=\\)")*)"\s*'
_USERS_COMMAND = "The following tool was executed by the user"
_TASK_ENDED = r'<task id="([^"]+)" state="(?:completed|error)"'
_ABORTS = ("MessageAbortedError", "aborted")
# The rows of version 2 that say nothing about how the session stands.
_BOOKKEEPING = ("agent-switched", "model-switched", "system", "skill", "shell")


class OpenCodeReader(SettledReader):
    tools: ClassVar[ToolNames] = ToolNames(
        shells=("bash", "shell"),
        editors=("write", "edit", "multiedit", "patch", "apply_patch"),
        askers=("question",),
        planners=("plan_exit",),
        todo_writers=("todowrite",),
    )

    began_in_script: bool = False
    # `/undo` deletes nothing until the next prompt. It names the first message that is undone.
    undone_from: str = ""
    is_undone: bool = False
    awaits_users_command: bool = False  # The next step only shows a command that the user ran.
    wrote_todos: bool = False
    has_unknown_messages: bool = False

    def read(self, lines: bytes | bytearray | memoryview) -> list[Event]:
        events: list[Event] = []
        for line in _LINES.decode(lines):
            if line is None:
                events.append(Damage(""))
            elif line.type == "message":
                events += self._message(self.time_of(line.at), line)
            elif line.type == "start":
                events += self._start(line)
            elif line.type == "end":
                events += self._end(line)
        return events

    def _start(self, line: OpenCodeLine) -> list[Event]:
        # Only a script, with nobody to answer, forbids questions.
        self.began_in_script = any(
            dig(rule, "permission") in ("question", "*") and dig(rule, "action") == "deny"
            for rule in list_at(line.permission)
        )
        self.undone_from = text_at(line.revert, "messageID")
        forked = Setting("", "branched_from", line.forked_from or "")
        return [*self.working_in("", line.cwd or ""), forked]

    def _end(self, line: OpenCodeLine) -> list[Event]:
        if self.has_unknown_messages and not self.chain.turn:
            raise UnknownFormat("its messages are of kinds that are not known")
        self.time_of(line.at)
        events: list[Event] = [Setting("", "put_away", self.time_of(line.archived))]
        if line.title and not regex(_NO_TITLE).match(line.title):
            events.append(Setting("", "ai_title", line.title))
        # The table of todos is not rewound with the conversation, so the calls count before it.
        if line.todos and not (self.wrote_todos or self.is_undone):
            events.append(Tasks("", tasks_in(line.todos), whole=True))
        if prompts := tuple(filter(None, (text_at(one, "text") for one in line.queue))):
            events.append(Queue(self.time_of(dig(line.queue[-1], "at")), prompts))
        return events

    def _message(self, at: str, line: OpenCodeLine) -> list[Event]:
        message = line.message
        kind, parts = line.kind or message.role, line.parts or message.content
        if line.id and line.id == self.undone_from:
            self.is_undone = True
        if self.is_undone:
            return [] if line.by else [ClientMessage(at)]
        if line.by:
            calls = (self._tool(at, line, number, part) for number, part in enumerate(parts))
            return [event for events in calls for event in events]
        if kind == "user":
            return self._user(at, line)
        if kind == "assistant":
            return self._assistant(at, line, parts)
        if kind == "idle":
            return self._idle(at, message)
        if kind == "synthetic":
            ended = (text_at(message.metadata, key) for key in ("childID", "shellID"))
            return [Woken(at, needs_reply=False), *(Reported(at, one) for one in ended if one)]
        if kind == "compaction":
            return [Compaction(at, summary)] if (summary := text_at(message.summary)) else []
        if kind == "location-switched":
            return [Setting(at, "moved_to", text_at(message.location, "directory"))]
        self.has_unknown_messages |= kind not in _BOOKKEEPING
        return []

    def _user(self, at: str, line: OpenCodeLine) -> list[Event]:
        machines = [part.text or "" for part in line.parts if part.synthetic]
        self.awaits_users_command = _USERS_COMMAND in machines
        text = (line.message.text or ATTACHMENT) if line.kind else _typed(line.parts)
        if not text:
            ended = filter(None, map(regex(_TASK_ENDED).match, machines))
            return [Woken(at, needs_reply=False), *(Reported(at, one[1]) for one in ended)]
        quoted = regex(_QUOTED).fullmatch(text) if text.startswith('"') else None
        words = quoted[1].replace('\\"', '"') if quoted else text
        # A fork gives its copies new ids but keeps their times, so a turn is named by its time.
        return self.typed(at, words, at, self._is_scripted(line, is_quoted=bool(quoted)))

    def _is_scripted(self, line: OpenCodeLine, *, is_quoted: bool) -> bool | None:
        if line.kind:  # In version 2, only the prompts that a person typed list their agents.
            return False if line.message.agents is not None else (is_quoted or None)
        # A person can take over a session that a script began.
        return self.began_in_script and (is_quoted or not self.chain.turn)

    def _assistant(self, began: str, line: OpenCodeLine, parts: list[OpenCodePart]) -> list[Event]:
        message = line.message
        completed = self.time_of((message.time or _NO_TIMES).completed)
        at = completed or began
        if self.awaits_users_command:
            self.awaits_users_command = False
            return []
        if message.summary is True:
            return self._failure(at, message.error) or [Compaction(at, _spoken(parts))]
        self.stage = "working"
        model = text_at(message.model_id) or text_at(message.model, "id")
        events: list[Event] = [Setting(at, "model", model), Working(began)]
        calls = [number for number, part in enumerate(parts) if part.type == "tool"]
        after_calls = calls[-1] + 1 if calls else 0
        events += self.said(began, _spoken(parts[:after_calls]), began, final=False)
        for number in calls:
            events += self._tool(began, line, number, parts[number])
        has_ended = bool(completed) and message.finish not in ("tool-calls", "length", "error")
        is_final = has_ended and not message.error
        events += self.said(at, _spoken(parts[after_calls:]), at, final=is_final)
        if message.error:
            events += self._failure(at, message.error)
        elif any(part.state and was_refused(part.state) for part in parts):
            events += self.interrupted(at)
        elif message.finish == "length":
            events += self.cut_off(at, "The reply reached the model's limit on output.")
        elif message.finish == "stop" and not calls:
            events += self.finished(at)
        return events

    def _tool(self, at: str, line: OpenCodeLine, number: int, part: OpenCodePart) -> list[Event]:
        state, tool = part.state, part.tool or part.name or ""
        if part.type != "tool" or state is None:
            return []
        # Some providers give every call the same id.
        call, times = f"{line.id}.{number}", state.time or part.time or _NO_TIMES
        began = self.time_of(times.start or times.created) or at
        ended = self.time_of(times.end or times.completed) or began
        result = result_of(ended, call, state, is_command=tool in self.tools.shells)
        by = short_id(line.by) if line.by else ""
        given = decode_json(state.input)
        events = self.used(began, call, tool, given, result, by)
        if not by:
            self.wrote_todos |= tool in self.tools.todo_writers
            if state.status == "completed" and state.metadata:
                events += _launched(ended, given, state.metadata)
        return events

    def _idle(self, at: str, message: OpenCodeMessage) -> list[Event]:
        """Version 2 ends each turn with a row that says how it went."""
        if not self.is_busy:
            return []
        if message.outcome == "interrupted":
            return self.interrupted(at)
        if message.outcome == "failed":
            return self.cut_off(at, text_at(message.error, "message"))
        return self.finished(at)

    def _failure(self, at: str, error: Any) -> list[Event]:
        if not (error and self.is_busy):
            return []
        name = text_at(error, "name") or text_at(error, "type")
        if name in _ABORTS:
            return self.interrupted(at)
        notice = text_at(error, "data", "message") or text_at(error, "message")
        return self.cut_off(at, notice or name)


def _spoken(parts: list[OpenCodePart]) -> str:
    texts = (one.text for one in parts if one.type == "text" and not (one.synthetic or one.ignored))
    return "\n\n".join(filter(None, texts)).strip()


def _typed(parts: list[OpenCodePart]) -> str:
    """What a person sent in version 1, or "" if the client wrote the whole message."""
    if text := _spoken(parts):
        return text
    for part in parts:
        if part.type == "subtask" and text_at(part.command):
            return f"/{part.command}"
        if part.type == "file" and not part.synthetic:
            return ATTACHMENT
    return ""


def _launched(at: str, given: Any, facts: ToolFacts) -> list[Event]:
    """The subagent or the command that a call left running."""
    if not (facts.background is True or facts.status == "running"):
        return []
    description, command = text_at(given, "description"), text_at(given, "command")
    if child := text_at(facts.child_1) or text_at(facts.child_2):
        return [Launched(at, child, description, is_agent=True)]
    if text_at(facts.shell) and not runs_until_stopped(command, description):
        return [Launched(at, facts.shell, description or command)]
    return []
