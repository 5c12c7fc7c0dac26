"""Turning a tool call into events, from a table of what an agent calls its tools."""

from typing import Any, NamedTuple

from openloops.core.agents.questions import plan_question, worded
from openloops.core.nested import dig
from openloops.core.text import regex
from openloops.core.transcript.events import (
    AskCall,
    EditCall,
    Event,
    ShellCall,
    Task,
    Tasks,
    ToolCall,
    ToolResult,
)
from openloops.core.transcript.folder import Folder
from openloops.core.transcript.records import list_at, text_at

_PATCHED = r"(?m)^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)"
_FOLDER_KEYS = ("dir_path", "directory", "workdir", "working_directory")
_FINISHED = ("completed", "cancelled")


class ToolNames(NamedTuple):
    """Agents name their tools differently, but give them much the same arguments."""

    shells: tuple[str, ...] = ()
    editors: tuple[str, ...] = ()
    askers: tuple[str, ...] = ()
    planners: tuple[str, ...] = ()  # These ask the user to approve a plan.
    todo_writers: tuple[str, ...] = ()  # These write the whole list each time.

    def events(self, at: str, call: str, tool: str, given: Any, folder: Folder) -> list[Event]:
        """The events of a call with the arguments `given`. The first is the call itself."""
        if tool in self.shells:
            cwd = folder.relative(_first_text(given, *_FOLDER_KEYS))
            return [ShellCall(at, call, tool, text_at(given, "command"), cwd)]
        if tool in self.editors and text_at(given, "command") != "view":
            return [EditCall(at, call, tool, tuple(map(folder.relative, edited_files(given))))]
        if tool in self.askers and (question := _question(given)):
            return [AskCall(at, call, tool, question)]
        if tool in self.planners:
            plan = _first_text(given, "plan", "summary", "plan_filename", "plan_path")
            return [AskCall(at, call, tool, plan_question(plan))]
        if tool in self.todo_writers and isinstance(todos := dig(given, "todos"), list):
            return [ToolCall(at, call, tool), Tasks(at, tasks_in(todos), whole=True, call=call)]
        return [ToolCall(at, call, tool)]


def exited(at: str, call: str, code: int, output: str, *, partial: bool = False) -> ToolResult:
    """The result of a command that ran to its end."""
    return ToolResult(at, call, "error" if code else "ok", output, code, partial)


def patched_files(patch: str) -> tuple[str, ...]:
    """The files that a patch in the format of OpenAI's `apply_patch` changes."""
    return tuple(dict.fromkeys(path.strip() for path in regex(_PATCHED).findall(patch)))


def checklist(markdown: str) -> tuple[Task, ...]:
    """The items of a list with boxes to tick."""
    items = regex(r"(?m)^[ \t]*[-*] \[(.)\] +(.+)").findall(markdown)
    return tuple(
        Task(str(number), subject.strip(), box in "xX")
        for number, (box, subject) in enumerate(items)
    )


def _first_text(given: Any, *keys: str) -> str:
    return next(filter(None, (text_at(given, key) for key in keys)), "")


def edited_files(given: Any) -> tuple[str, ...]:
    if path := _first_text(
        given, "path", "file_path", "filePath", "notebook_path", "target_notebook"
    ):
        return (path,)
    return patched_files(text_at(given) or _first_text(given, "input", "patch", "patchText"))


def _question(given: Any) -> str:
    if questions := list_at(given, "questions"):
        return worded(questions)
    options = list_at(given, "options") or list_at(given, "choices") or _choices_in_form(given)
    return worded([{"question": _first_text(given, "question", "message"), "options": options}])


def _choices_in_form(given: Any) -> list[Any]:
    """The choices of a form, which is a JSON schema, if it has only one field."""
    fields = dig(given, "requestedSchema", "properties")
    if isinstance(fields, dict) and len(fields) == 1:
        return list_at(*fields.values(), "enum")
    return []


def tasks_in(todos: list[Any]) -> tuple[Task, ...]:
    return tuple(
        Task(str(number), subject, text_at(todo, "status") in _FINISHED)
        for number, todo in enumerate(todos)
        if (subject := _first_text(todo, "content", "description"))
    )
