"""Hands the terminal to the agent that `resume` chose."""

import sys
from contextlib import redirect_stdout
from typing import Annotated

from openloops.adapters.handover import as_bytes, hand_over
from openloops.surfaces.call import Call
from openloops.surfaces.views._loops import print_loops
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
        can_ask = call.screen.terminal and sys.stdin.isatty() and not only_print
        if not (can_ask and _user_wants_new_session()):
            return
        result = call.run(from_digest=True)
    for warning in result["warnings"]:
        call.screen.note(warning)
    if only_print:
        # The shell needs a path's own bytes, whatever encoding standard output was given.
        sys.stdout.buffer.write(as_bytes(result["command"]) + b"\n")
        return
    # On a pipe, the output is the agent's alone.
    with redirect_stdout(sys.stdout if call.screen.terminal else sys.stderr):
        print_loops(call.screen, result["loops"])
    sys.stdout.flush()
    hand_over(result["argv"], cwd=result["cwd"], env=result["env"], prepare=result["prepare"])


def _user_wants_new_session() -> bool:
    print("Start a new session from the digest now? [y/N] ", end="", flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
