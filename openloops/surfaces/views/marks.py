from collections import Counter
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
LINES_A_LOOP = 4  # About this many, with its heading and the line that says where it is from.
UNDO_HINT = "`ol undo` takes it back."


def done(result: Marked, call: Call) -> None:
    screen, loops, mark = call.screen, result["loops"], result["mark"]
    with_loops = {loop["session"] for loop in loops}
    if call.options.get("among") is None or result["dry_run"]:  # Else the user has just seen them.
        print_some(screen, loops, everything=result["dry_run"] and not screen.terminal)
    print_rows(screen, [row for row in result["rows"] if row["session"] not in with_loops])
    what = counted(len(result["rows"]), "session")
    if loops:
        of_sessions = f" of {what}" if result["rows"] else ""
        what = counted(len(loops), "loop") + of_sessions
    if result["dry_run"]:
        screen.paragraph(f"{what} would be marked {mark}{_by_weight(loops)}.", "")
    elif result["action"]:
        screen.paragraph(f"{what} marked {mark}. {UNDO_HINT}")
    else:
        screen.paragraph("No open loop passes these filters, so nothing was marked.")


def _by_weight(loops: Sequence[LoopRow]) -> str:
    """The default list leaves out the lighter ones, so the total may come as a surprise."""
    counts = Counter(loop["weight"] for loop in loops)
    parts = [f"{counts[weight]} {weight}" for weight in WEIGHTS if counts[weight]]
    return f": {', '.join(parts)}" if len(parts) > 1 else ""


def print_some(screen: Screen, loops: Sequence[LoopRow], *, everything: bool = False) -> None:
    """The heaviest of them, and on a terminal no more than about fit."""
    most = max(1, screen.height // LINES_A_LOOP - 1) if screen.height else MOST_ROWS
    heaviest = sorted(loops, key=lambda loop: WEIGHTS.index(loop["weight"]))
    shown = heaviest if everything else heaviest[:most]
    print_loops(screen, shown)
    if len(loops) > len(shown):
        screen.paragraph(f"{len(loops) - len(shown)} more not shown; --json lists them all.")


resolve = reopen = snooze = done
