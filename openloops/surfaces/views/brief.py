from openloops.core.text import counted
from openloops.surfaces.call import Call
from openloops.surfaces.screen import Screen
from openloops.surfaces.views._rows import print_left_out, print_rows
from openloops.surfaces.views.sync import sync_line
from openloops.tools.brief import Brief, Counts, Expiring

MOST_EXPIRING = 6


def brief(result: Brief, call: Call) -> None:
    screen, synced = call.screen, result["sync"]
    # With nothing read and nothing stored, there is no count to give.
    if synced["digests"] or not result["errors"]:
        _print_answer(screen, result)
    else:
        screen.line("?  could not check what was left open")
    for warning in result["warnings"]:
        screen.note(warning)


def _print_answer(screen: Screen, result: Brief) -> None:
    print_rows(screen, result["rows"])
    if result["sync"]["roots"] and not result["sync"]["scanned"]:
        screen.paragraph(f"Found no transcript in {', '.join(result['sync']['roots'])}.", "yellow")
    if not result["rows"]:
        screen.line("(no stored digest is open)" if result["errors"] else "(nothing to list)")
    screen.line()
    print_left_out(screen, result["rows"])
    if result["expiring"]:
        screen.paragraph(_expiring(result["expiring"]), "yellow")
    screen.paragraph(sync_line(result["sync"]))
    screen.paragraph(_counts(result["counts"]), "")


def _counts(counts: Counts) -> str:
    kinds = ", ".join(f"{number} {kind}" for kind, number in counts["kinds"].items())
    unsure = f" ({counts['unsure']} unsure)" * bool(counts["unsure"])
    others = {
        "done": counts["done"],
        "snoozed": counts["snoozed"],
        "script-driven": counts["scripted"],
        "continued elsewhere": counts["continued"],
    }
    rest = "".join(f", {number} {name}" for name, number in others.items() if number)
    opened = f"{counts['open']} open{unsure}" + f": {kinds}" * bool(kinds)
    return f"{opened}; {counts['archived']} archived{rest}."


def _expiring(soon: list[Expiring]) -> str:
    named = [f"{one['short_id']} ({one['days']}d)" for one in soon[:MOST_EXPIRING]]
    more = f" and {len(soon) - MOST_EXPIRING} more" * bool(soon[MOST_EXPIRING:])
    whose = "its transcript" if len(soon) == 1 else "their transcripts"
    sessions = counted(len(soon), "open session")
    return f"{sessions} may lose {whose} within a week: {', '.join(named)}{more}."
