"""Asks before `ol done --older-than` marks sessions that the user has not named."""

import sys
from typing import Annotated

from openloops.core.errors import Failure
from openloops.surfaces.call import Call
from openloops.surfaces.views import marks as views
from openloops.tools._options import Option


def confirm_bulk_mark(
    call: Call,
    *,
    yes: Annotated[bool, Option("with --older-than, do not ask first", "-y")] = False,
) -> None:
    is_bulk = call.options.get("older_than") and not call.options.get("dry_run")
    if yes or not is_bulk or not (call.screen.terminal and sys.stdin.isatty()):
        return
    preview = call.run(dry_run=True)
    # More sessions may grow old enough while the question waits. Only those shown are marked.
    call.options["among"] = {row["session"] for row in preview["rows"]}
    if not preview["rows"]:
        return
    views.done(preview, call)
    print("Go ahead? [y/N] ", end="", flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise Failure("nothing was marked")
