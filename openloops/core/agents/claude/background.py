"""What a Claude Code session has set going in the background, and what it has heard back."""

import re

from msgspec import Struct

from openloops.core.agents.claude.shapes import ToolNote
from openloops.core.text import checksum
from openloops.core.transcript.events import Event, Launched, Reported
from openloops.core.transcript.markup import inside

# No client runs this many things at once, so a larger count in a record is damage.
MOST_RUNNING = 512

# A session has at most one wake-up pending, and each new one replaces it.
_WAKE_UP = "wake-up"
# The first line of the result of a call that has left something running.
_LEFT_RUNNING = re.compile(
    r"(?:Command (?:running in background|did not complete|was manually backgrounded)"
    r"|Workflow launched in background).{0,200}?\bID: (\w+)|Monitor started \(task (\w+)"
)


class Background(Struct):
    agents: list[str] = []  # The ids of the agents that have not reported, oldest first.
    client_counts: bool = False  # This client says how many are running at the end of a turn.
    servers: list[str] = []  # The ids of the servers and watchers, which nobody waits for.
    reminders: list[str] = []  # The ids of the scheduled tasks that are to fire once.
    timer_prompts: list[int] = []  # The checksums of what the timers will send.

    # Agents

    def spawned(
        self, at: str, call: str, description: str, result: str, note: ToolNote
    ) -> list[Event]:
        """Take in the result of a call that started an agent, in the background or not."""
        if note.status != "async_launched" and not result.startswith("Async agent launched"):
            return []
        named = re.search(r"agentId: (\w+)", result)
        return [self._launch(at, named[1] if named else str(note.agent_id or call), description)]

    def _launch(self, at: str, agent: str, description: str) -> Event:
        if agent not in self.agents:
            self.agents.append(agent)
        return Launched(at, agent, description, is_agent=True)

    def counted(self, at: str, agents: int | None, workflows: int | None) -> list[Event]:
        """Correct our list by the client's own count, which it leaves out when it is zero."""
        if agents is not None or workflows is not None:
            self.client_counts = True
        if not self.client_counts:
            return []
        count = max(0, min((agents or 0) + (workflows or 0), MOST_RUNNING))
        events = [self._launch(at, f"{at}/{n}", "") for n in range(count - len(self.agents))]
        while len(self.agents) > count:
            events += self._ended(at, self.agents[0])
        return events

    # Commands, monitors and workflows

    def started(
        self, at: str, description: str, result: str, note: ToolNote, *, endless: bool
    ) -> list[Event]:
        """Take in the result of a call that has left something running."""
        task = task_left_running(result, note)
        if endless or note.persistent is True:
            self.servers = [*self.servers, task][-MOST_RUNNING:]
            return []
        summary = result[:1000].partition("\nSummary: ")[2].partition("\n")[0]
        return [Launched(at, task, description or summary)]

    def checked(self, at: str, task: str, result: str) -> list[Event]:
        """Take in the result of a call that asked after a task, or stopped it."""
        is_running = re.search(r"<status>(running|pending)", result[:500])
        return [] if is_running else self._ended(at, task)

    def notified(self, at: str, notice: str) -> list[Event]:
        """Take in a notice that has reached the agent."""
        task = task_ended_by(notice)
        return self._ended(at, task) if task else []

    def notice_queued(self, at: str, notice: str) -> list[Event]:
        """A command that succeeded is done, even if the session ends before the agent is told."""
        task = task_ended_by(notice)
        if task and task not in self.agents and inside(notice, "status") == "completed":
            return [Reported(at, task)]
        return []

    def _ended(self, at: str, task: str) -> list[Event]:
        if task in self.agents:
            self.agents.remove(task)
        return [Reported(at, task)]

    # Timers

    def expect_prompt(self, prompt: str) -> None:
        if checksum(prompt.strip()) not in self.timer_prompts:
            self.timer_prompts = [*self.timer_prompts, checksum(prompt.strip())][-MOST_RUNNING:]

    def is_timers_prompt(self, text: str) -> bool:
        return bool(self.timer_prompts) and checksum(text) in self.timer_prompts

    def wake_up_set(self, at: str, reason: str, *, cancelled: bool) -> list[Event]:
        return [Reported(at, _WAKE_UP) if cancelled else Launched(at, _WAKE_UP, reason)]

    def reminder_set(self, at: str, prompt: str, result: str) -> list[Event]:
        """Take in a scheduled task. Only one that fires once is waited for."""
        once = re.match(r"Scheduled one-shot task (\w+)", result)
        if not once:
            return []
        self.reminders = [*self.reminders, once[1]][-MOST_RUNNING:]
        return [Launched(at, once[1], prompt)]

    def timer_fired(self, at: str, task: object) -> list[Event]:
        """Take in a timer's firing. If the record does not say which, it is the oldest."""
        if task is None and self.reminders:
            task = self.reminders[0]
        if isinstance(task, str) and task in self.reminders:
            self.reminders.remove(task)
            return [Reported(at, task)]
        return [Reported(at, _WAKE_UP)]


def task_left_running(result: str, note: ToolNote) -> str:
    """The id of the command, monitor or workflow that a call has left running, or ""."""
    if named := _LEFT_RUNNING.match(result):
        return named[1] or named[2]
    return str(note.background_task_id or "")


def task_ended_by(notice: str) -> str:
    """The id of the task whose end a notice announces, or "" for a monitor's progress."""
    is_progress = "<event>" in notice and not inside(notice, "status")
    if is_progress and "[Monitor " not in notice:  # As in "[Monitor timed out]".
        return ""
    return inside(notice, "task-id") or inside(notice, "shell-id") or inside(notice, "agent-id")
