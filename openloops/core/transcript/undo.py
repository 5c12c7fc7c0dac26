"""Taking a fold back to the end of an earlier turn, after the user has rewound the session."""

from typing import Generic, TypeVar

from msgspec import Struct

from openloops.core.transcript.events import Rewind, TurnStarted
from openloops.core.transcript.facts import drop_oldest

# A rewind can be followed this many turns back. Each costs a snapshot in every checkpoint.
REMEMBERED_TURNS = 64

State = TypeVar("State")


class UndoLog(Struct, Generic[State]):
    """A fold's state at the end of each recent turn.

    Any fold can keep one, and pass it each `TurnStarted` and `Rewind` with its present state. The
    fold must not change a state that it has handed over or got back. Undone turns are kept too,
    because a session can return to a branch that it left.
    """

    turn: int = 0  # The number of the turn in progress.
    snapshots: dict[int, State] = {}

    def start_turn(self, event: TurnStarted, state: State) -> None:
        self._leave_for(event.number, state)

    def rewind(self, event: Rewind, state: State) -> State | None:
        """The state to go on from, or None if that turn is no longer remembered."""
        earlier = state if event.to_turn == self.turn else self.snapshots.get(event.to_turn)
        self._leave_for(event.to_turn, state)
        return earlier

    def _leave_for(self, turn: int, state: State) -> None:
        self.snapshots.pop(self.turn, None)
        self.snapshots[self.turn] = state
        drop_oldest(self.snapshots, REMEMBERED_TURNS)
        self.turn = turn
