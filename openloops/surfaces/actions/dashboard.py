"""Writes the dashboard's page to a file or to stdout, or opens it in a browser."""

import os
import sys
from typing import Annotated

from openloops.adapters import saved_page
from openloops.adapters.files import write_whole
from openloops.core.errors import UsageError
from openloops.surfaces.call import Call
from openloops.surfaces.screen import Screen
from openloops.tools._options import Option
from openloops.tools.dashboard import Snapshot


def write_page(
    result: Snapshot,
    call: Call,
    *,
    out: Annotated[
        str | None,
        Option("write the page to this file, and open nothing; - is stdout", metavar="FILE"),
    ] = None,
) -> None:
    if call.json and out in (None, "-"):
        return
    from openloops.surfaces.dashboard import render

    page = render(result).encode()
    if out is None and call.screen.terminal:
        _open(page, call.screen)
    elif out is None or out == "-":
        sys.stdout.buffer.write(page)  # The page says that it is UTF-8, whatever the locale is.
    else:
        write_whole(_file(out), page)
        if not call.json:
            call.screen.line(f"Wrote {out}")


def _open(page: bytes, screen: Screen) -> None:
    path = saved_page.file()
    write_whole(path, page)
    screen.line(f"Wrote {path}")
    sys.stdout.flush()
    if not saved_page.open_in_browser(path):
        screen.note("no browser could be started; open that file in one")


def _file(out: str) -> str:
    """The page is renamed into place, which must not replace a link, a device or a pipe."""
    path = os.path.expanduser(out)
    if not os.path.basename(path) or (os.path.exists(path) and not os.path.isfile(path)):
        raise UsageError(f"--out needs the name of an ordinary file, and {out!r} is not one")
    return os.path.realpath(path)
