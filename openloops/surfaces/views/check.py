from openloops.core.text import counted
from openloops.surfaces.call import Call
from openloops.surfaces.views._loops import print_loops
from openloops.tools.check import PullsChecked


def check(result: PullsChecked, call: Call) -> None:
    screen, counts = call.screen, result["counts"]
    if rows := [*result["rows"], *result["settled"]]:
        print_loops(screen, rows)
        screen.line()
    if counts["asked"] and counts["unanswered"] == counts["asked"]:
        screen.line("?  GitHub could not be checked")
        return
    answered = counted(counts["asked"] - counts["unanswered"], "pull request")
    line = f"Checked {answered}" if counts["asked"] else "No open pull request to ask GitHub about"
    line += f": {counted(counts['settled'], 'loop')} settled, {counts['open']} open"
    screen.paragraph(f"{line}; ? for the rest." if result["errors"] else f"{line}.", "")
