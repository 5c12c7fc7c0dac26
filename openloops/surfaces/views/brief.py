from openloops.core.text import counted
from openloops.surfaces.call import Call
from openloops.surfaces.screen import Screen
from openloops.surfaces.views._loops import print_counts, print_last_check, print_loops
from openloops.surfaces.views.sync import sync_line
from openloops.tools.brief import Brief, Expiring

MOST_EXPIRING = 6  # More ids than this would not fit on a line or two.


def brief(result: Brief, call: Call) -> None:
    screen, loops = call.screen, result["loops"]
    nothing_to_go_by = result["errors"] and not result["sync"]["digests"]
    if loops["counts"] is None or nothing_to_go_by:
        screen.line("?  could not check what was left open")
    else:
        _print_list(screen, result)
        print_counts(screen, loops["counts"], loops["more"], complete=result["complete"])
        print_last_check(screen, loops)
    for warning in result["warnings"]:
        screen.note(warning)


def _print_list(screen: Screen, result: Brief) -> None:
    print_loops(screen, result["loops"]["rows"])
    if result["sync"]["roots"] and not result["sync"]["scanned"]:
        screen.paragraph(f"Found no transcript in {', '.join(result['sync']['roots'])}.", "yellow")
    if not result["loops"]["rows"]:
        screen.line("(nothing to list in the digests)" if result["errors"] else "(nothing to list)")
    screen.line()
    if result["expiring"]:
        screen.paragraph(_expiring_line(result["expiring"]), "yellow")
    screen.paragraph(sync_line(result["sync"]))


def _expiring_line(soon: list[Expiring]) -> str:
    named = ", ".join(f"{one['short_id']} ({one['days']}d)" for one in soon[:MOST_EXPIRING])
    if len(soon) > MOST_EXPIRING:
        named += f" and {len(soon) - MOST_EXPIRING} more"
    whose = "its transcript" if len(soon) == 1 else "their transcripts"
    return f"{counted(len(soon), 'open session')} may lose {whose} within a week: {named}."
