from openloops.core.text import counted
from openloops.surfaces.call import Call
from openloops.surfaces.views._loops import print_counts, print_last_check, print_loops
from openloops.tools.loops import Loops


def loops(result: Loops, call: Call) -> None:
    screen, counts = call.screen, result["counts"]
    print_loops(screen, result["rows"])
    if counts is None:
        screen.line("?  none among the digests that could be read")
        return
    if not result["rows"]:
        screen.line("(nothing to list, as of the last `ol sync`)")
    screen.line()
    options = call.options
    is_default_list = not (options.get("state") or options.get("weight") or options.get("session"))
    if is_default_list and options.get("confidence") != "low":
        print_counts(screen, counts, result["more"], complete=not result["errors"])
        print_last_check(screen, result)
        return
    line = counted(len(result["rows"]) + result["more"], "loop")
    if result["more"]:
        line += f", of which {result['more']} not shown; --limit 0 shows all"
    screen.paragraph(f"{line}; ? for the rest." if result["errors"] else f"{line}.", "")
