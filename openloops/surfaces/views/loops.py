from openloops.core.text import counted
from openloops.surfaces.call import Call
from openloops.surfaces.views._counts import last_check, last_line
from openloops.surfaces.views._loops import print_loops
from openloops.tools.loops import Loops


def loops(result: Loops, call: Call) -> None:
    screen, counts = call.screen, result["counts"]
    print_loops(screen, result["rows"])
    if counts is None:
        screen.line("?  none among the digests that could be read")
        return
    if result["rows"]:
        screen.line()
    as_of = "" if result["rows"] else " · as of the last `ol sync`"
    options = call.options
    is_default_list = not (options.get("state") or options.get("weight") or options.get("session"))
    if is_default_list and options.get("confidence") != "low":
        if checked := last_check(result):
            screen.paragraph(checked)
        screen.paragraph(last_line(screen, result, counts, result["more"]) + as_of, "")
        return
    line = counted(len(result["rows"]) + result["more"], "loop")
    if result["more"]:
        line += f", of which {result['more']} not shown; --limit 0 shows all"
    screen.paragraph(f"{line}; ? for the rest" if result["errors"] else line + as_of, "")
