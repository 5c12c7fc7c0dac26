from openloops.core.text import counted
from openloops.surfaces.call import Call
from openloops.surfaces.screen import Screen
from openloops.surfaces.views._rows import print_left_out, print_rows
from openloops.surfaces.views.sync import sync_line
from openloops.tools.brief import Brief, Counts, Expiring

MOST_EXPIRING = 6  # More ids than this would not fit on a line or two.


def brief(result: Brief, call: Call) -> None:
    screen, counts = call.screen, result["counts"]
    nothing_to_go_by = result["errors"] and not result["sync"]["digests"]
    if counts is None or nothing_to_go_by:
        screen.line("?  could not check what was left open")
    else:
        _print_list(screen, result)
        screen.paragraph(_counts_line(counts, complete=result["complete"]), "")
    for warning in result["warnings"]:
        screen.note(warning)


def _print_list(screen: Screen, result: Brief) -> None:
    print_rows(screen, result["rows"])
    if result["sync"]["roots"] and not result["sync"]["scanned"]:
        screen.paragraph(f"Found no transcript in {', '.join(result['sync']['roots'])}.", "yellow")
    if not result["rows"]:
        screen.line("(no stored digest is open)" if result["errors"] else "(nothing to list)")
    screen.line()
    print_left_out(screen, result["rows"])
    if result["expiring"]:
        screen.paragraph(_expiring_line(result["expiring"]), "yellow")
    screen.paragraph(sync_line(result["sync"]))


def _counts_line(counts: Counts, *, complete: bool) -> str:
    line = f"{counts['open']} open"
    if counts["unsure"]:
        line += f" ({counts['unsure']} unsure)"
    if counts["kinds"]:
        line += ": " + ", ".join(f"{number} {kind}" for kind, number in counts["kinds"].items())
    if not complete:
        return f"{line}; ? for the rest, since some digests or marks could not be read."
    line += f"; {counts['archived']} archived"
    others = {
        "running": counts["running"],
        "done": counts["done"],
        "snoozed": counts["snoozed"],
        "script-driven": counts["scripted"],
        "continued elsewhere": counts["continued"],
    }
    for name, number in others.items():
        if number:
            line += f", {number} {name}"
    return f"{line}."


def _expiring_line(soon: list[Expiring]) -> str:
    named = ", ".join(f"{one['short_id']} ({one['days']}d)" for one in soon[:MOST_EXPIRING])
    if len(soon) > MOST_EXPIRING:
        named += f" and {len(soon) - MOST_EXPIRING} more"
    whose = "its transcript" if len(soon) == 1 else "their transcripts"
    return f"{counted(len(soon), 'open session')} may lose {whose} within a week: {named}."
