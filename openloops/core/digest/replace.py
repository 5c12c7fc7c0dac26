"""Whether a new digest may take the place of a stored one."""

from collections.abc import Mapping

from openloops.core.digest import header
from openloops.core.ids import OPEN
from openloops.core.times import moment

Fields = Mapping[str, str]


def is_poorer(new: Fields, recorded_until: str, old: Fields) -> bool:
    """Whether the transcript has lost something since the old digest was made from it."""
    if not _comparable(new, old):  # another release counted in its own way
        return moment(old.get("ended", "")) > moment(recorded_until)
    if old.get("rule") == "queued-prompt" and moment(old.get("last_turn", "")) > moment(
        recorded_until
    ):
        return True
    return _size(new) < _size(old)


def is_another_story(new: Fields, old: Fields) -> bool:
    """Whether the transcript no longer begins where it did."""
    return _comparable(new, old) and moment(new["started"]) > moment(old.get("started", "")) > 0


def _comparable(new: Fields, old: Fields) -> bool:
    return old.get("format") == new["format"] and "messages" in old and bool(new["messages"])


def _size(fields: Fields) -> tuple[int, int]:
    return header.number(fields, "messages"), header.number(fields, "facts")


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
    return at, header.number(fields, "messages"), f"/{OPEN}/" in key
