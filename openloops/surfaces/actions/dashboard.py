"""Writes the dashboard's page to a file or to stdout."""

import os
import sys
from typing import Annotated

from openloops.adapters.files import write_whole
from openloops.core.errors import UsageError
from openloops.surfaces.call import Call
from openloops.tools._options import Option
from openloops.tools.dashboard import Snapshot


def write_page(
    result: Snapshot,
    call: Call,
    *,
    out: Annotated[str, Option("write the page to this file; - is stdout", metavar="FILE")] = "-",
) -> None:
    if call.json and out == "-":
        return
    from openloops.surfaces.dashboard import render

    page = render(result).encode()
    if out == "-":
        sys.stdout.buffer.write(page)  # The page says that it is UTF-8, whatever the locale is.
        if call.screen.terminal:
            call.screen.note("that was a web page; --out FILE saves it, to open in a browser")
        return
    write_whole(_file(out), page)
    if not call.json:
        call.screen.line(f"Wrote {out}")


def _file(out: str) -> str:
    """The page is renamed into place, which must not replace a link, a device or a pipe."""
    path = os.path.expanduser(out)
    if not os.path.basename(path) or (os.path.exists(path) and not os.path.isfile(path)):
        raise UsageError(f"--out needs the name of an ordinary file, and {out!r} is not one")
    return os.path.realpath(path)
