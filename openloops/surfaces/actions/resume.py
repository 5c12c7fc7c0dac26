"""Hands the terminal to the agent that `resume` chose."""

import os
import sys
from typing import Annotated

from openloops.core.errors import Failure
from openloops.surfaces.call import Call
from openloops.tools._options import Option
from openloops.tools.resume import Resumed


def start_agent(
    result: Resumed,
    call: Call,
    *,
    only_print: Annotated[bool, Option("print the command, quoted", flag="--print")] = False,
) -> None:
    if call.json:
        return
    if result["error"]:
        if only_print or not (call.screen.terminal and sys.stdin.isatty() and _agrees()):
            return
        result = call.run(from_digest=True)
    if only_print:
        sys.stdout.buffer.write(os.fsencode(result["command"]) + b"\n")  # a path is its bytes
        return
    if result["cwd"] and not os.path.isdir(result["cwd"]):
        raise Failure(
            f"the session's directory {result['cwd']} is gone; make it again, or start a new "
            "session here with --from-digest"
        )
    from openloops.adapters.handover import hand_over

    sys.stdout.flush()
    try:
        hand_over(result["argv"], cwd=result["cwd"] or None)
    except FileNotFoundError:
        raise Failure(f"`{result['argv'][0]}` is not on PATH; install it, or use --print") from None


def _agrees() -> bool:
    print("Start a new session from the digest now? [y/N] ", end="", flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
