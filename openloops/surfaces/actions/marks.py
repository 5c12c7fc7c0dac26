"""Asks before `ol done` or `ol snooze` marks loops that the user has not named."""

import sys
from typing import Annotated

from openloops.core.errors import Failure
from openloops.surfaces.call import Call
from openloops.surfaces.views import marks as views
from openloops.tools._options import Option


def confirm_bulk_mark(
    call: Call,
    *,
    yes: Annotated[bool, Option("with filters, do not ask first", "-y")] = False,
) -> None:
    is_bulk = any(call.options.values()) and not call.options.get("dry_run")
    if yes or not is_bulk or not (call.screen.terminal and sys.stdin.isatty()):
        return
    preview = call.run(dry_run=True)
    # More loops may come to pass the filters while the question waits. Only these are marked.
    call.options["among"] = {loop["id"] for loop in preview["loops"]}
    if not preview["loops"]:
        return
    views.done(preview, call)
    print("Go ahead? [y/N] ", end="", flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise Failure("nothing was marked")
