"""Asking before `ol forget`, since a digest may be all that is left of a session."""

import sys
from typing import Annotated

from openloops.adapters.store import store_of
from openloops.core.errors import Failure
from openloops.surfaces.call import Call
from openloops.tools._options import Option
from openloops.tools.forget import session_to_forget


def confirm(
    call: Call, *, yes: Annotated[bool, Option("do not ask on a terminal", "-y")] = False
) -> None:
    if yes or not sys.stdin.isatty():
        return
    session = session_to_forget(call.words[0], store_of(None))
    call.screen.note(f"delete all that is stored about {session}, for good? [y/N]")
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise Failure("nothing was forgotten")
