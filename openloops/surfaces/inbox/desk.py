"""What the inbox shows: the loops of one tray, the cursor, the selection and the filter.

A card is what was last read or saved, with the changes that are still being saved laid over it.
So a key shows at once, and a change that cannot be saved only has to be lifted off again.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import chain
from operator import attrgetter
from time import monotonic

from openloops.core.ids import OPEN
from openloops.core.loops.evidence import CONTINUED, SETTLED
from openloops.core.loops.lists import LoopRow
from openloops.core.loops.marks import DONE, SNOOZED
from openloops.core.search.tokens import folded
from openloops.surfaces.inbox.cards import Card, card_of, cards_of, key_of
from openloops.surfaces.inbox.changes import Change
from openloops.tools.inbox import TRAYS, Inbox


class Desk:
    def __init__(self, inbox: Inbox) -> None:
        self.tray = OPEN
        self.filter = ""
        self.cursor = 0
        self.keys: list[str] = []  # Those of the cards that are listed, in their order.
        self.counts: Counter[str] = Counter()  # By tray, of the cards that pass the filter.
        self.selected: set[str] = set()
        self.cards: dict[str, Card] = {}
        self.undoable: list[Change] = []
        self._stored: dict[str, Card] = {}
        self._pending: list[Change] = []
        self._saved_at: dict[str, float] = {}  # By key.
        self._keys_of_added: dict[str, str] = {}  # The made-up key of each added loop, by its id.
        self._sessions_found: Collection[str] = ()  # Those whose conversation passes the filter.
        self._left_at: dict[str, str] = {}  # The key under the cursor, by tray.
        self.load(inbox, cards_of(inbox), monotonic())

    @property
    def key(self) -> str | None:
        """The key under the cursor."""
        return self.keys[self.cursor] if self.keys else None

    @property
    def card(self) -> Card | None:
        return self.cards[self.keys[self.cursor]] if self.keys else None

    def chosen(self) -> dict[str, Card]:
        """What a key acts on: the selected cards, or else the one under the cursor."""
        if self.selected:
            return {key: self.cards[key] for key in self.keys if key in self.selected}
        return {key: self.cards[key] for key in self.keys[self.cursor : self.cursor + 1]}

    def move_to(self, place: int) -> None:
        self.cursor = max(0, min(place, len(self.keys) - 1))

    def select(self, keys: Collection[str]) -> None:
        """Select some cards, or unselect them if they all are selected."""
        if self.selected.issuperset(keys):
            self.selected.difference_update(keys)
        else:
            self.selected.update(keys)

    def open_tray(self, tray: str) -> None:
        self._left_at[self.tray] = self.key or ""
        self.tray, self.keys = tray, []
        self._list(self._left_at.get(tray))

    def narrow(self, text: str) -> None:
        if text != self.filter:
            self.filter, self._sessions_found = text, ()
            # The loop under the cursor stays there when the filter is cleared.
            self.keys = [] if text else self.keys
            self._list()

    def widen(self, text: str, sessions: Collection[str]) -> None:
        """Also list the sessions that a search has found, if `text` is still the filter."""
        if text == self.filter and sessions:
            self._sessions_found = sessions
            self._list()

    def load(self, inbox: Inbox, cards: dict[str, Card], begun_at: float) -> None:
        """Take a new reading. What has been saved since it began is newer, and stays."""
        if self._keys_of_added:
            cards = {self._keys_of_added.get(key, key): card for key, card in cards.items()}
        for key in (key for key, at in self._saved_at.items() if at >= begun_at):
            if key in self._stored:
                cards[key] = self._stored[key]
            else:
                cards.pop(key, None)
        self.inbox, self._stored, self.cards = inbox, cards, dict(cards)
        self._lay_over(key for change in self._pending for key in change.expected)
        self._list()

    def begin(self, change: Change) -> None:
        self._pending.append(change)
        if not change.undoes:
            self.undoable.append(change)
        self.selected.difference_update(change.expected)
        self._lay_over(change.expected)
        # The cursor goes to what was added or brought back, wherever that is.
        key, card = next(iter(change.expected.items()), ("", None))
        if card and (change.undoes or change.is_addition):
            self.tray = card.tray
            self._list(key)
            if self.key != key:
                self.filter = ""
                self._list(key)
        else:
            self._list()

    def confirm(self, change: Change, rows: Iterable[LoopRow]) -> None:
        """`rows` are the loops as the operation has left them."""
        now = {key_of(row): row for row in rows}
        if change.is_addition:
            self._keys_of_added.update(zip(now, change.expected, strict=False))
        now = {self._keys_of_added.get(key, key): row for key, row in now.items()}
        for key, card in change.expected.items():
            self._saved_at[key] = monotonic()
            if card is None:
                self._stored.pop(key, None)
            else:
                self._stored[key] = _as_saved(card, now.get(key))
        self._end(change)

    def take_back(self, change: Change) -> None:
        """The change could not be saved."""
        if change in self.undoable:
            self.undoable.remove(change)
        if change.undoes:
            self.undoable.append(change.undoes)
        self._end(change)

    def _end(self, change: Change) -> None:
        self._pending.remove(change)
        self._lay_over(change.expected)
        self._list()

    def _lay_over(self, keys: Iterable[str]) -> None:
        """Work out some cards again, from what is stored and what is being saved."""
        cards = {key: self._stored.get(key) for key in keys}
        for change in self._pending:
            cards.update({key: change.expected[key] for key in change.expected.keys() & cards})
        new = {key: card for key, card in cards.items() if card and key not in self.cards}
        if new:
            self.cards = {**new, **self.cards}
        for key, card in cards.items():
            if card:
                self.cards[key] = card
            elif key in self.cards:
                # It keeps its place, in case it comes back.
                self.cards[key] = self.cards[key]._replace(tray="")

    def _list(self, wanted: str | None = None) -> None:
        """List the tray again. The cursor keeps to its loop, or else goes to the next one."""
        passing = self.cards
        for word in folded(self.filter).split():
            passing = {
                key: card
                for key, card in passing.items()
                if word in card.words or card.row["session"] in self._sessions_found
            }
        self.counts = Counter(map(attrgetter("tray"), passing.values()))
        if not self.filter:
            self.counts.update({name: self.inbox["trays"][name]["more"] for name in TRAYS})

        following = chain([wanted], self.keys[self.cursor :], reversed(self.keys[: self.cursor]))
        self.keys = self._in_order([key for key, card in passing.items() if card.tray == self.tray])
        listed = set(self.keys)
        # No key may act on a loop that the user cannot see.
        self.selected &= listed
        self.cursor = next((self.keys.index(key) for key in following if key in listed), 0)

    def _in_order(self, keys: list[str]) -> list[str]:
        """Open loops keep their ranks. Others come by when they closed, or will come back."""
        cards = self.cards
        if self.tray == SNOOZED:
            return sorted(keys, key=lambda key: cards[key].row["snoozed_until"])
        if self.tray == DONE:
            return sorted(keys, key=lambda key: cards[key].row["marked_at"], reverse=True)
        if self.tray == SETTLED:
            return sorted(keys, key=lambda key: cards[key].row["seen_at"], reverse=True)
        return keys


def _as_saved(expected: Card, row: LoopRow | None) -> Card:
    if row is None:
        return expected
    if row["state"] == expected.row["state"]:
        return card_of(row, expected.tray)
    return card_of(row, SETTLED if row["state"] == CONTINUED else row["state"])
