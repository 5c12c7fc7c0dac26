"""What `ol doctor` prints."""

from openloops.surfaces.call import Call
from openloops.surfaces.screen import Styled
from openloops.tools.doctor import Checkup

_STYLES = {"ok": "green", "note": "yellow", "problem": "red"}


def doctor(result: Checkup, call: Call) -> None:
    for check in result["checks"]:
        level = Styled(f"{check['status']:9}", _STYLES[check["status"]])
        call.screen.line(level, f"{check['name']:13}", check["detail"])
        if check["cure"]:
            call.screen.line(" " * 22, Styled(f"-> {check['cure']}", "dim"))
