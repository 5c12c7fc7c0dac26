"""What was seen of a loop after its session: that it was dealt with, or why that is not known."""

import json
from collections.abc import Callable, Iterable
from typing import NamedTuple

from openloops.core.ids import OPEN

FORMAT = 1
# A settled loop was dealt with. A continued one was taken up by a later session.
SETTLED, CONTINUED = "settled", "continued"
# Of several pieces of evidence on one loop, the one whose state comes last here is shown.
_STRENGTH = (OPEN, CONTINUED, SETTLED)
# The rule of all evidence from later sessions. It follows from the digests, and changes with them.
LATER_SESSION = "later-session"

GITHUB_RULE = "github"  # The rule of all that `ol check` says about a loop.


class Evidence(NamedTuple):
    session: str
    loop: str  # The loop's number.
    said_at: str  # The loop's `at`. If its session says it again, this evidence no longer counts.
    state: str  # `open` where the sentence only says what was seen, or could not be checked.
    sentence: str
    rule: str
    seen_at: str = ""  # The adapter that stores it fills this in.


def as_line(evidence: Evidence) -> str:
    return json.dumps({"format": FORMAT, **evidence._asdict()}, ensure_ascii=False) + "\n"


def from_line(line: str) -> Evidence | None:
    """The evidence on a line, or None if the line is damaged or from a later release."""
    try:
        fields = json.loads(line)
        evidence = Evidence(*(str(fields[name]) for name in Evidence._fields))
        return evidence if fields["format"] == FORMAT and evidence.state in _STRENGTH else None
    except (ValueError, KeyError, TypeError, RecursionError):
        return None


def with_text_changed(evidence: Evidence, change: Callable[[str], str]) -> Evidence:
    return evidence._replace(sentence=change(evidence.sentence))


def strongest(seen: Iterable[Evidence]) -> Evidence | None:
    return max(seen, key=lambda one: (_STRENGTH.index(one.state), one.seen_at), default=None)
