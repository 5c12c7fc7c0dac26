"""Turning a Cursor transcript into events.

It has no ids, few times and mostly no results. The adapter puts a `start` line and the editor's
bubbles before it, and an `end` line after it.
"""

from typing import Any, ClassVar

from msgspec import field

from openloops.core.agents.cursor.bubbles import Bubbles, file_name
from openloops.core.agents.cursor.prompts import milliseconds_in, typed_in
from openloops.core.agents.faults import UnknownFormat
from openloops.core.agents.settled import SettledReader
from openloops.core.agents.tools import ToolNames, edited_files, tasks_in
from openloops.core.nested import dig
from openloops.core.text import checksum
from openloops.core.times import moment
from openloops.core.transcript.events import (
    ClientMessage,
    Damage,
    Event,
    Setting,
    Task,
    Tasks,
    ToolResult,
    Working,
)
from openloops.core.transcript.records import RecordDecoder, list_at, text_at
from openloops.core.transcript.said import Scrub

_LINES: RecordDecoder[dict[str, Any]] = RecordDecoder(dict[str, Any], ())
_HIDDEN_REASONING = "[REDACTED]"
_ASK, _PLAN, _TODOS = "AskQuestion", "CreatePlan", "TodoWrite"


class CursorReader(SettledReader):
    tools: ClassVar[ToolNames] = ToolNames(
        shells=("Shell",),
        editors=("StrReplace", "Write", "ApplyPatch", "Delete", "EditNotebook"),
        askers=(_ASK,),
        planners=(_PLAN,),
    )

    bubbles: Bubbles = field(default_factory=Bubbles)
    created: str = ""
    modified: str = ""
    now: str = ""  # The latest time that is known of the turn in progress.
    records: int = 0
    todos: dict[str, Task] = field(default_factory=dict)
    asked: bool = False  # The last call was a question.
    plan: str | None = None  # The plan that this turn put to the user.
    has_unknown_records: bool = False

    def scrub_state(self, scrub: Scrub) -> None:
        super().scrub_state(scrub)
        self.bubbles.scrub_state(scrub)
        self.plan = self.plan and scrub(self.plan)
        for key, task in self.todos.items():
            self.todos[key] = task._replace(subject=scrub(task.subject))

    def read(self, lines: bytes | bytearray | memoryview) -> list[Event]:
        events: list[Event] = []
        for line in _LINES.decode(lines):
            events += [Damage("")] if line is None else self._line(line)
        return events

    def _line(self, line: dict[str, Any]) -> list[Event]:
        kind, role = line.get("type"), line.get("role")
        if role in ("user", "assistant"):
            content = dig(line, "message", "content")
            blocks = [{"text": content}] if isinstance(content, str) else list_at(content)
            said = self._user(blocks) if role == "user" else self._assistant(blocks)
            self.records += 1
            return self._span() + said if self.records == 1 else said
        if kind == "start":
            self.created = self.time_of(line.get("created"))
            self.modified = self.time_of(line.get("modified"))
            return self.working_in("", text_at(line, "cwd"))
        if kind == "bubble":
            created = dig(line, "bubble", "createdAt")
            at = self.time_of(moment(created) * 1000 if isinstance(created, str) else created)
            self.bubbles.add(at, line.get("bubble"))
            return []
        if kind == "turn_ended":
            return self._turn_ended(text_at(line, "status"), text_at(line, "error"))
        if kind == "end":
            return self._end(line)
        self.has_unknown_records = True
        return []

    def _span(self) -> list[Event]:
        """Date the session by its file where its records have no times.

        A turn is named by its time, and marks are kept against that name. So the file's time, which
        moves, is given to no prompt and no reply.
        """
        has_times = any(one.at for alike in self.bubbles.stored.values() for one in alike)
        events: list[Event] = [] if self.now else [ClientMessage(self.created)]
        return events if has_times else [*events, Working(self.modified)]

    def _user(self, blocks: list[Any]) -> list[Event]:
        text = "\n".join(text_at(block, "text") for block in blocks)
        if not (words := typed_in(text)):
            return []
        bubble = self.bubbles.take("prompt", words)
        self.now = (bubble.at if bubble else "") or self.time_of(milliseconds_in(text))
        if bubble and bubble.is_machines:
            return self.woken(self.now)
        self.plan, self.asked = None, False
        return self.typed(self.now, words, f"record {self.records}", scripted=None)

    def _assistant(self, blocks: list[Any]) -> list[Event]:
        calls = [number for number, one in enumerate(blocks) if dig(one, "type") == "tool_use"]
        after_calls = calls[-1] + 1 if calls else 0
        events = self._words(blocks[:after_calls], final=False)
        for number in calls:
            events += self._call(f"{self.records}.{number}", blocks[number])
        return events + self._words(blocks[after_calls:], final=True)

    def _words(self, blocks: list[Any], *, final: bool) -> list[Event]:
        texts = [_spoken(text_at(one, "text")) for one in blocks if dig(one, "type") != "thinking"]
        text = "\n\n".join(filter(None, texts))
        if not text:
            return []
        bubble = self.bubbles.take("reply", text)
        at = self._advance(bubble.at) if bubble else ""
        events = self.said(at, text, f"record {self.records} {final}", final=final)
        # The turn ends with a word about its plan, which still waits for the user.
        return events + self._ask_about_plan() if final else events

    def _advance(self, at: str) -> str:
        self.now = max(self.now, at)
        return self.now

    def _call(self, call: str, block: dict[str, Any]) -> list[Event]:
        tool, given = text_at(block, "name"), block.get("input")
        self.asked = tool == _ASK
        if tool == _ASK:
            given, bubble = _with_questions(given), self.bubbles.take("question", "")
        elif tool in self.tools.shells:
            bubble = self.bubbles.take("command", text_at(given, "command"))
        elif tool in self.tools.editors:
            self.plan = None  # It is being carried out.
            bubble = self.bubbles.take("edit", file_name(next(iter(edited_files(given)), "")))
        else:
            bubble = None
        at, is_command = self._advance(bubble.at if bubble else ""), tool in self.tools.shells
        result: ToolResult | None = ToolResult(at, call, "unknown" if is_command else "ok")
        if bubble:
            result = bubble.result(at, call, is_command=is_command)
        elif tool in (_ASK, _PLAN):
            result = ToolResult(at, call, "unknown")  # It stands until the agent speaks again.
        if tool == _PLAN:
            self.plan = text_at(given, "plan") or text_at(given, "name")
        events = self.used(at, call, tool, given, result)
        return [*events, self._todos(at, given)] if tool == _TODOS else events

    def _ask_about_plan(self) -> list[Event]:
        if self.plan is None:
            return []
        return self.tools.events(self.now, "plan", _PLAN, {"plan": self.plan}, self.folder)

    def _todos(self, at: str, given: Any) -> Tasks:
        """With `merge`, a call changes the todos that it names, and may leave out their text."""
        if not dig(given, "merge"):
            self.todos = {}
        for number, todo in enumerate(list_at(given, "todos")):
            key = str(checksum(repr(dig(todo, "id") or number)))  # An id may be words too.
            known = self.todos.get(key, Task(key, "", finished=False))
            content = text_at(todo, "content") or known.subject
            status = text_at(todo, "status").lower() or ("completed" if known.finished else "")
            for task in tasks_in([{"content": content, "status": status}]):
                self.todos[key] = task._replace(id=key)
        return Tasks(at, tuple(self.todos.values()), whole=True)

    def _turn_ended(self, status: str, error: str) -> list[Event]:
        if status == "aborted" or "aborted" in error.lower()[:40]:
            return self.interrupted(self.now)
        if status == "error":
            if self.stage == "at rest":
                self.stage = "working"  # Words with no call after them only looked like a reply.
            return self.cut_off(self.now, error)
        is_waiting = self.asked or self.plan is not None
        return [] if is_waiting else self.finished("")

    def _end(self, line: dict[str, Any]) -> list[Event]:
        if self.has_unknown_records and not self.records:
            raise UnknownFormat("its records are of kinds that are not known")
        events: list[Event] = [Setting("", "ai_title", text_at(line, "title"))]
        if not self.records:
            return events
        # A transcript may get a question only once it is answered, and may lack a turn's end.
        if self.bubbles.waiting_question and not self.asked:
            given = _with_questions(self.bubbles.waiting_question)
            events += self.used(self.now, "question", _ASK, given, None)
        if self.bubbles.error and self.is_busy:
            events += self._turn_ended("error", self.bubbles.error)
        elif line.get("status") == "aborted" and self.is_busy:
            events += self.interrupted(self.now)
        return events


def _spoken(text: str) -> str:
    text = text.strip()
    end = len(text)
    while text.endswith(_HIDDEN_REASONING, 0, end):
        end -= len(_HIDDEN_REASONING)
        while end and text[end - 1].isspace():
            end -= 1
    return text[:end]


def _with_questions(given: Any) -> dict[str, Any]:
    """Cursor calls a question's words its `prompt`."""
    asked = list_at(given, "questions")
    questions = [{"question": dig(one, "prompt"), "options": dig(one, "options")} for one in asked]
    return {"questions": questions, "question": dig(given, "title")}
