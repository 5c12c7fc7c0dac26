"""The log: wrapped and coloured on a terminal, and on a pipe as markdown for a stand-up."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from openloops.core.ids import OPEN
from openloops.core.loops.lists import LoopRow
from openloops.core.text import counted
from openloops.surfaces.call import Call
from openloops.surfaces.loop_words import text_of_loop
from openloops.surfaces.screen import Screen, Styled, local_time
from openloops.surfaces.views._rows import print_sentence
from openloops.tools.log import Log, LoggedProject, LoggedSession

# Marking a backlog done is not a day's work, so only this many loops of a kind are spelled out.
MOST_LOOPS = 8
MOST_LINES = 4
_NO_PROJECT = "(no project)"
# What would make a link, an image, an HTML tag, code or emphasis of a session's words.
_MARKUP = r"[*`]|\\(?=[^\w\s])|<(?=[A-Za-z/!?])|\](?=[(\[])|(?<![^\W_])_|_(?![^\W_])|~(?=~)"
_CODE_SPAN = r"(?<!`)`[^`]+`(?!`)"


class _Item(NamedTuple):
    label: str
    colour: str
    text: str


def log(result: Log, call: Call) -> None:
    screen = call.screen
    print_day = _print_on_a_terminal if screen.terminal else _print_as_markdown
    for place, day in enumerate(result["days"]):
        if place:
            screen.line()
        print_day(screen, f"{date.fromisoformat(day['day']):%A} {day['day']}", day["projects"])
    if not result["days"]:
        until = f" until {local_time(result['until'])}" if result["until"] else ""
        doubt = ", but not everything could be read" if result["errors"] else ""
        screen.line(f"Nothing is recorded since {local_time(result['since'])}{until}{doubt}.")
    if result["more"]:
        screen.line()
        screen.paragraph(
            f"{counted(result['more'], 'older session')} not shown; --limit 0 shows all."
        )


def _print_on_a_terminal(screen: Screen, day: str, projects: list[LoggedProject]) -> None:
    def print_item(indent: int, item: _Item) -> None:
        label = Styled(item.label, item.colour)
        print_sentence(screen, Styled(" " * indent, ""), label, item.text, MOST_LINES)

    screen.line(Styled(day, "bold"))
    for project in projects:
        screen.line("  ", Styled(project["project"] or _NO_PROJECT, "blue"), fit=True)
        for session in project["sessions"]:
            screen.line(
                Styled(f"    {local_time(session['first_at'])[-5:]}  ", "dim"),
                Styled(f"{session['short_id']}  ", "cyan"),
                Styled(session["title"], "bold"),
                fit=True,
            )
            if session["outcome"]:
                print_item(6, _Item("said", "dim", session["outcome"]))
            for item in _products(session):
                print_item(6, item)
        for item in _loops(project, with_ids=True):
            print_item(4, item)


def _print_as_markdown(screen: Screen, day: str, projects: list[LoggedProject]) -> None:
    screen.line(f"## {day}")
    for project in projects:
        screen.line()
        screen.line(f"### {_escaped(project['project']) or _NO_PROJECT}")
        screen.line()
        for session in project["sessions"]:
            outcome = f": {_escaped(session['outcome'])}" if session["outcome"] else ""
            title = _escaped(session["title"].strip()) or session["short_id"]
            screen.line(f"- **{title}**{outcome}")
            for item in _products(session):
                screen.line(f"  - {item.label.capitalize()}: {_escaped(item.text)}")
        for item in _loops(project, with_ids=False):
            screen.line(f"- {item.label.capitalize()}: {_escaped(item.text)}")


def _products(session: LoggedSession) -> Iterator[_Item]:
    for commit in session["commits"]:
        yield _Item("commit", "green", f"{commit['hash'][:7]} {commit['subject']}".strip())
    for url in session["pull_requests"]:
        yield _Item("pull request", "green", url)


def _loops(project: LoggedProject, *, with_ids: bool) -> Iterator[_Item]:
    for label, colour, rows in (
        ("closed", "green", project["closed"]),
        ("opened", "yellow", project["opened"]),
    ):
        for row in rows[:MOST_LOOPS]:
            name = f"{row['id']} " if with_ids else ""
            yield _Item(label, colour, f"{name}{text_of_loop(row)}{_fate(row, label)}")
        if rows[MOST_LOOPS:]:
            yield _Item(label, colour, f"and {len(rows) - MOST_LOOPS} more")


def _fate(row: LoopRow, label: str) -> str:
    if label == "opened":
        return "" if row["state"] == OPEN else f" ({row['state']} since)"
    if row["by"] and row["mark"]:
        return f" (by an agent: {row['reason']})"
    return "" if row["mark"] == "done" else f" ({row['evidence']})"


def _escaped(text: str) -> str:
    """A code span stays as it is, since nothing in it is read as markup."""
    return re.sub(rf"({_CODE_SPAN})|{_MARKUP}", lambda found: found[1] or f"\\{found[0]}", text)
