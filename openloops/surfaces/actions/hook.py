"""The plugin's input to `ol hook`."""

import json
import sys
from contextlib import suppress

from openloops.surfaces.call import Call


def read_facts_from_stdin(call: Call) -> None:
    if not sys.stdin.isatty():
        with suppress(OSError, ValueError, TypeError, RecursionError):
            call.options["facts"] = dict(json.loads(sys.stdin.buffer.read()))
