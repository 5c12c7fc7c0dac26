"""Which sessions are running now. A transcript alone cannot tell that from one that was killed."""

from typing import NamedTuple

from openloops.adapters.agents import AGENTS, agent
from openloops.adapters.transcripts.find import roots_to_read
from openloops.adapters.transcripts.profiles import known_roots


class Running(NamedTuple):
    at_work: set[str]
    # These have a live process too, but it waits for the user or does not say what it is doing.
    attended: set[str]

    def covers(self, session: str, kind: str) -> bool:
        """Whether this kind of loop in a session's digest only means that it is still at work.

        A question or a handoff never does: it waits for the user even while subagents work on.
        """
        if session in self.at_work:
            return kind not in ("question", "handoff")
        return session in self.attended and kind == "cut-off"


def running_sessions() -> Running:
    """Ask every agent. A session that cannot be shown to be running counts as not running."""
    running = Running(set(), set())
    known = known_roots()
    for name in AGENTS:
        for root in roots_to_read(name, known):
            for session, at_work in agent(name).running(root):
                if at_work:
                    running.at_work.add(session)
                else:
                    running.attended.add(session)
    return running
