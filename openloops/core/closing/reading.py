"""From a reply to a verdict."""

import re
from typing import NamedTuple


class Reading(NamedTuple):
    """What a reply said about the state of its work."""

    state: str
    confidence: str
    kind: str
    rule: str
    reason: str
    cues: tuple[str, ...]
    sentence: str


def read_closing(text: str) -> Reading:
    """Read the last reply of a session."""
    sentences = re.split(r"(?<=[.!?]) ", " ".join(text.split()))
    for sentence in reversed(sentences):
        if sentence.endswith("?"):
            reason = "the reply put a question to the user"
            return Reading("open", "high", "question", "question", reason, ("?",), sentence)
    done = re.search(r"(?i)\b(?:all done|nothing is pending|safe to close)\b", sentences[-1])
    if done:
        reason = "the reply reported the work done"
        return Reading("archive", "high", "", "done", reason, (done[0],), sentences[-1])
    reason = "the reply did not say how the work ended"
    return Reading("open", "low", "unfinished", "no-cue", reason, (), sentences[-1])


def read_recap(text: str) -> Reading:
    """Read the client's own short recap of a session."""
    return read_closing(text)


def reports_fixed(text: str) -> bool:
    """Whether the reply plainly says that a failure went away."""
    return read_closing(text).state == "archive"
