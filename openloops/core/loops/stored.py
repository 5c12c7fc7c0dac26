"""Loops as a digest's header holds them, and the one loop that an older digest stands for."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from openloops.core.digest.rows import DAMAGED, Row, public
from openloops.core.loops.loop import MUST, WEIGHTS, Loop

FIELD = "loops"
# The number of the loop that stands for a whole session, whose digest lists none.
WHOLE_SESSION = "1"

_STORED = ("number", "kind", "weight", "text", "at", "rule", "topic", "sure", "branch", "first_at")

# Given the `rule` and the sentence of an older digest, returns its loop's weight and topic.
Weigh = Callable[[Row], tuple[str, str]]


def as_field(loops: Iterable[Loop]) -> str:
    """A JSON list, in which a value that is the default is left out. It is "" for no loops."""
    items = []
    for loop in loops:
        values = {name: getattr(loop, name) for name in _STORED}
        defaults = Loop._field_defaults
        items.append({name: one for name, one in values.items() if one != defaults.get(name)})
    return json.dumps(items, ensure_ascii=False, separators=(",", ":")) if items else ""


def loops_of_row(row: Row, weigh: Weigh) -> list[Loop]:
    """What an open digest left open, heaviest first.

    A digest from before loops were stored gives one loop, and so does one whose list is damaged.
    """
    if loops := from_field(row.get(FIELD, "")):
        return loops
    row = public(row)
    weight, topic = (MUST, "") if row["rule"] == DAMAGED else weigh(row)
    return [whole_session_loop(row)._replace(weight=weight, topic=topic)]


def whole_session_loop(row: Row) -> Loop:
    return Loop(
        kind=row["kind"] or "unfinished",
        weight=MUST,
        text=row["left_open"] or row["title"],
        at=row["last_turn"] or row["ended"],
        rule=row["rule"] or "older-digest",
        sure=row["confidence"] == "high",
        number=WHOLE_SESSION,
    )


def from_field(field: str) -> list[Loop]:
    try:
        return [_from_item(item) for item in json.loads(field)] if field else []
    except (ValueError, TypeError, AttributeError, RecursionError):
        return []


def _from_item(item: dict[str, Any]) -> Loop:
    """A later release may store more about a loop, or know another weight."""
    texts: dict[str, Any] = {name: str(item[name]) for name in _STORED if name in item}
    texts["sure"] = item.get("sure") is not False
    if texts.get("weight") not in WEIGHTS:
        texts["weight"] = MUST
    return Loop(**texts)
