"""What `ol forget` prints."""

from openloops.surfaces.call import Call
from openloops.surfaces.views._removal import print_removal
from openloops.tools.forget import Forgotten


def forget(result: Forgotten, call: Call) -> None:
    summary = f"Forgot {result['session']}. No sync will make a digest of it again."
    print_removal(call.screen, summary, result)
