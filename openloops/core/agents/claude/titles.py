"""The titles that Claude Code itself gives to a session."""

from msgspec import Struct

from openloops.core.agents.claude import speech
from openloops.core.transcript.events import Event, Setting
from openloops.core.transcript.said import Scrub

# The summary of another session would wait for its record for ever, so only this many are kept.
MOST_WAITING = 32


class Titles(Struct):
    """Newer clients write an `ai-title`. Older ones wrote a `summary`, often into another
    session's file, so it counts only if the record that it names is in this one."""

    waiting: dict[str, str] = {}  # Summaries, by the id of the record that has not come yet.
    has_ai_title: bool = False

    def ai_title(self, at: str, title: str) -> list[Event]:
        self.has_ai_title = True
        return [Setting(at, "ai_title", title)]

    def summary(self, at: str, title: str) -> list[Event]:
        if self.has_ai_title or speech.is_banner(title):
            return []
        return [Setting(at, "ai_title", title)]

    def wait_for(self, record: str, title: str) -> None:
        if len(self.waiting) < MOST_WAITING:
            self.waiting[record] = title

    def scrub_state(self, scrub: Scrub) -> None:
        self.waiting = {record: scrub(title) for record, title in self.waiting.items()}
