"""Sessions as lines of a list."""

from collections.abc import Callable, Sequence

from openloops.core.digest.rows import Row, Rows
from openloops.core.ids import OPEN
from openloops.core.text import counted, visible
from openloops.surfaces.screen import Screen, Styled, cells, cut, local_time, pad

WIDEST_PROJECT = 22
INDENT = " " * 19
MOST_LINES = 2  # for a row's sentence, on a terminal

_LABELS = {
    "question": Styled("asks", "yellow"),
    "handoff": Styled("for you", "yellow"),
    "deferred": Styled("left", "blue"),
    "waiting": Styled("waits", "blue"),
    "failing": Styled("failing", "red"),
    "cut-off": Styled("cut off", "red"),
}
_BY_RULE = {
    "unanswered-prompt": Styled("no reply to", "red"),
    "queued-prompt": Styled("never sent", "red"),
    "unfinished-tasks": Styled("to do", "blue"),
    "interrupted": Styled("interrupted", "red"),
    "mid-turn": Styled("stopped at", "red"),
}


def print_rows(
    screen: Screen, rows: Sequence[Row], under: Callable[[Screen, Row], None] | None = None
) -> None:
    places = [visible(row["project"] or row["source"]) for row in rows]
    room = min(WIDEST_PROJECT, max(8, (screen.width or 999) // 5))
    place_width = min(room, max(map(cells, places), default=0))
    id_width = max((len(row["short_id"]) for row in rows), default=0)
    for row, place in zip(rows, places, strict=True):
        screen.line(
            Styled(f"{local_time(row['last_turn'] or row['ended']):17}", "dim"),
            "  " if row["confidence"] == "high" else "? ",
            Styled(pad(row["short_id"], id_width + 2), "cyan"),
            pad(cut(place, place_width) if screen.terminal else place, place_width) + "  ",
            Styled(_standing(row), "green"),
            Styled(row["title"], "bold"),
            fit=True,
        )
        (under or _print_loop)(screen, row)


def _standing(row: Row) -> str:
    if row["snoozed_until"]:
        return f"[snoozed until {local_time(row['snoozed_until'])}] "
    if row["continued_in"]:
        return f"[continued in {row['continued_in'][:8]}] "
    standing = row["mark"] or ("" if row["state"] == OPEN else "archived")
    return f"[{standing}] " if standing else ""


def label_of(row: Row) -> Styled:
    """The word that leads a loop's sentence."""
    if row["confidence"] != "high":
        return Styled("unsure", "dim")
    return _BY_RULE.get(row["rule"]) or _LABELS.get(row["kind"]) or Styled("unfinished", "blue")


def _print_loop(screen: Screen, row: Row) -> None:
    if row["state"] != OPEN or not row["left_open"]:
        return
    label = label_of(row)
    lines = [f"{label.text}: {row['left_open']}"]
    if screen.width and screen.width > len(INDENT) + 20:
        from textwrap import wrap

        lines = wrap(lines[0], screen.width - len(INDENT), max_lines=MOST_LINES, placeholder=" …")
    screen.line(INDENT, label, lines[0].removeprefix(label.text), fit=True)
    for line in lines[1:]:
        screen.line(INDENT, line, fit=True)


def print_left_out(screen: Screen, rows: Sequence[Row]) -> None:
    if not isinstance(rows, Rows):
        return
    if rows.over_limit:
        screen.paragraph(f"{rows.over_limit} more not shown; --limit 0 shows all.")
    if rows.scripted:
        left_out = counted(rows.scripted, "script-driven session")
        screen.paragraph(f"{left_out} not shown; --scripted shows them.")
