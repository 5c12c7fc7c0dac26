"""What the user is told of a withheld credential, in a digest's header and by a sync.

The header's `withheld` field is a list of entries such as `last word: password at offset 12 of the
text of 2026-08-20T10:00:00.000Z`. The part after the section's name is the notice. It says where
the session first showed the value, so it stays the same when the value moves to another section.
"""

from collections.abc import Iterable, Mapping

from openloops.core.errors import Problem
from openloops.core.times import moment

CREDENTIAL_WITHHELD = "a credential was withheld from its digest"
WITHHELD_FROM_CONVERSATION = "a credential was withheld from its kept conversation"
CURE = "the transcript still holds it, so rotate it if it is real, then run `ol dismiss`"
DIGEST_SET_ASIDE = "its earlier digest was set aside"

_DATED = " of the text of "
# Release 1.0.0 replaced a whole section by a notice that begins like this.
_WHOLE_SECTION = "[withheld: matched the "


def leaves_counts_exact(trouble: Problem) -> bool:
    """Whether a sync's problem is only news: the session's digest is there, and up to date."""
    return trouble["what"] in (CREDENTIAL_WITHHELD, WITHHELD_FROM_CONVERSATION, DIGEST_SET_ASIDE)


def entry(section: str, pattern_name: str, offset: int, at: str) -> str:
    words = f"{section}: {pattern_name} at offset {offset}"
    return f"{words}{_DATED}{at}" if at else words


def joined(entries: Iterable[str]) -> str:
    return "; ".join(entries)


def entries_by_notice(fields: Mapping[str, str]) -> dict[str, str]:
    entries = filter(None, fields.get("withheld", "").split("; "))
    return {one.partition(": ")[2]: one for one in entries}


def newly_withheld(new: Mapping[str, str], old: Mapping[str, str], old_text: str) -> dict[str, str]:
    """The entries of a new digest, by notice, that the digest before it did not tell of."""
    told = entries_by_notice(old)
    found = {notice: one for notice, one in entries_by_notice(new).items() if notice not in told}
    if not told or _WHOLE_SECTION not in old_text or "scrubbed" in old:
        return found
    # Release 1.0.0 worded its notices otherwise, so only a later credential is news.
    ended = moment(old.get("last_turn") or old.get("ended", ""))
    return {
        notice: one for notice, one in found.items() if moment(one.partition(_DATED)[2]) > ended
    }
