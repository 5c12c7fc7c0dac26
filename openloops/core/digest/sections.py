"""The headings of a digest's body, for whoever writes or reads one."""

import re

STATE = "Loop state, as read from the turn of"
LAST_WORD = "The session's last word"
LAST_PROMPT = "What was asked of it, last"
FIRST_PROMPT = "What was asked of it, first"
QUESTION = "What it asked"
QUEUED = "Typed, but not delivered"
TASKS = "Tasks it had not finished"
FAILURES = "Repeated failures"
RECAP = "Its own recap"
COMPACTION = "Context-compaction summary"
FILES = "Files it edited"
POINTERS = "Pointers"
HEADINGS = (
    *(STATE, LAST_WORD, LAST_PROMPT, FIRST_PROMPT, QUESTION, QUEUED, TASKS, FAILURES, RECAP),
    *(COMPACTION, FILES, POINTERS),
)

_DATED = (LAST_WORD, LAST_PROMPT, RECAP, COMPACTION)


def section(body: str, heading: str) -> str:
    """The text under a dated heading. A session's own words can hold headings too."""
    after = body.partition(f"\n## {heading} (")[2].partition("\n")[2]
    after = after.rpartition(f"\n## {POINTERS}")[0] or after
    return re.split(rf"\n## (?:{'|'.join(_DATED)}) \(", after, maxsplit=1)[0].strip()
