from openloops.core.digest.marks import REOPENED
from openloops.core.text import counted
from openloops.surfaces.call import Call
from openloops.surfaces.views._rows import print_rows
from openloops.tools.marks import Marked

MOST_ROWS = 20  # A bulk mark may take thousands, and the count must stay in sight.


def done(result: Marked, call: Call) -> None:
    rows, mark = result["rows"], result["mark"]
    print_rows(call.screen, rows[:MOST_ROWS])
    if len(rows) > MOST_ROWS:
        call.screen.paragraph(f"{len(rows) - MOST_ROWS} more not shown; --json lists them all.")
    sessions = counted(len(rows), "session")
    if result["dry_run"]:
        call.screen.paragraph(f"{sessions} would be marked {mark}.", "")
    elif rows:
        undo = "done" if mark == REOPENED else "reopen"
        call.screen.paragraph(f"{sessions} marked {mark}. `ol {undo} ID` undoes it.")
    else:
        call.screen.paragraph(f"{sessions} marked {mark}.")


reopen = snooze = done
