"""The agent's own list of things to do."""

from msgspec import Struct
from msgspec.structs import replace

from openloops.core.transcript.events import Task, Tasks
from openloops.core.transcript.said import Scrub

# This is far above what a digest shows. It only bounds the memory of a runaway session.
MOST_TASKS = 500


class TaskList(Struct, frozen=True, omit_defaults=True):
    """Agents write a whole list of todos at once, or change tasks one by one. Some do both."""

    todos: tuple[str, ...] = ()  # Only the unfinished ones.
    # If the call that wrote the todos fails, the list that it replaced holds again.
    todo_call: str = ""
    replaced_todos: tuple[str, ...] = ()
    tasks: tuple[Task, ...] = ()

    def after(self, change: Tasks) -> "TaskList":
        if change.whole:
            todos = [task.subject for task in change.tasks if not task.finished]
            return TaskList(tuple(todos[:MOST_TASKS]), change.call, self.todos, self.tasks)
        by_id = {task.id: task for task in self.tasks}
        for task in change.tasks:
            known_subject = by_id[task.id].subject if task.id in by_id else f"task {task.id}"
            by_id[task.id] = task._replace(subject=task.subject or known_subject)
        tasks = list(by_id.values())
        if len(tasks) > MOST_TASKS:
            finished = (task for task in tasks if task.finished)
            tasks.remove(next(finished, tasks[0]))
        return replace(self, tasks=tuple(tasks))

    def after_failure_of(self, call: str) -> "TaskList":
        if call and call == self.todo_call:
            return replace(self, todos=self.replaced_todos)
        return self

    def unfinished(self) -> tuple[str, ...]:
        return self.todos + tuple(task.subject for task in self.tasks if not task.finished)

    def scrubbed(self, scrub: Scrub) -> "TaskList":
        return replace(
            self,
            todos=tuple(map(scrub, self.todos)),
            replaced_todos=tuple(map(scrub, self.replaced_todos)),
            tasks=tuple(task._replace(subject=scrub(task.subject)) for task in self.tasks),
        )
