"""Bare `ol`: as much of the default list as the terminal has room for, or on a pipe all of it."""

from collections.abc import Iterator

from openloops.core.loops.lists import LoopCounts
from openloops.core.text import counted
from openloops.surfaces.call import Call
from openloops.surfaces.screen import Line, Screen
from openloops.surfaces.views._counts import last_check, last_line
from openloops.surfaces.views._loops import MOST_LINES, loop_lines
from openloops.tools.brief import Brief, Expiring, Screenful

MOST_EXPIRING = 3  # More ids than this would not fit on a line.
BACKLOG = 12  # With this many open loops, a first run says how to clear them.
FEWEST_LINES = 2  # With fewer lines than this for its text, a loop could not be acted on.
PROMPT_LINES = 2  # The command and the shell's next prompt stay in sight too.


def brief(result: Brief, call: Call) -> None:
    loops = result["loops"]
    nothing_to_go_by = result["errors"] and not result["sync"]["digests"] and not loops["rows"]
    if loops["counts"] is None or nothing_to_go_by:
        call.screen.line("?  could not check what was left open")
    else:
        fit = isinstance(call.options["limit"], Screenful)
        print_brief(call.screen, result, loops["counts"], fit=fit)
    for warning in result["warnings"]:
        call.screen.note(warning)


def print_brief(
    screen: Screen, result: Brief, counts: LoopCounts, *, fit: bool, now: float | None = None
) -> None:
    rows = result["loops"]["rows"]

    def page(shown: int, most_lines: int) -> list[Line]:
        more = result["loops"]["more"] + len(rows) - shown
        lines = list(loop_lines(screen, rows[:shown], most_lines, now))
        return [*lines, *([[]] if lines else []), *_footer(screen, result, counts, more)]

    shown = len(rows)
    lines = page(shown, MOST_LINES)
    if fit and screen.height:
        while len(lines) > screen.height - PROMPT_LINES and shown:
            lines = page(shown, FEWEST_LINES)
            shown -= 1
    for line in lines:
        screen.line(*line, fit=True)


def _footer(screen: Screen, result: Brief, counts: LoopCounts, more: int) -> Iterator[Line]:
    loops, synced = result["loops"], result["sync"]
    if synced["roots"] and not synced["scanned"]:
        where = ", ".join(synced["roots"])
        yield from screen.wrapped(f"Found no transcript in {where}.", "yellow")
    if result["expiring"] and loops["rows"]:
        yield from screen.wrapped(_expiring_line(result["expiring"]), "yellow")
    if checked := last_check(loops):
        yield from screen.wrapped(checked)
    if not loops["last_look"] and counts["must"] + counts["routine"] >= BACKLOG:
        yield from screen.wrapped(
            "A first run finds a backlog. `ol done --older-than 30d` clears what is stale, "
            "`ol inbox` deals with the rest at one key each, and `ol undo` takes it back.",
            "yellow",
        )
    line = last_line(screen, loops, counts, more)
    if result["errors"] and not loops["errors"] and not loops["rows"]:
        line += " · going by the digests alone"
    yield from screen.wrapped(line, "")


def _expiring_line(soon: list[Expiring]) -> str:
    named = ", ".join(f"{one['short_id']} ({one['days']}d)" for one in soon[:MOST_EXPIRING])
    if len(soon) > MOST_EXPIRING:
        named += f" and {len(soon) - MOST_EXPIRING} more"
    whose = "its transcript" if len(soon) == 1 else "their transcripts"
    return f"{counted(len(soon), 'open session')} may lose {whose} within a week: {named}."
