from openloops.core.text import counted
from openloops.surfaces.call import Call
from openloops.surfaces.views._rows import print_rows
from openloops.tools.marks import Marked

MOST_ROWS = 20


def done(result: Marked, call: Call) -> None:
    rows = result["rows"]
    print_rows(call.screen, rows[:MOST_ROWS])
    undo = "done" if result["mark"] == "reopened" else "reopen"
    more = f" `ol ls --state done` lists the {len(rows) - MOST_ROWS} not shown." * bool(
        rows[MOST_ROWS:]
    )
    hint = f" `ol {undo} ID` undoes it." * bool(rows)
    call.screen.paragraph(f"{counted(len(rows), 'session')} marked {result['mark']}.{hint}{more}")


reopen = snooze = done
