"""The headings of a digest's body, for whoever writes or reads one."""

import re

STATE = "Loop state, as read from the turn of"
LOOPS = "Loops that it left"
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
CHANGES = "What to look for in git"
POINTERS = "Pointers"
ACTIVITY = "What it was asked, and what it did"
HEADINGS = (
    STATE,
    LOOPS,
    LAST_WORD,
    LAST_PROMPT,
    FIRST_PROMPT,
    QUESTION,
    QUEUED,
    TASKS,
    FAILURES,
    RECAP,
    COMPACTION,
    FILES,
    CHANGES,
    POINTERS,
    ACTIVITY,
)

# The sections of text that a digest of openloops 0.1 can have.
_OLD_SECTIONS = (LAST_WORD, LAST_PROMPT, RECAP, COMPACTION)


def section(body: str, heading: str) -> str:
    """The text under a heading in a digest of openloops 0.1.

    A session's own words can hold headings too, so only one of the digest's own ends the text.
    """
    from_heading = body.partition(f"\n## {heading} (")[2]
    text = from_heading.partition("\n")[2]
    text = text.rpartition(f"\n## {POINTERS}")[0] or text
    next_heading = rf"\n## (?:{'|'.join(_OLD_SECTIONS)}) \("
    return re.split(next_heading, text, maxsplit=1)[0].strip()


def dated_section(body: str, heading: str) -> tuple[str, str]:
    """The time in a heading, and the text under it. Both are "" if the digest has no such one."""
    line, _, text = body.partition(f"\n## {heading} (")[2].partition("\n")
    others = "|".join(map(re.escape, HEADINGS))
    next_heading = rf"\n## (?:{others})(?: \((?:\d|undated)|\n)"
    return line.partition(")")[0], re.split(next_heading, text, maxsplit=1)[0].strip()


def for_a_reader(body: str) -> str:
    """A body without its verdict and its loops, for a page that leads with how those stand now."""
    title, _, rest = body.partition(f"\n## {STATE} ")
    others = "|".join(re.escape(heading) for heading in HEADINGS if heading not in (STATE, LOOPS))
    first_other = re.search(rf"\n## (?:{others})[ \n]", rest)
    return title + rest[first_other.start() :] if first_other else body
