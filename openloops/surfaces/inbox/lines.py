"""The inbox's lines of text. Other people's words only ever enter as plain, visible text."""

from time import time

from rich.style import Style
from rich.text import Text

from openloops.core.ids import OPEN
from openloops.core.loops.evidence import SETTLED
from openloops.core.loops.lists import LoopRow, News
from openloops.core.loops.loop import MUST, OPTIONAL
from openloops.core.loops.marks import DONE, SNOOZED
from openloops.core.text import one_line, visible
from openloops.core.times import age, moment
from openloops.surfaces.inbox import keys
from openloops.surfaces.inbox.desk import Desk
from openloops.surfaces.loop_words import colour_of_loop, text_of_loop
from openloops.surfaces.screen import cells, cut, pad
from openloops.tools.inbox import TRAYS

_KIND_WIDTH = len("unfinished")
_WHEN_EMPTY = {
    OPEN: "Nothing is open.",
    OPTIONAL: "No optional loop is open, and no routine one from before this week.",
    SNOOZED: "Nothing is snoozed.",
    SETTLED: "No evidence has settled a loop.",
    DONE: "Nothing is marked done.",
}
_LEFT_OUT = {
    "scripted": "of script-driven sessions (--scripted)",
    "running": "of sessions that are running now",
    "muted": "of muted projects (--project NAME)",
}


def age_of(stamp: str) -> str:
    then = moment(stamp)
    return age(time() - then) if then else "?"


def fitted(text: str, width: int) -> str:
    return pad(cut(visible(text), width), width)


def loop_lines(
    row: LoopRow, width: int, height: int, *, current: bool, selected: bool
) -> list[Text]:
    """A loop in one line or two. The marks at its left say without colour what colour says."""
    lead = Text(">" if current else " ", "bold")
    lead.append("*" if selected else " ", "magenta")
    lead.append("! " if row["weight"] == MUST else "  ", "red")
    words = Text(fitted(one_line(text_of_loop(row)), width), "magenta" if selected else "")
    if row["notes"]:
        words = Text("✎ ", "green") + words
    kind = Text(fitted(row["kind"], _KIND_WIDTH), colour_of_loop(row))
    when = Text(f"{_when(row):>5} ", "dim")
    if height == 1:
        project = Text(fitted(row["project"], min(16, width // 7)) + " ", "cyan")
        lines = [Text.assemble(lead, project, kind, when, words)]
    else:
        place = Text.assemble((visible(row["project"]), "cyan"), " ", (_where(row), "dim"))
        lines = [Text.assemble(lead, words), Text.assemble("    ", kind, when, " ", place)]
    for line in lines:
        line.rstrip()
        line.truncate(width, overflow="ellipsis", pad=True)
    if current:
        return [Text(line.plain, "reverse") for line in lines]
    return lines


def _when(row: LoopRow) -> str:
    if row["snoozed_until"]:
        return f"+{age(moment(row['snoozed_until']) - time())}"
    return age_of(row["at"])


def _where(row: LoopRow) -> str:
    number = row["pull_request"].rpartition("/")[2]
    return visible(" ".join(filter(None, (number and f"#{number}", row["branch"]))))


def tabs(desk: Desk, doing: str, width: int) -> Text:
    """The trays with their counts, and what goes on in the background."""
    doubt = "+" if desk.inbox["errors"] else ""
    labels = {name: f" {name.capitalize()} {desk.counts[name]:,}{doubt} " for name in TRAYS}
    if cells("".join(labels.values())) > width:
        labels = {name: labels[name] if name == desk.tray else f" {name[:3]} " for name in TRAYS}
    line = Text()
    for place, (name, label) in enumerate(labels.items()):
        style = Style.parse("bold reverse" if name == desk.tray else "none")
        line.append(label, style + Style(meta={"tray": place}))
    right = f"{doing}… " if doing else ""
    line.append(right.rjust(width - line.cell_len), "dim")
    return line


def news_of(news: News) -> str:
    told = [f"{number:,} {how.replace('_', ' ')}" for how, number in news.items() if number]
    return f"Since you last looked: {', '.join(told)}." if told else ""


def standing(desk: Desk) -> Text:
    """What the status line says while there is no message."""
    parts = [f"{desk.cursor + 1:,} of {desk.counts[desk.tray]:,}"] if desk.keys else []
    line = Text(" ".join(["", *parts]), "dim")
    if desk.selected:
        line.append(f"  {len(desk.selected):,} selected", "not dim magenta")
    if desk.filter:
        line.append(f"  /{visible(desk.filter)}", "not dim yellow")
        line.append("  Esc clears it")
    return line


def nothing_listed(desk: Desk, doing: str) -> Text:
    """An empty tray says why it is empty, and never claims more than is known."""
    if desk.filter:
        text = f"Nothing in this tray matches /{visible(desk.filter)}."
    elif doing:
        text = f"Nothing so far; still {doing}…"
    elif desk.inbox["errors"]:
        text = "? Nothing was found, but not everything could be read."
    else:
        text = _WHEN_EMPTY[desk.tray]
    lines = [f"\n  {text}\n"]
    others = [f"{desk.counts[name]:,} {name}" for name in TRAYS if desk.counts[name]]
    if others:
        lines.append(f"  Tab goes to the other trays: {', '.join(others)}.")
    for heading, number in desk.inbox["left_out"].items():
        lines.append(f"  Not listed: {number:,} {_LEFT_OUT.get(heading, heading)}.")
    return Text("\n".join(lines))


def reminders(listed: str, width: int) -> Text:
    """As many reminders as fit, and always those for help and for leaving."""
    wanted, last = listed.split(","), ["? help", "q quit"]
    if listed in (keys.IN_THE_HELP, keys.WHILE_READING):
        last = []
    while wanted and cells("  ".join(wanted + last)) + 1 > width:
        wanted.pop()
    line = Text(" ")
    for reminder in wanted + last:
        key, _, word = reminder.rpartition(" ")
        line.append(key, "bold cyan").append(f" {word}  ")
    return line


def help_page(width: int) -> Text:
    """The table of keys, in two columns if they fit."""
    groups = [_help_group(name, group) for name, group in keys.SHORTCUTS.items()]
    left, right = [line for group in groups[:2] for line in group], []
    for group in groups[2:]:
        right += group
    column = max(line.cell_len for line in left) + 2
    rows = left + right
    if column + max(line.cell_len for line in right) <= width:
        rows = []
        for place in range(max(len(left), len(right))):
            first = left[place] if place < len(left) else Text()
            first.pad_right(column - first.cell_len)
            rows.append(first + (right[place] if place < len(right) else Text()))
    legend = "! must be dealt with    * selected    ✎ has a note    +2d comes back then"
    mouse = "Click a tray or a loop, or a loop's left edge to select it. The wheel scrolls."
    return Text("\n").join([*rows, Text(legend, "dim"), Text(mouse, "dim")])


def _help_group(name: str, group: list[keys.Shortcut]) -> list[Text]:
    room = max(cells(shortcut.shown) for shortcut in group) + 2
    rows = [Text.assemble((pad(one.shown, room), "bold cyan"), one.meaning) for one in group]
    return [Text(name, "bold"), *rows, Text()]
