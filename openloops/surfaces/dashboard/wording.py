"""The small pieces of text that the templates ask for."""

import re
from collections.abc import Mapping
from itertools import pairwise

from openloops.core.ids import is_safe
from openloops.core.loops.annotations import ADDED
from openloops.core.loops.lists import LoopCounts, LoopRow
from openloops.core.loops.passage import excerpt_of
from openloops.core.times import age, moment
from openloops.tools.dashboard import TurnOfLoop

_CODE_SPAN = re.compile(r"(?<!`)`([^`]+)`(?!`)")
_HTTPS = re.compile(r"https://[A-Za-z0-9][A-Za-z0-9.:-]*(?:/[!-~]*)?")
_NOT_LISTED = {
    "older": "routine and over a week old",
    "optional": "optional",
    "scripted": "script-driven",
    "running": "in running sessions",
    "muted": "in muted projects",
    "settled": "settled",
    "continued": "continued in a later session",
    "done": "marked done",
    "snoozed": "snoozed",
}


def spans(text: str) -> list[str]:
    """Split a text at its code spans, so that every second piece is code."""
    return _CODE_SPAN.split(text)


def link(url: str) -> str:
    return url if _HTTPS.fullmatch(url) else ""


def resume_command(short_id: str) -> str:
    """The command to copy. In a shared store anybody can choose an id, so it is checked first."""
    return f"ol resume {short_id}" if is_safe(short_id) else ""


def commands(row: LoopRow, is_gone: bool) -> list[str]:
    if not is_safe(row["id"]):
        return []
    marks = [f"ol done {row['id']}", f"ol snooze {row['id']} tomorrow"]
    if row["rule"] == ADDED:
        return marks
    return [*marks, f"ol resume {row['id']}{' --from-digest' if is_gone else ''}"]


def facts(row: LoopRow, now: float) -> str:
    pull_request = row["pull_request"].rpartition("/")[2]
    known = (
        ago(row["at"], now),
        row["branch"],
        pull_request and f"#{pull_request}",
        row["agent"] if row["agent"] != "claude" else "",
        row["mark"],
    )
    return " · ".join(filter(None, known))


def around_the_loop(row: LoopRow, context: TurnOfLoop) -> list[str]:
    """Split a reply at the loop's words, so that every second piece is those."""
    reply = context["reply"]
    excerpt = excerpt_of(row["text"], reply, len(reply), len(reply))
    edges = [0, *(edge for span in excerpt.spans for edge in span), len(reply)]
    return [reply[start:end] for start, end in pairwise(edges)]


def ago(stamp: str, now: float) -> str:
    then = moment(stamp)
    return f"{age(now - then)} ago" if then > 0 else "undated"


def flags(filters: Mapping[str, str | bool]) -> str:
    return " ".join(
        f"--{name}" if value is True else f"--{name} {value}" for name, value in filters.items()
    )


def not_listed(counts: LoopCounts) -> str:
    return ", ".join(
        f"{number:,} {_NOT_LISTED[name]}"
        for name, number in counts.items()
        if name in _NOT_LISTED and number
    )
