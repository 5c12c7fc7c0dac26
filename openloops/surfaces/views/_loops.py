"""Loops as the lines of a list: by weight, then project, then session."""

import time
from collections.abc import Iterator, Sequence
from itertools import groupby

from openloops.core.digest.labels import lead_in_of
from openloops.core.ids import OPEN
from openloops.core.loops.annotations import ADDED
from openloops.core.loops.lists import LoopRow
from openloops.core.loops.marks import DONE, REOPENED
from openloops.core.text import visible
from openloops.core.times import age, moment
from openloops.surfaces.screen import Line, Screen, Styled, cut, local_time, pad
from openloops.surfaces.views._rows import colour_of, sentence_lines

MOST_LINES = 3  # A loop's text is cut to this many lines on a terminal, and never on a pipe.
_WIDEST_BRANCH = 24
_HANGING = " " * 6  # A loop's further lines are not indented past its id, which leaves more room.


def print_loops(screen: Screen, rows: Sequence[LoopRow], most_lines: int = MOST_LINES) -> None:
    for line in loop_lines(screen, rows, most_lines):
        screen.line(*line, fit=True)


def loop_lines(
    screen: Screen, rows: Sequence[LoopRow], most_lines: int, now: float | None = None
) -> Iterator[Line]:
    """A heading stands where its first loop would, so the order of the rows shows through."""
    id_width = max((len(row["id"]) for row in rows), default=0)
    groups: dict[tuple[str, str], list[LoopRow]] = {}
    for row in rows:
        standing = row["weight"] if row["state"] == OPEN else row["state"]
        groups.setdefault((row["project"], standing), []).append(row)
    for (project, standing), group in groups.items():
        style = "red" if standing == "must" else "dim"
        yield [Styled(project or "no project", "bold"), Styled(f" · {standing}", style)]
        for _, of_turn in groupby(group, lambda row: (row["session"], row["at"])):
            loops = list(of_turn)
            yield _origin(screen, loops[0], now or time.time())
            for row in loops:
                yield from _loop(screen, row, id_width, most_lines)


def _origin(screen: Screen, row: LoopRow, now: float) -> Line:
    """When and where the loop was said. The title is last, since the screen's edge may cut it."""
    said_at, branch = moment(row["at"]), visible(row["branch"])
    facts = (
        f"{age(now - said_at)} ago" if said_at else "undated",
        cut(branch, _WIDEST_BRANCH) if screen.terminal else branch,
        row["pull_request"] and f"PR #{row['pull_request'].rpartition('/')[2]}",
        row["title"],
    )
    return [Styled("  " + " · ".join(filter(None, facts)), "dim")]


def _loop(screen: Screen, row: LoopRow, id_width: int, most_lines: int) -> Iterator[Line]:
    lead = Styled(f"    {pad(row['id'], id_width)}  ", "cyan")
    described = {"kind": row["kind"], "rule": row["rule"], "confidence": row["confidence"]}
    lead_in = lead_in_of(described)
    text = f"({lead_in}) {row['text']}" if lead_in else row["text"]
    label = Styled(row["kind"], colour_of(described))
    yield from sentence_lines(screen, lead, label, text, most_lines, _HANGING)
    indent = Styled(_HANGING, "")
    for name, remark in _remarks(row):
        yield from sentence_lines(
            screen, indent, Styled(name, "green"), remark, most_lines, _HANGING
        )


def _remarks(row: LoopRow) -> Iterator[tuple[str, str]]:
    """What has been decided, seen and noted since."""
    if row["snoozed_until"]:
        yield "snoozed", f"until {local_time(row['snoozed_until'])}"
    elif row["state"] == DONE and row["by"]:
        yield "closed by an agent", row["reason"]
    elif row["mark"] == REOPENED and row["rule"] != ADDED:
        yield "reopened", local_time(row["marked_at"])
    if row["evidence"]:
        yield (
            row["state"] if row["state"] in ("settled", "continued") else "evidence",
            row["evidence"],
        )
    for note in row["notes"]:
        yield "note", note
