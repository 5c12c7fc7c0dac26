"""What `ol dismiss` prints."""

from openloops.core.text import counted
from openloops.surfaces.call import Call
from openloops.tools.dismiss import Dismissed


def dismiss(result: Dismissed, call: Call) -> None:
    if sessions := result["dismissed"]:
        call.screen.line(
            f"Dismissed the credential notices of {counted(len(sessions), 'session')}."
        )
    elif result["errors"]:
        call.screen.line("?  no notice among the digests that could be read")
    else:
        call.screen.line("There was no notice of a credential to dismiss.")
