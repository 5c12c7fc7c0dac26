from collections.abc import Sequence

from openloops.core.loops.lists import LoopRow
from openloops.core.loops.loop import WEIGHTS
from openloops.core.text import counted
from openloops.surfaces.call import Call
from openloops.surfaces.screen import Screen
from openloops.surfaces.views._loops import print_loops
from openloops.surfaces.views._rows import print_rows
from openloops.tools.marks import Marked

MOST_ROWS = 20  # A bulk mark may take thousands, and the count must stay in sight.
UNDO_HINT = "`ol undo` takes it back."


def done(result: Marked, call: Call) -> None:
    screen, loops, mark = call.screen, result["loops"], result["mark"]
    with_loops = {loop["session"] for loop in loops}
    print_some(screen, loops, everything=result["dry_run"] and not screen.terminal)
    print_rows(screen, [row for row in result["rows"] if row["session"] not in with_loops])
    what = counted(len(result["rows"]), "session")
    if loops:
        of_sessions = f" of {what}" if result["rows"] else ""
        what = counted(len(loops), "loop") + of_sessions
    if result["dry_run"]:
        screen.paragraph(f"{what} would be marked {mark}.", "")
    elif result["action"]:
        screen.paragraph(f"{what} marked {mark}. {UNDO_HINT}")
    else:
        screen.paragraph("No open loop passes these filters, so nothing was marked.")


def print_some(screen: Screen, loops: Sequence[LoopRow], *, everything: bool = False) -> None:
    shown = loops if everything else loops[:MOST_ROWS]
    print_loops(screen, sorted(shown, key=lambda loop: WEIGHTS.index(loop["weight"])))
    if len(loops) > len(shown):
        screen.paragraph(f"{len(loops) - len(shown)} more not shown; --json lists them all.")


resolve = reopen = snooze = done
