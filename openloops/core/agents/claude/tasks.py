"""Claude Code's task tools, whose calls name a task by a number that only a result gives."""

import re

from msgspec import Struct

from openloops.core.agents.claude.shapes import ToolInput
from openloops.core.transcript.events import Event, Task, Tasks

_FINISHED = ("completed", "deleted", "cancelled")


class TaskTools(Struct):
    """Turns the task tools' calls into events, where a task has the id of the call that made it."""

    made_by: dict[str, str] = {}  # The call that made each task, by the task's number.

    def call(self, at: str, call: str, tool: str, given: ToolInput) -> list[Event]:
        if tool == "TodoWrite" and given.todos is not None:
            todos = (
                Task(str(number), todo.content, todo.status in _FINISHED)
                for number, todo in enumerate(given.todos)
            )
            return [Tasks(at, tuple(todos), whole=True, call=call)]
        if tool == "TaskCreate":
            return _change(at, call, given.subject or given.description, finished=False)
        if tool == "TaskUpdate" and given.status:
            task = self._id_of(str(given.task_number))
            return _change(at, task, given.subject, finished=finishes(given))
        return []

    def created(self, at: str, call: str, result: str, *, failed: bool) -> list[Event]:
        if failed:
            return _change(at, call, "", finished=True)
        named = re.match(r"Task #(\S+)", result)
        number = named[1] if named else str(len(self.made_by) + 1)
        self.made_by[number] = call
        return []

    def not_finished(self, at: str, number: str) -> list[Event]:
        """The call that was to finish this task has failed."""
        return _change(at, self._id_of(number), "", finished=False)

    def _id_of(self, number: str) -> str:
        """The id for a task's number. Sessions can share a list, so another may have made it."""
        made_elsewhere = f"#{number}" if number.isdecimal() else "#?"
        return self.made_by.get(number, made_elsewhere)


def finishes(update: ToolInput) -> bool:
    return update.status in _FINISHED


def _change(at: str, task: str, subject: str, *, finished: bool) -> list[Event]:
    return [Tasks(at, (Task(task, subject, finished),), whole=False)]
