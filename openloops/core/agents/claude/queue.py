"""The client's queue of prompts that were typed while the agent was busy."""

from typing import NamedTuple

from msgspec import Struct

from openloops.core.agents.claude import speech
from openloops.core.agents.claude.background import task_ended_by
from openloops.core.agents.wrappers import persons_words
from openloops.core.text import checksum
from openloops.core.transcript.events import Event, Queue, Reported
from openloops.core.transcript.markup import is_json
from openloops.core.transcript.said import Scrub

# Nobody types this many prompts ahead. It bounds what piles up if removals go unrecorded.
MOST_QUEUED = 64


class Entry(NamedTuple):
    checksum: int  # The checksum of the whole text that was queued.
    words: str  # What a person typed for the agent, or "" for anything else.
    # It has the form of a prompt, but a machine wrote it. Such an entry is often never taken out.
    is_machine_text: bool = False
    task: str = ""  # For a notice, the id of the background task whose end it announces.


class PromptQueue(Struct):
    entries: list[Entry] = []
    taken: bool = False  # An entry has been taken out since the last prompt.

    def operate(
        self, at: str, operation: str | None, text: str, *, from_timer: bool
    ) -> list[Event]:
        """Take in a `queue-operation` record."""
        if operation == "enqueue":
            self.entries.append(_entry(text, from_timer=from_timer))
            del self.entries[:-MOST_QUEUED]
        elif operation == "popAll":
            self.entries.clear()
        else:
            self.taken = True
            entry = self._take(checksum(text))
            if entry and entry.task:
                # Some clients keep no other record of a notice that came in the middle of a turn.
                return [self._event(at), Reported(at, entry.task)]
        return [self._event(at)]

    def _take(self, wanted: int) -> Entry | None:
        """Remove the entry with this checksum. Most records give none, and then the oldest goes."""
        named = [entry for entry in self.entries if entry.checksum == wanted]
        due = [entry for entry in self.entries if not entry.is_machine_text]
        candidates = named or due or self.entries
        if not candidates:
            return None
        taken = candidates[0]
        self.entries.remove(taken)
        return taken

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
        prompts = tuple(entry.words for entry in self.entries if entry.words)
        return Queue(at, prompts, any(entry.is_machine_text for entry in self.entries))

    def scrub_state(self, scrub: Scrub) -> None:
        self.entries = [entry._replace(words=scrub(entry.words)) for entry in self.entries]


def _entry(text: str, *, from_timer: bool) -> Entry:
    if text.startswith(speech.FROM_A_MACHINE):
        return Entry(checksum(text), "", task=task_ended_by(text))
    typed = speech.typed_words(text)
    is_shell_command = typed.startswith("!")
    is_bare_command = typed.startswith("/") and " " not in typed
    if not typed or is_shell_command or is_bare_command:
        return Entry(checksum(text), "")
    words = persons_words(typed)
    # Clients pass their own notes through the queue as JSON, in shapes that keep changing.
    if from_timer or not words or is_json(typed) or speech.is_housekeeping_command(words):
        return Entry(checksum(text), "", is_machine_text=True)
    return Entry(checksum(text), words)
