"""The subagents that a thread has started and not heard back from."""

from collections.abc import Iterable

from msgspec import Struct

from openloops.core.nested import dig
from openloops.core.text import checksum
from openloops.core.transcript.events import Event, Launched, Reported
from openloops.core.transcript.markup import inside
from openloops.core.transcript.records import decode_json, text_at

# Codex itself allows far fewer at once. Any beyond this many are not waited for.
MOST_AGENTS = 64


class Subagents(Struct):
    running: list[str] = []

    def answered(self, at: str, tool: str, output: str) -> list[Event]:
        """Take in what `spawn_agent`, or a tool that waits for agents, returned."""
        answer = decode_json(output)
        if tool != "spawn_agent":
            states = dig(answer, "status")
            return self.ended(at, states) if isinstance(states, dict) else []
        path = text_at(answer, "task_name")
        agent = path or text_at(answer, "agent_id")
        if not agent or len(self.running) >= MOST_AGENTS:
            return []
        if _id_of(agent) not in self.running:
            self.running.append(_id_of(agent))
        name = path.rpartition("/")[2] or text_at(answer, "nickname")
        return [Launched(at, _id_of(agent), name, is_agent=True)]

    def notified(self, at: str, text: str) -> list[Event]:
        notice = decode_json(inside(text, "subagent_notification"))
        return self.ended(at, [text_at(notice, "agent_path"), text_at(notice, "agent_id")])

    def ended(self, at: str, agents: Iterable[str]) -> list[Event]:
        named = set(map(_id_of, agents))
        gone = [agent for agent in self.running if agent in named]
        self.running = [agent for agent in self.running if agent not in named]
        return [Reported(at, agent) for agent in gone]

    def forget(self, at: str) -> list[Event]:
        running, self.running = self.running, []
        return [Reported(at, agent) for agent in running]


def _id_of(agent: str) -> str:
    """One id for a subagent, whether a record names it by its whole path or by the last part.

    It is a checksum, because the name is the model's own text and would need scrubbing.
    """
    return str(checksum(agent.rpartition("/")[2]))
