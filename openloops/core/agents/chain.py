"""How a transcript's records hang together: which repeat an earlier one, and which turn each is in.

A record names its parent. Parallel tool results can branch that chain, so a branch alone means
nothing. A rewind shows as a prompt whose parent lies in an earlier turn than the latest.
"""

from msgspec import Struct

from openloops.core.transcript.events import Event, Rewind, TurnStarted

# A record is remembered while it is among the latest this many, and at most twice this many.
REMEMBERED_RECORDS = 4096


class Chain(Struct):
    """The latest records, each with its turn.

    When `recent` is full it replaces `older`, which is cheaper than dropping records one by one.
    """

    recent: dict[str, tuple[str, int]] = {}  # Each record's timestamp and turn, by its id.
    older: dict[str, tuple[str, int]] = {}
    turn: int = 0  # The number of the turn in progress.
    turns_started: int = 0
    linked: bool = False  # This file's records do name their parents. Converted ones may not.

    def __contains__(self, uuid: str) -> bool:
        return uuid in self.recent or uuid in self.older

    def is_repeat(self, uuid: str, at: str) -> bool:
        """Whether this record was read before. If it was not, it is remembered."""
        known = self.recent.get(uuid) or self.older.get(uuid)
        if known and known[0] == at:
            return bool(at)
        if len(self.recent) >= REMEMBERED_RECORDS:
            self.older, self.recent = self.recent, {}
        self.recent[uuid] = (at, self.turn)
        return False

    def follow(self, at: str, uuid: str | None, parent: object) -> None:
        """Put a housekeeping record in its parent's turn, since a prompt may hang from it."""
        if uuid:
            self.recent[uuid] = (at, self._turn_of(parent))

    def start_turn(self, at: str, uuid: str | None, parent: object) -> list[Event]:
        """Begin a turn, after undoing any that the prompt leaves behind."""
        events = self.rewind_to(at, parent)
        self.turns_started += 1
        self.turn = self.turns_started
        if uuid:
            self.recent[uuid] = (at, self.turn)
        return [*events, TurnStarted(at, self.turn)]

    def rewind_to(self, at: str, uuid: object) -> list[Event]:
        """Go back to the turn that a record is in. `None` is the place before the first record."""
        turn = 0 if uuid is None and self.linked else self._turn_of(uuid)
        if turn == self.turn:
            return []
        self.turn = turn
        return [Rewind(at, turn)]

    def _turn_of(self, uuid: object) -> int:
        """The number of a record's turn. An unknown record is in the turn in progress."""
        if not isinstance(uuid, str):
            return self.turn
        known = self.recent.get(uuid) or self.older.get(uuid)
        return known[1] if known else self.turn
