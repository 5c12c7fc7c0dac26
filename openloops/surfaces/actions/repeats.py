"""The live pane of repeated failures, and the status line's input."""

import json
import sys
import time
from contextlib import suppress

from openloops.surfaces.call import Call
from openloops.surfaces.screen import Styled
from openloops.surfaces.views.repeats import loop_report, report_lines
from openloops.tools.repeats import LoopReport

REFRESH = 0.5  # seconds
STDIN_PATIENCE = 0.1  # the client writes at once; a pipe that was merely inherited never does


def watch(result: LoopReport, call: Call) -> None:
    """Redraw the report until Ctrl-C. On a pipe, print it once."""
    if call.json:
        return
    if not call.screen.terminal:
        loop_report(result, call)
        return
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    from openloops.core.text import visible

    console = Console(color_system="auto" if call.screen.colour else None)
    with (
        suppress(KeyboardInterrupt),
        Live(console=console, screen=True, auto_refresh=False) as pane,
    ):
        while True:
            result["cases"].sort(key=lambda case: case["last_at"], reverse=True)
            lines = [Styled("Newest first. Ctrl-C leaves.", "dim"), *report_lines(result)]
            pane.update(Text("\n").join(Text(visible(text), style) for text, style in lines))
            pane.refresh()
            time.sleep(REFRESH)
            with suppress(FileNotFoundError):  # the transcript is moving to another folder
                result = call.run()


def read_session_from_stdin(call: Call) -> None:
    """As a statusLine command, it is told its session on stdin."""
    if call.options["session"] or sys.stdin.isatty():
        return
    with suppress(OSError, ValueError, AttributeError, RecursionError):
        if sys.platform != "win32":
            import select

            if not select.select([sys.stdin], [], [], STDIN_PATIENCE)[0]:
                return
        given = json.loads(sys.stdin.buffer.read())
        call.options["session"] = str(given.get("session_id") or "")
        call.options["transcript_path"] = str(given.get("transcript_path") or "")
