"""Tool calls and their results, and the tasks and background agents that they start."""

import re
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from openloops.core.agents.claude.results import shell_result
from openloops.core.agents.claude.shapes import ClaudeBlock, ClaudeRecord, ToolNote
from openloops.core.agents.claude.speech import text_of
from openloops.core.transcript.events import (
    AskCall,
    Background,
    EditCall,
    Event,
    Prompt,
    ShellCall,
    Task,
    Tasks,
    ToolCall,
    ToolResult,
)
from openloops.core.transcript.records import part

# Calls that never get a result would otherwise pile up; no client runs this many at once.
MOST_IN_FLIGHT = 512

_SHELLS = ("Bash", "PowerShell")
_EDITORS = ("Edit", "MultiEdit", "Write", "NotebookEdit")
_SPAWNERS = ("Agent", "Task")
_AGENT_CONTROLS = ("TaskOutput", "AgentOutputTool", "TaskStop")
_FINISHED = ("completed", "deleted", "cancelled")
_SAID = "the user said:\n"


class _Question(Struct):
    question: str = ""
    options: list[Any] | None = None


class _Todo(Struct):
    content: str = ""
    status: str = ""


class _Input(Struct):
    command: str = ""
    file_path: str = ""
    notebook_path: str = ""
    description: str = ""
    subject: str = ""
    status: str = ""
    taskId: str | int = ""
    task_id: str = ""
    agentId: str = ""
    run_in_background: Any = None
    plan: str = ""
    questions: list[_Question] = []
    todos: list[_Todo] | None = None


_input = part(_Input)
_READ_INPUT = {
    *_SHELLS,
    *_EDITORS,
    *_SPAWNERS,
    *_AGENT_CONTROLS,
    *("AskUserQuestion", "ExitPlanMode", "TodoWrite", "TaskCreate", "TaskUpdate"),
}


class ClaudeCalls(Struct):
    in_flight: dict[str, tuple[str, str]] = {}  # call id: the tool, and what its result will need
    task_calls: dict[str, str] = {}  # a task's number: the call that made it
    agents: dict[str, str] = {}  # a background agent's id: its description
    counts_agents: bool = False  # this client says how many are running at the end of a turn

    def call(self, at: str, block: ClaudeBlock, cwd: str) -> list[Event]:
        name, call = block.name, block.id
        given: _Input | None = _input(block.input) if name in _READ_INPUT else None
        if given is None:
            return [ToolCall(at, call, name)]
        if name in _SHELLS:
            self._expect(call, name, "background" if given.run_in_background is True else "")
            return [ShellCall(at, call, name, given.command, cwd)]
        if name in _EDITORS:
            return [EditCall(at, call, name, (given.file_path or given.notebook_path,))]
        if name == "AskUserQuestion":
            return [AskCall(at, call, name, " ".join(map(_worded, given.questions)))]
        if name == "ExitPlanMode":
            return [AskCall(at, call, name, _plan_question(given.plan.strip()))]
        return [ToolCall(at, call, name), *self._bookkeeping(at, call, name, given)]

    def _bookkeeping(self, at: str, call: str, name: str, given: _Input) -> list[Event]:
        if name == "TodoWrite" and given.todos is not None:
            todos = (
                Task(str(number), todo.content, todo.status in _FINISHED)
                for number, todo in enumerate(given.todos)
            )
            return [Tasks(at, tuple(todos), whole=True, call=call)]
        if name == "TaskCreate":
            self._expect(call, name)
            return [Tasks(at, (Task(call, given.subject or given.description, False),), False)]
        if name == "TaskUpdate" and given.status:
            task = Task(self._task(str(given.taskId)), given.subject, given.status in _FINISHED)
            if task.finished:  # unless the call fails
                self._expect(call, name, str(given.taskId))
            return [Tasks(at, (task,), False)]
        if name in _SPAWNERS:
            self._expect(call, name, given.description)
        elif name in _AGENT_CONTROLS:
            self._expect(call, name, given.task_id or given.agentId)
        return []

    def _task(self, number: str) -> str:
        """A list can be shared between sessions, so a task may have been made in another."""
        return self.task_calls.get(number, f"#{number if number.isdecimal() else '?'}")

    def _expect(self, call: str, name: str, detail: str = "") -> None:
        self.in_flight[call] = (name, detail)
        if len(self.in_flight) > MOST_IN_FLIGHT:
            del self.in_flight[next(iter(self.in_flight))]

    def result(
        self, at: str, block: ClaudeBlock, record: ClaudeRecord, aside: bool = False
    ) -> list[Event]:
        call, failed = block.tool_use_id, bool(block.is_error)
        name, detail = self.in_flight.pop(call, ("", ""))
        if not name and not failed:
            return [ToolResult(at, call, "ok")]
        text = text_of(block.content)
        noted = (
            record.tool_use_result if isinstance(record.tool_use_result, ToolNote) else ToolNote()
        )
        events: list[Event] = [
            shell_result(
                at,
                call,
                text,
                failed=failed,
                denied=bool(
                    record.tool_denial_kind
                    or detail
                    or noted.interrupted
                    or noted.background_task_id
                ),
                cwd=record.cwd or "",
            )
            if name in _SHELLS
            else ToolResult(at, call, "error" if failed else "ok")
        ]
        if aside:
            return events
        if failed and text.startswith("The user doesn't want") and _SAID in text:
            events.append(Prompt(at, text.partition(_SAID)[2].strip(), record.uuid or "", None))
        if name == "TaskCreate":
            events += self._task_made(at, call, text, failed)
        elif name == "TaskUpdate" and failed:
            events.append(Tasks(at, (Task(self._task(detail), "", False),), False))
        elif name in _SPAWNERS and (
            noted.status == "async_launched" or text.startswith("Async agent launched")
        ):
            agent = re.search(r"agentId: (\w+)", text)
            self.agents[agent[1] if agent else str(noted.agent_id or call)] = detail
            events.append(self._background(at))
        elif name in _AGENT_CONTROLS and not re.search(r"<status>(running|pending)", text[:500]):
            events += self.agent_ended(at, detail)
        return events

    def _task_made(self, at: str, call: str, text: str, failed: bool) -> list[Event]:
        if failed:
            return [Tasks(at, (Task(call, "", True),), False)]
        number = re.match(r"Task #(\S+)", text)
        self.task_calls[number[1] if number else str(len(self.task_calls) + 1)] = call
        return []

    def agent_ended(self, at: str, agent: str) -> list[Event]:
        return [] if self.agents.pop(agent, None) is None else [self._background(at)]

    def agents_counted(self, at: str, count: int) -> list[Event]:
        """The client's own count overrules ours."""
        count = max(0, min(count, MOST_IN_FLIGHT))
        if count == len(self.agents):
            return []
        unnamed = [(f"{at}/{number}", "") for number in range(count - len(self.agents))]
        self.agents = dict([*self.agents.items(), *unnamed][-count:] if count else [])
        return [self._background(at)]

    def _background(self, at: str) -> Background:
        return Background(at, tuple(self.agents.values()))

    def scrub_state(self, clean: Callable[[str], str]) -> None:
        self.in_flight = {call: (name, clean(x)) for call, (name, x) in self.in_flight.items()}
        self.agents = {agent: clean(description) for agent, description in self.agents.items()}


def _plan_question(plan: str) -> str:
    """Its first line that says more than "Plan" is what a list shows."""
    lines = (re.sub(r"^[#\s]*(?:Plan\b:?)?\s*", "", line) for line in plan.split("\n", 9))
    return f"Approve this plan? {next(filter(None, lines), '')}\n\n{plan}".strip()


def _worded(question: _Question) -> str:
    labels = [
        str(option.get("label", "") if isinstance(option, dict) else option)
        for option in question.options or ()
    ]
    return f"{question.question} ({' / '.join(labels)})" if labels else question.question
