"""The one pass over a transcript: bytes, records, events, and the folds that take them."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from msgspec import Struct

from openloops.core.repeats.detector import Detector
from openloops.core.scrub import Aliases
from openloops.core.scrub.withholding import clean, withheld
from openloops.core.transcript.events import Damage, Event

if TYPE_CHECKING:
    from openloops.core.transcript.fold import Fold

Lines = bytes | bytearray | memoryview


class Reader(Protocol):
    """An agent's records-to-events module. It is a Struct, so that its state can be stored."""

    latest: str  # the largest timestamp of any record

    def read(self, lines: Lines) -> list[Event]:
        """The events of some whole lines."""

    def scrub_state(self, clean: Callable[[str], str]) -> None:
        """Scrub any text that is held. What is read later must not depend on whether it was."""


R = TypeVar("R", bound=Reader)
F = TypeVar("F", bound="Fold | None")


class Pass(Struct, Generic[R, F]):
    """How far the reading has come. Without a fold, it only looks for repeated failures."""

    reader: R
    fold: F
    detector: Detector

    def feed(self, lines: Lines | None, aliases: Aliases) -> None:
        """`None` stands for a line that was too long to read."""
        events: list[Event] = [Damage("")] if lines is None else self.reader.read(lines)
        self.detector.feed(events, aliases)
        if self.fold is not None:
            self.fold.feed(events)

    def scrub_state(self, aliases: Aliases) -> bool:
        """Scrub what is held, so that it can be stored; False if that would change the verdict."""
        scrubbed = partial(clean, aliases=aliases)
        if self.fold is not None:
            if any(withheld(scrubbed(words)) for words in self.fold.closing_words()):
                return False
            self.fold.scrub_state(scrubbed)
        self.reader.scrub_state(scrubbed)
        return True
