"""Whether a new digest may take the place of a stored one."""

from collections.abc import Mapping

from openloops.core import front_matter
from openloops.core.names import OPEN
from openloops.core.times import moment

Fields = Mapping[str, str]


def is_poorer(new: Fields, recorded_until: str, old: Fields) -> bool:
    """Whether the transcript has lost something since the old digest was made from it."""
    if old.get("format") == new["format"] and "messages" in old and new["messages"]:
        return front_matter.number(new, "messages") < front_matter.number(old, "messages")
    # Another release counted in its own way, so only the clock can tell.
    return moment(old.get("ended", "")) > moment(recorded_until)


def has_news(new: Fields, old: Fields) -> bool:
    """Whether it shows a later loop, which keeping the old digest in place would hide."""
    return new["state"] == OPEN and moment(new["ended"]) > moment(old.get("ended", ""))


def newly_withheld(new: Fields, old: Fields) -> list[str]:
    """Each credential is reported once, though it may move from one section to another."""
    known = {item.partition(": ")[2] for item in old.get("withheld", "").split("; ")}
    return [
        item
        for item in new["withheld"].split("; ")
        if item and item.partition(": ")[2] not in known
    ]


def fullness(fields: Fields, key: str) -> tuple[float, int, bool]:
    """Orders the digests of one session. Between equals, the open one counts."""
    at = moment(fields.get("last_turn") or fields.get("ended", ""))
    return at, front_matter.number(fields, "messages"), f"/{OPEN}/" in key
