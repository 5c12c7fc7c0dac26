"""Brings the digests up to date before `log` reads them."""

from typing import Annotated

import openloops
from openloops.surfaces.call import Call
from openloops.tools._options import Option


def sync_first(
    call: Call, *, sync: Annotated[bool, Option("go by the last sync, and make none")] = True
) -> None:
    """A log that silently ended at the last sync would leave out the latest work."""
    if sync:
        call.screen.report(openloops.sync()["errors"])
