"""Claude Code's tool calls, and the results that are paired with them by id."""

from typing import NamedTuple

from msgspec import Struct, field

from openloops.core.agents.claude.background import Background, task_left_running
from openloops.core.agents.claude.results import shell_result
from openloops.core.agents.claude.shapes import ClaudeBlock, ClaudeRecord, ToolInput, ToolNote
from openloops.core.agents.claude.speech import text_of, words_of_refusal
from openloops.core.agents.claude.tasks import TaskTools, finishes
from openloops.core.agents.questions import plan_question, worded
from openloops.core.agents.servers import runs_until_stopped
from openloops.core.agents.wrappers import persons_words
from openloops.core.transcript.events import (
    AskCall,
    EditCall,
    Event,
    Prompt,
    ShellCall,
    ToolCall,
    ToolResult,
)
from openloops.core.transcript.facts import drop_oldest
from openloops.core.transcript.records import part
from openloops.core.transcript.said import Scrub

# Calls that never get a result would otherwise pile up. No client runs this many at once.
MOST_IN_FLIGHT = 512

_SHELLS = ("Bash", "PowerShell")
_EDITORS = ("Edit", "MultiEdit", "Write", "NotebookEdit")
_ASKERS = ("AskUserQuestion", "ExitPlanMode")
_TASK_TOOLS = ("TodoWrite", "TaskCreate", "TaskUpdate")
_SPAWNERS = ("Agent", "Task")
_LAUNCHERS = (*_SHELLS, "Monitor", "Workflow")
_TIMERS = ("ScheduleWakeup", "CronCreate")
_OUTPUT_READERS = ("TaskOutput", "AgentOutputTool", "BashOutput")
_STOPPERS = ("TaskStop", "KillShell", "KillBash", "CronDelete")
_CHECKERS = _OUTPUT_READERS + _STOPPERS
# The input of any other tool is not even decoded.
_UNDERSTOOD = frozenset(
    _EDITORS + _ASKERS + _TASK_TOOLS + _SPAWNERS + _LAUNCHERS + _TIMERS + _CHECKERS
)

_input = part(ToolInput)


class Awaited(NamedTuple):
    """What must be remembered of a call in order to understand its result."""

    tool: str = ""
    subject: str = ""  # The id of the task that it is about, or a description of what it starts.
    command: str = ""
    in_background: bool = False
    endless: bool = False  # What it starts is known to be a server or a watcher.
    cancels: bool = False


_UNKNOWN_CALL = Awaited()
_NO_NOTE = ToolNote()


class ClaudeCalls(Struct):
    in_flight: dict[str, Awaited] = {}  # By call id.
    tasks: TaskTools = field(default_factory=TaskTools)
    background: Background = field(default_factory=Background)

    def call(self, at: str, block: ClaudeBlock, cwd: str) -> list[Event]:
        """The events of a tool call. The first is always the call itself."""
        tool, call = block.name, block.id
        given: ToolInput | None = _input(block.input) if tool in _UNDERSTOOD else None
        if given is None:
            return [ToolCall(at, call, tool)]
        if awaited := _awaited(tool, given):
            self.in_flight[call] = awaited
            drop_oldest(self.in_flight, MOST_IN_FLIGHT)
        if tool in _TIMERS:
            self.background.expect_prompt(given.prompt)
        if tool in _SHELLS:
            return [ShellCall(at, call, tool, given.command, cwd)]
        if tool in _EDITORS:
            return [EditCall(at, call, tool, (given.file_path or given.notebook_path,))]
        if tool == "AskUserQuestion":
            return [AskCall(at, call, tool, worded(given.questions))]
        if tool == "ExitPlanMode":
            return [AskCall(at, call, tool, plan_question(given.plan))]
        return [ToolCall(at, call, tool), *self.tasks.call(at, call, tool, given)]

    def result(
        self, at: str, block: ClaudeBlock, record: ClaudeRecord, *, of_subagent: bool = False
    ) -> list[Event]:
        call, failed = block.tool_use_id, bool(block.is_error)
        awaited = self.in_flight.pop(call, _UNKNOWN_CALL)
        if not awaited.tool and not failed:
            return [ToolResult(at, call, "ok")]
        text = text_of(block.content)
        note = record.tool_use_result if isinstance(record.tool_use_result, ToolNote) else _NO_NOTE
        if awaited.tool in _SHELLS:
            stopped = record.tool_denial_kind or note.interrupted
            still_running = awaited.in_background or note.background_task_id
            unknown = bool(stopped or still_running)
            cwd = record.cwd or ""
            result = shell_result(at, call, text, failed=failed, denied=unknown, cwd=cwd)
        else:
            result = ToolResult(at, call, "error" if failed else "ok")
        events: list[Event] = [result]
        if of_subagent:
            return events
        if failed and (words := words_of_refusal(text)) is not None:
            events.append(
                Prompt(at, persons_words(words) or words, record.uuid or "", scripted=None)
            )
        return events + self._consequences(result, awaited, text, note)

    def _consequences(
        self, result: ToolResult, awaited: Awaited, text: str, note: ToolNote
    ) -> list[Event]:
        """What a result changes about the tasks, or about the work in the background."""
        at, tool, failed = result.at, awaited.tool, result.outcome == "error"
        if tool == "TaskCreate":
            return self.tasks.created(at, result.id, text, failed=failed)
        if tool == "TaskUpdate" and failed:
            return self.tasks.not_finished(at, awaited.subject)
        if tool in _SPAWNERS:
            return self.background.spawned(at, result.id, awaited.subject, text, note)
        if tool in _CHECKERS:
            return self.background.checked(at, awaited.subject, text)
        if failed:
            return []
        if tool in _LAUNCHERS and task_left_running(text, note):
            endless = awaited.endless or runs_until_stopped(awaited.command, awaited.subject)
            description = awaited.subject or awaited.command
            return self.background.started(at, description, text, note, endless=endless)
        if tool == "ScheduleWakeup":
            return self.background.wake_up_set(at, awaited.subject, cancelled=awaited.cancels)
        if tool == "CronCreate":
            return self.background.reminder_set(at, awaited.subject, text)
        return []

    def scrub_state(self, scrub: Scrub) -> None:
        for call, awaited in self.in_flight.items():
            subject, command = scrub(awaited.subject), scrub(awaited.command)
            self.in_flight[call] = awaited._replace(subject=subject, command=command)


def _awaited(tool: str, given: ToolInput) -> Awaited | None:
    """What to remember of a call, or None if its result can be read without it."""
    if tool in _LAUNCHERS:
        in_background = given.run_in_background is True
        # This is judged now where possible, because a checkpoint may scrub the command.
        endless = given.persistent is True or (
            in_background and runs_until_stopped(given.command, given.description)
        )
        return Awaited(tool, given.description, given.command, in_background, endless)
    if tool in _TIMERS:
        return Awaited(tool, given.reason or given.prompt, cancels=given.stop is True)
    if tool == "TaskCreate":
        return Awaited(tool)
    if tool == "TaskUpdate" and finishes(given):
        return Awaited(tool, str(given.task_number))
    if tool in _SPAWNERS:
        return Awaited(tool, given.description)
    if tool in _CHECKERS:
        task = given.task_id or given.agent_id or given.bash_id or given.shell_id or given.id
        return Awaited(tool, str(task))
    return None
