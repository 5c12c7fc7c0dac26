"""Loops as the lines of a list."""

import re
import time
from collections.abc import Sequence
from itertools import groupby

from openloops.core.ids import OPEN
from openloops.core.loops.lists import LoopCounts, LoopRow
from openloops.core.text import visible
from openloops.core.times import age, moment
from openloops.surfaces.screen import Screen, Styled, cut, local_time, pad
from openloops.surfaces.views._rows import WIDEST_PROJECT, label_of, print_sentence
from openloops.tools.loops import Loops

_PULL_REQUEST = r"\bPRs?\b|pull request|/pull/\d"
_HEADINGS = {"must": "Must be dealt with", "routine": "Routine", "optional": "Optional"}
MOST_LINES = 3  # A loop's text is cut to this many lines on a terminal, and never on a pipe.


def print_loops(screen: Screen, rows: Sequence[LoopRow], heading: str = "") -> None:
    """Print the loops under a line for each session, below `heading` or one for each weight."""
    id_width = max((len(row["id"]) for row in rows), default=0)
    by_heading = groupby(rows, lambda row: heading or _HEADINGS[row["weight"]])
    for place, (title, of_weight) in enumerate(by_heading):
        if place:
            screen.line()
        screen.line(Styled(title, "bold"))
        for _, grouped in groupby(of_weight, lambda row: row["session"]):
            of_session = list(grouped)
            _print_session(screen, of_session[0])
            for row in of_session:
                _print_loop(screen, row, id_width)


def _print_session(screen: Screen, row: LoopRow) -> None:
    place = visible(row["project"] or row["source"])
    screen.line(
        Styled(f"{local_time(row['at'])}  ", "dim"),
        cut(place, WIDEST_PROJECT) if screen.terminal else place,
        "  ",
        Styled(row["title"], "bold"),
        fit=True,
    )


def _print_loop(screen: Screen, row: LoopRow, id_width: int) -> None:
    lead = Styled(f"  {pad(row['id'], id_width)}  ", "cyan")
    label = label_of({"kind": row["kind"], "rule": row["rule"], "confidence": row["confidence"]})
    text = f"{_state_tag(row)}{row['text']}"
    print_sentence(screen, lead, label, text, MOST_LINES)
    if row["evidence"]:
        name = row["state"] if row["state"] in ("settled", "continued") else "note"
        indent = Styled(" " * len(lead.text), "")
        print_sentence(screen, indent, Styled(name, "green"), row["evidence"], MOST_LINES)


def _state_tag(row: LoopRow) -> str:
    if row["snoozed_until"]:
        return f"[snoozed until {local_time(row['snoozed_until'])}] "
    state = row["mark"] or row["state"]
    # The line of evidence names any other state.
    return "" if state in (OPEN, "settled", "continued") else f"[{state}] "


def print_counts(screen: Screen, counts: LoopCounts, more: int, *, complete: bool) -> None:
    """Count what the default list shows, then all that it leaves out, with the way to see it."""
    if more:
        screen.paragraph(f"{more} more not shown; --limit 0 shows all.")
    line = f"{counts['must'] + counts['routine']} open: {counts['must']} must, "
    line += f"{counts['routine']} routine"
    if not complete:
        line += "; ? for the rest, since some digests, marks or evidence could not be read"
    screen.paragraph(f"{line}.", "")
    lighter = {"older routine": counts["older"], "optional": counts["optional"]}
    _print_left_out(screen, "Also open", lighter, "ol loops --state open")
    _print_left_out(screen, "Also open", {"script-driven": counts["scripted"]}, "ol --scripted")
    running = {"in sessions that are running now": counts["running"]}
    _print_left_out(screen, "Not listed", running, "ol loops --state all")
    dealt_with = {
        "settled": counts["settled"],
        "continued": counts["continued"],
        "done": counts["done"],
        "snoozed": counts["snoozed"],
    }
    example = next((state for state, number in dealt_with.items() if number), "")
    _print_left_out(screen, "Dealt with", dealt_with, f"ol loops --state {example}")


def print_last_check(screen: Screen, loops: Loops) -> None:
    """A list never asks GitHub, so it says how old its knowledge of pull requests is."""
    if loops["checked_at"]:
        ago = age(time.time() - moment(loops["checked_at"]))
        screen.paragraph(f"GitHub was last checked {ago} ago (`ol check`).")
    elif any(re.search(_PULL_REQUEST, row["text"]) for row in loops["rows"]):
        screen.paragraph("GitHub has not been checked from this machine (`ol check`).")


def _print_left_out(screen: Screen, lead: str, numbers: dict[str, int], command: str) -> None:
    if parts := [f"{number} {name}" for name, number in numbers.items() if number]:
        screen.paragraph(f"{lead}: {', '.join(parts)} (`{command}`).")
