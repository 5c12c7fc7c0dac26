"""A loop as the inbox holds it."""

from typing import NamedTuple

from openloops.core.loops.lists import LoopRow
from openloops.core.loops.loop import WEIGHTS
from openloops.core.search.tokens import folded
from openloops.tools.inbox import Inbox


class Card(NamedTuple):
    row: LoopRow
    tray: str
    words: bytes  # All that the filter looks through, without case or accents.


# Cards by key, where None means that the loop is in no tray.
Cards = dict[str, Card | None]


def key_of(row: LoopRow) -> str:
    """The loop's id with its session's in full, since a sync may lengthen a short one."""
    return f"{row['session']}.{row['id'].rpartition('.')[2]}"


def card_of(row: LoopRow, tray: str) -> Card:
    texts = (
        *(row["id"], row["session"], row["project"], row["branch"], row["title"], row["agent"]),
        *(row["kind"], row["weight"], row["text"], row["evidence"], row["reason"]),
        *(row["pull_request"], *row["notes"]),
    )
    return Card(row, tray, folded("\n".join(texts)))


def cards_of(inbox: Inbox) -> dict[str, Card]:
    """All the cards, heaviest first. Those of one weight keep the ranks that their trays give."""
    cards = [card_of(row, name) for name, tray in inbox["trays"].items() for row in tray["rows"]]
    cards.sort(key=lambda card: WEIGHTS.index(card.row["weight"]))
    return {key_of(card.row): card for card in cards}
