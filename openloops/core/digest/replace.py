"""What may replace a digest. Every rule that chooses between two digests of a session is here."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import TYPE_CHECKING

from openloops.core.digest import header
from openloops.core.ids import OPEN, split_key
from openloops.core.times import moment

if TYPE_CHECKING:
    from openloops.core.digest.render import Digest

Fields = Mapping[str, str]


class Replacement(Enum):
    """What to do with a stored digest when a new one has been made."""

    REPLACE = "the new one holds all that the old one was made from"
    KEEP_OLD = "the transcript has lost something, and has nothing new"
    LOST_START = "the transcript has lost its earlier part and then gone on, so both are kept"
    ANOTHER_START = "the transcript is as long as it was but begins elsewhere, so both are kept"


def replacement(new: "Digest", old: Fields) -> Replacement:
    """`old` is the header of the stored digest, and is empty if there is none."""
    if _is_poorer(new, old):
        has_gone_on = _last_activity(new.fields) > _last_activity(old)
        return Replacement.LOST_START if has_gone_on else Replacement.KEEP_OLD
    # openloops 0.1 dated a session's start by any record, so only its end can be relied on.
    old_start = old.get("started" if _counted_alike(new.fields, old) else "ended", "")
    if moment(new.fields["started"]) > moment(old_start) > 0:
        return Replacement.ANOTHER_START
    return Replacement.REPLACE


def _is_poorer(new: "Digest", old: Fields) -> bool:
    """Whether the transcript has lost something since the old digest was made from it."""
    recorded_until = moment(new.recorded_until)
    if not _counted_alike(new.fields, old):
        return moment(old.get("ended", "")) > recorded_until
    # A queued prompt is counted neither as a message nor as a fact, so its time has to tell.
    if old.get("rule") == "queued-prompt" and moment(old.get("last_turn", "")) > recorded_until:
        return True
    return _size(new.fields) < _size(old)


def _counted_alike(new: Fields, old: Fields) -> bool:
    """Whether both count their messages, and in the same way. Another format has its own."""
    return old.get("format") == new["format"] and "messages" in old and bool(new["messages"])


def _size(fields: Fields) -> tuple[int, int]:
    return header.number(fields, "messages"), header.number(fields, "facts")


def _last_activity(fields: Fields) -> float:
    return moment(fields.get("last_turn") or fields.get("ended", ""))


def fullness(fields: Fields, key: str) -> tuple[float, int, bool]:
    """A sort key for the stored digests of one session. Between equals, the open one wins."""
    return _last_activity(fields), header.number(fields, "messages"), split_key(key).state == OPEN


def best_of_copies(digests: Sequence["Digest"]) -> "Digest":
    """Choose among the digests of several transcripts with one id.

    The fullest wins, unless an open one is as full or is the latest: a loop must not be buried.
    """
    latest_first = sorted(digests, key=lambda one: (one.fields["ended"], one.text), reverse=True)
    most = max(header.number(one.fields, "messages") for one in digests)
    fullest = [one for one in latest_first if header.number(one.fields, "messages") == most]
    for digest in (latest_first[0], *fullest):
        if digest.fields["state"] == OPEN:
            return digest
    return fullest[0]
