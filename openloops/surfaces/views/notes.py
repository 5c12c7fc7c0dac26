from openloops.surfaces.call import Call
from openloops.surfaces.views._loops import print_loops
from openloops.surfaces.views.marks import UNDO_HINT
from openloops.tools.notes import Muted, Noted


def add(result: Noted, call: Call) -> None:
    print_loops(call.screen, result["loops"])
    call.screen.paragraph(f"Added. {UNDO_HINT}")


def note(result: Noted, call: Call) -> None:
    print_loops(call.screen, result["loops"])
    call.screen.paragraph(f"Noted. {UNDO_HINT}")


def mute(result: Muted, call: Call) -> None:
    if result["muted"]:
        call.screen.paragraph(f"Muted: {', '.join(result['muted'])}.", "")
        call.screen.paragraph("`ol unmute PROJECT` lists a project's loops again.")
    else:
        call.screen.line("No project is muted.")


def unmute(result: Muted, call: Call) -> None:
    others = f" Still muted: {', '.join(result['muted'])}." if result["muted"] else ""
    call.screen.paragraph(f"Unmuted.{others}", "")
