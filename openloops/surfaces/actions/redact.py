"""Getting the value for `ol redact`, by a way that neither `ps` nor the shell's history sees."""

import sys

from openloops.core.errors import UsageError
from openloops.surfaces.call import Call


def read_value(call: Call) -> None:
    if call.options["recognised"]:
        return
    if not sys.stdin.isatty():
        call.options["value"] = sys.stdin.buffer.read().decode("utf-8-sig", "replace")
        return
    from getpass import getpass

    try:
        call.options["value"] = getpass("The value to remove (it is not shown): ")
    except EOFError:
        raise UsageError("no value was given, so nothing was removed") from None
