import os
import sys
from typing import Annotated

from openloops.adapters.files import write_whole
from openloops.core.errors import UsageError, problem
from openloops.surfaces.views import Call
from openloops.surfaces.views.sync import print_problems
from openloops.tools._options import Option
from openloops.tools.dashboard import Snapshot


def dashboard(
    result: Snapshot,
    call: Call,
    *,
    out: Annotated[str, Option("write the page to this file; - is stdout", metavar="FILE")] = "-",
) -> None:
    from openloops.surfaces.dashboard import render

    screen = call.screen
    try:
        page = render(result).encode()
        if out != "-":
            write_whole(_file(out), page)
            screen.line(f"Wrote {out}")
            return
        sys.stdout.buffer.write(page)  # the page says that it is UTF-8, whatever the locale is
        if screen.terminal:
            screen.note("that was a web page; --out FILE saves it, to open in a browser")
    finally:  # some problems are only said once, so a failed write must not lose them
        print_problems(screen, [problem(one) for one in result["errors"]])


def _file(out: str) -> str:
    """The page is renamed into place, which must not replace a link, a device or a pipe."""
    path = os.path.expanduser(out)
    if not os.path.basename(path) or (os.path.exists(path) and not os.path.isfile(path)):
        raise UsageError(f"--out needs the name of an ordinary file, and {out!r} is not one")
    return os.path.realpath(path)
