"""The one pass over a transcript: bytes become records, records become events, and each event
goes to the fold, to the detector of repeated failures and to the search for credentials."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

import msgspec

from openloops.core.repeats.detector import Detector
from openloops.core.scrub import Aliases, rewrite_homes
from openloops.core.scrub.withholding import SessionSecrets
from openloops.core.text import plain
from openloops.core.transcript.events import Aside, Damage, Event, Setting, Tasks, ToolResult

if TYPE_CHECKING:
    from openloops.core.transcript.fold import Fold

Lines = bytes | bytearray | memoryview

# Of a longer text only the two ends are searched for credentials, as only they can be stored.
LONGEST_SEARCHED = 200_000

# These fields of an event hold ids, times, places, or a part of its text. All others are searched.
_NOT_TEXT = ("at", "id", "message", "name", "call", "cwd", "paths", "lead")
# These come again and again, and are searched once, when the digest is made.
_REPEATED_SETTINGS = ("cwd", "branch", "model", "copy", "own_id", "branched_from")


class Reader(Protocol):
    """Turns one agent's records into events. It is a Struct, so that its state can be stored."""

    latest: str  # The largest timestamp of any record.

    def read(self, lines: Lines) -> list[Event]:
        """The events of some whole lines."""

    def scrub_state(self, clean: Callable[[str], str]) -> None:
        """Pass every text that is held through `clean`. It must not change what is read later."""


R = TypeVar("R", bound=Reader)
F = TypeVar("F", bound="Fold | None")


class Pass(msgspec.Struct, Generic[R, F], dict=True):
    """The state of a reading. Without a fold, it only looks for repeated failures."""

    reader: R
    fold: F
    detector: Detector

    @cached_property
    def secrets(self) -> SessionSecrets:
        """The credentials that were met. This is not a field, so that it is never stored."""
        return SessionSecrets({})

    def feed(self, lines: Lines | None, aliases: Aliases) -> None:
        """Take in some whole lines. `None` stands for a line that was too long to read."""
        events: list[Event] = [Damage("")] if lines is None else self.reader.read(lines)
        for event in events:
            _learn(event, self.secrets)
        self.detector.feed(events, aliases)
        if self.fold is not None:
            self.fold.feed(events)

    def scrub_state(self, aliases: Aliases) -> list[str]:
        """Rewrite the home paths in the text that reader and fold hold, and return that text.

        Credentials stay in it, for the checkpoint to take out in a way that it can undo.
        """
        held = []

        def rewrite(text: str) -> str:
            held.append(rewrite_homes(plain(text), aliases))
            return held[-1]

        if self.fold is not None:
            self.fold.scrub_state(rewrite)
        self.reader.scrub_state(rewrite)
        return list(dict.fromkeys(held))

    def evidence(self) -> list[str]:
        """The text that the detector holds. It is masked by pattern only, and may be shortened."""
        return list(dict.fromkeys(_strings(msgspec.to_builtins(self.detector))))


def _learn(event: Event, secrets: SessionSecrets) -> None:
    if type(event) is Aside:
        event = event.event
    if type(event) is ToolResult:
        if event.output:
            secrets.learn_from_output(_ends(event.output), event.at)
    elif type(event) is Tasks:
        for task in event.tasks:
            secrets.learn(_ends(task.subject), event.at)
    elif type(event) is not Setting or event.name not in _REPEATED_SETTINGS:
        for name in _text_fields(type(event)):
            for text in _strings(getattr(event, name)):
                secrets.learn(_ends(text), event.at)


@cache
def _text_fields(kind: type[Event]) -> list[str]:
    """Found by exclusion, so that the text of a new kind of event is searched from the start."""
    return [name for name in kind.__struct_fields__ if name not in _NOT_TEXT]


def _ends(text: str) -> str:
    half = LONGEST_SEARCHED // 2
    return text if len(text) <= LONGEST_SEARCHED else f"{text[:half]}\n\n{text[-half:]}"


def _strings(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        if data:
            yield data
    elif isinstance(data, dict | list | tuple):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _strings(item)
