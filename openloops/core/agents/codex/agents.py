"""The subagents that a thread has started and not heard back from."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from openloops.core.agents.codex.shapes import checksum, found, text_at
from openloops.core.transcript.events import Background, Event
from openloops.core.transcript.markup import inside
from openloops.core.transcript.records import part

# Codex itself allows far fewer at once.
MOST_AGENTS = 64

_json = part(Any)


class Agents(Struct):
    running: dict[int, str] = {}  # checksum of its id or path: its name

    def answered(self, at: str, tool: str, output: str) -> list[Event]:
        """Take in what `spawn_agent`, or a tool that waits for agents, returned."""
        answer = _json(output)
        if tool != "spawn_agent":
            states = found(answer, "status")
            return self.ended(at, states) if isinstance(states, dict) else []
        path = text_at(answer, "task_name")
        agent = path or text_at(answer, "agent_id")
        if not agent or len(self.running) >= MOST_AGENTS:
            return []
        self.running[_key(agent)] = path.rpartition("/")[2] or text_at(answer, "nickname")
        return [Background(at, tuple(self.running.values()))]

    def notified(self, at: str, text: str) -> list[Event]:
        notice = _json(inside(text, "subagent_notification"))
        return self.ended(at, [text_at(notice, "agent_path"), text_at(notice, "agent_id")])

    def ended(self, at: str, agents: Iterable[str]) -> list[Event]:
        gone = [self.running.pop(key) for key in {*map(_key, agents)} & self.running.keys()]
        return [Background(at, tuple(self.running.values()))] if gone else []

    def forget(self, at: str) -> list[Event]:
        """Not every end is recorded, so an agent is waited for only until the user moves on."""
        running, self.running = self.running, {}
        return [Background(at, ())] if running else []

    def scrub_state(self, clean: Callable[[str], str]) -> None:
        self.running = {key: clean(name) for key, name in self.running.items()}


def _key(agent: str) -> int:
    """An agent is named by its whole path, or by the last part alone."""
    return checksum(agent.rpartition("/")[2])
