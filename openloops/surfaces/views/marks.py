from openloops.core.loops.loop import WEIGHTS
from openloops.core.loops.marks import REOPENED
from openloops.core.text import counted
from openloops.surfaces.call import Call
from openloops.surfaces.views._loops import print_loops
from openloops.surfaces.views._rows import print_rows
from openloops.tools.marks import Marked

MOST_ROWS = 20  # A bulk mark may take thousands, and the count must stay in sight.


def done(result: Marked, call: Call) -> None:
    screen, loops, mark = call.screen, result["loops"], result["mark"]
    with_loops = {loop["session"] for loop in loops}
    print_loops(screen, sorted(loops[:MOST_ROWS], key=lambda loop: WEIGHTS.index(loop["weight"])))
    print_rows(screen, [row for row in result["rows"] if row["session"] not in with_loops])
    if len(loops) > MOST_ROWS:
        screen.paragraph(f"{len(loops) - MOST_ROWS} more not shown; --json lists them all.")
    what = counted(len(result["rows"]), "session")
    if loops:
        what = f"{counted(len(loops), 'loop')} of {what}"
    if result["dry_run"]:
        screen.paragraph(f"{what} would be marked {mark}.", "")
    elif result["rows"]:
        undo = "done" if mark == REOPENED else "reopen"
        screen.paragraph(f"{what} marked {mark}. `ol {undo} ID` undoes it.")
    else:
        screen.paragraph(f"{what} marked {mark}.")


reopen = snooze = done
