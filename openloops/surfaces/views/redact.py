"""What `ol redact` prints. It never holds the value."""

from openloops.core.text import counted
from openloops.surfaces.call import Call
from openloops.surfaces.views._removal import print_removal
from openloops.tools._removal import Removed


def redact(result: Removed, call: Call) -> None:
    files = counted(len(result["changed"]), "file")
    if call.options["recognised"]:
        summary = f"Credentials were removed from {files}."
    elif result["changed"]:
        summary = f"The value was removed from {files}, and no sync will store it again."
    else:
        summary = "No stored file held that exact value. No sync will store it from now on."
    print_removal(call.screen, f"{summary} Rotate any credential that is real.", result)
