"""The client's queue of prompts that were typed while the agent was busy."""

from typing import NamedTuple

from msgspec import Struct

from openloops.core.agents.claude import speech
from openloops.core.text import checksum
from openloops.core.transcript.events import Event, Queue
from openloops.core.transcript.said import Scrub

# Nobody types this many prompts ahead. It bounds what piles up if removals go unrecorded.
MOST_QUEUED = 64


class Entry(NamedTuple):
    checksum: int  # Of the whole text that was queued.
    words: str  # What a person typed for the agent, or "" for anything else.


class PromptQueue(Struct):
    entries: list[Entry] = []
    taken: bool = False  # An entry has been taken out since the last prompt.

    def operate(self, at: str, operation: str | None, text: str) -> list[Event]:
        """Take in a `queue-operation` record."""
        if operation == "enqueue":
            self.entries.append(Entry(checksum(text), _words_for_the_agent(text)))
            del self.entries[:-MOST_QUEUED]
        elif operation == "popAll":
            self.entries.clear()
        else:
            self.taken = True
            self._take(checksum(text))
        return [self._event(at)]

    def _take(self, wanted: int) -> None:
        """Most records do not say which entry was taken. It is then the oldest."""
        if self.entries:
            matches = (entry for entry in self.entries if entry.checksum == wanted)
            self.entries.remove(next(matches, self.entries[0]))

    def delivered(self, at: str, text: str) -> list[Event]:
        """A prompt reached the agent. If it was not from the queue, the queue was abandoned."""
        from_queue, self.taken = self.taken, False
        if not self.entries:
            return []
        if from_queue:
            delivered = checksum(text)
            self.entries = [entry for entry in self.entries if entry.checksum != delivered]
        else:
            self.entries.clear()
        return [self._event(at)]

    def _event(self, at: str) -> Queue:
        return Queue(at, tuple(entry.words for entry in self.entries if entry.words))

    def scrub_state(self, scrub: Scrub) -> None:
        self.entries = [entry._replace(words=scrub(entry.words)) for entry in self.entries]


def _words_for_the_agent(text: str) -> str:
    words = speech.typed_words(text)
    is_shell_command = words.startswith("!")
    is_bare_command = words.startswith("/") and " " not in words
    return "" if is_shell_command or is_bare_command else words
