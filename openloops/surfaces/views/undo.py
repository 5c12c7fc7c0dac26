from time import time

from openloops.core.text import counted
from openloops.core.times import age, moment
from openloops.surfaces.call import Call
from openloops.surfaces.views.marks import print_some
from openloops.tools.undo import Undone

_WHAT = {
    "note": "the note “{text}”",
    "added": "the loop “{text}”",
    "muted": "muting {text}",
    "unmuted": "unmuting {text}",
}


def undo(result: Undone, call: Call) -> None:
    print_some(call.screen, result["loops"])
    marking = "marking {loops} {undone}"
    loops = counted(len(result["loops"]), "loop") if result["loops"] else "a session"
    what = _WHAT.get(result["undone"], marking).format(
        text=result["text"], loops=loops, undone=result["undone"]
    )
    who = " by an agent" if result["by"] else ""
    call.screen.paragraph(f"Undid {what}, from {age(time() - moment(result['at']))} ago{who}.", "")
