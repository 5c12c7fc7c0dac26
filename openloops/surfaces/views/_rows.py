"""Sessions as lines of a list."""

from collections.abc import Callable, Sequence

from openloops.core.digest import labels
from openloops.core.digest.rows import Row, Rows
from openloops.core.ids import OPEN, short_id
from openloops.core.text import counted, visible
from openloops.surfaces.screen import Line, Screen, Styled, cells, cut, local_time, pad

INDENT = " " * 19  # A row's sentence starts under its id.
# These keep a row to a few lines on a terminal. On a pipe, nothing is cut.
WIDEST_PROJECT = 22
MOST_LINES = 2
NARROWEST_SENTENCE = 20  # With less room than this, a sentence is cut and not wrapped.

_COLOURS = {
    "question": "yellow",
    "handoff": "yellow",
    "failing": "red",
    "cut-off": "red",
}
# The user's own words went unanswered, which is as urgent as a failure.
_RED_RULES = ("unanswered-prompt", "queued-prompt")


def print_rows(
    screen: Screen, rows: Sequence[Row], under: Callable[[Screen, Row], None] | None = None
) -> None:
    """Print each session's line, and under it what was left open, or what `under` prints."""
    places = [visible(row["project"] or row["source"]) for row in rows]
    room = WIDEST_PROJECT
    if screen.width:
        room = min(room, max(8, screen.width // 5))
    place_width = min(room, max(map(cells, places), default=0))
    id_width = max((len(row["short_id"]) for row in rows), default=0)
    for row, place in zip(rows, places, strict=True):
        screen.line(
            Styled(f"{local_time(row['last_turn'] or row['ended']):17}", "dim"),
            "  " if row["confidence"] == "high" else "? ",
            Styled(pad(row["short_id"], id_width + 2), "cyan"),
            pad(cut(place, place_width) if screen.terminal else place, place_width) + "  ",
            Styled(_state_tag(row), "green"),
            Styled(row["title"], "bold"),
            fit=True,
        )
        (under or _print_loop)(screen, row)


def _state_tag(row: Row) -> str:
    """What comes before the title of a session that is not simply open."""
    if row["snoozed_until"]:
        return f"[snoozed until {local_time(row['snoozed_until'])}] "
    if row["continued_in"]:
        return f"[continued in {short_id(row['continued_in'], row['agent'])}] "
    if row["running"] and not row["mark"]:
        return "[running] "
    state = row["mark"] or ("" if row["state"] == OPEN else "archived")
    return f"[{state}] " if state else ""


def colour_of(row: Row) -> str:
    """The colour of the word that leads a loop's sentence."""
    if row["confidence"] != "high":
        return "dim"
    return "red" if row["rule"] in _RED_RULES else _COLOURS.get(row["kind"], "blue")


def label_of(row: Row) -> Styled:
    return Styled(labels.label_of(row), colour_of(row))


def _print_loop(screen: Screen, row: Row) -> None:
    if row["state"] != OPEN or row["running"] or not row["left_open"]:
        return
    print_sentence(screen, Styled(INDENT, ""), label_of(row), row["left_open"], MOST_LINES)


def print_sentence(screen: Screen, lead: Styled, label: Styled, text: str, most_lines: int) -> None:
    for line in sentence_lines(screen, lead, label, text, most_lines, " " * cells(lead.text)):
        screen.line(*line, fit=True)


def sentence_lines(
    screen: Screen, lead: Styled, label: Styled, text: str, most_lines: int, indent: str
) -> list[Line]:
    """`label: text` after `lead`. On a terminal it is wrapped, with `indent` before other lines."""
    lines = [f"{label.text}: {visible(text)}"]
    if screen.width and screen.width > cells(lead.text) + NARROWEST_SENTENCE:
        widths = [screen.width - cells(lead.text), *[screen.width - len(indent)] * most_lines]
        lines = _wrapped(lines[0], widths[: most_lines - 1])
    first: Line = [lead, label, lines[0].removeprefix(label.text)]
    return [first, *([indent, line] for line in lines[1:])]


def _wrapped(text: str, widths: list[int]) -> list[str]:
    """Break a sentence into lines of these widths, and a last one that holds all the rest.

    `textwrap` will not do, since it counts characters, and a Chinese one takes two columns.
    """
    lines: list[str] = []
    for width in widths:
        if cells(text) <= width:
            break
        end = width
        while cells(text[:end]) > width:
            end -= 1
        # Break between words, unless that would waste most of the line.
        space = text.rfind(" ", 0, end + 1)
        if space > end // 2:
            end = space
        lines.append(text[:end])
        text = text[end:].lstrip(" ")
    return [*lines, text]


def print_left_out(screen: Screen, rows: Sequence[Row]) -> None:
    if not isinstance(rows, Rows):
        return
    if rows.over_limit:
        screen.paragraph(f"{rows.over_limit} more not shown; --limit 0 shows all.")
    if rows.scripted:
        left_out = counted(rows.scripted, "script-driven session")
        screen.paragraph(f"{left_out} not shown; --scripted shows them.")
    if rows.running:
        left_out = counted(rows.running, "running session")
        screen.paragraph(f"{left_out} not shown; `ol ls --state all` shows them.")
