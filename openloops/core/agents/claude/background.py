"""What a Claude Code session has set going in the background, and what it has heard back."""

import re

from msgspec import Struct

from openloops.core.agents.claude.shapes import ToolNote
from openloops.core.transcript.events import Event, Launched, Reported

# No client runs this many agents at once, so a larger count in a record is damage.
MOST_AGENTS = 512


class Background(Struct):
    agents: list[str] = []  # The ids of the agents that have not reported, oldest first.
    client_counts: bool = False  # This client says how many are running at the end of a turn.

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

    def checked(self, at: str, task: str, result: str) -> list[Event]:
        """Take in the result of a call that asked after a task, or stopped it."""
        is_running = re.search(r"<status>(running|pending)", result[:500])
        return [] if is_running else self.ended(at, task)

    def ended(self, at: str, task: str) -> list[Event]:
        if task not in self.agents:
            return []
        self.agents.remove(task)
        return [Reported(at, task)]

    def counted(self, at: str, agents: int | None, workflows: int | None) -> list[Event]:
        """The client's own count overrules ours. It leaves the fields out when none is running."""
        if agents is not None or workflows is not None:
            self.client_counts = True
        if not self.client_counts:
            return []
        count = max(0, min((agents or 0) + (workflows or 0), MOST_AGENTS))
        events = [self._launch(at, f"{at}/{n}", "") for n in range(count - len(self.agents))]
        while len(self.agents) > count:
            events += self.ended(at, self.agents[0])
        return events
