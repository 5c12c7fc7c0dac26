import json
import sys
import time
from contextlib import suppress
from typing import Any

from openloops.core.text import counted
from openloops.surfaces.screen import Styled, local_time
from openloops.surfaces.views import Call
from openloops.tools.repeats import LoopReport, LoopReset, LoopStatus, SessionCase

REFRESH = 0.5  # seconds
STDIN_PATIENCE = 0.1  # the client writes at once; a pipe that was merely inherited never does


def loop_report(result: LoopReport, call: Call) -> None:
    for line in report_lines(result):
        call.screen.line(line)
    for error in result["errors"]:
        call.screen.note(error)


def report_lines(report: LoopReport) -> list[Styled]:
    cases = report["cases"]
    scope = (
        f"session {report['session'][:8]}"
        if report["session"]
        else counted(report["sessions"], "session")
    )
    active = sum(case["status"] == "active" for case in cases)
    closed = f", {len(cases) - active} closed" * (len(cases) > active)
    summary = counted(active, "active case") if active else "no active cases"
    lines = [
        Styled(
            f"Repeated failures in {scope}: {summary}{closed} (threshold {report['threshold']})",
            "bold",
        )
    ]
    for case in cases:
        lines += [Styled("", ""), *_case_lines(case, named=not report["session"])]
    notes = []
    if cases:
        notes.append(
            "These are repeats in the output. They do not show why, or a lack of progress."
        )
    if report["not_shown"]:
        notes.append(f"{report['not_shown']} more, closed or a subagent's: add --history --agents.")
    return lines + [Styled(note, "dim") for note in (["", *notes] if notes else [])]


def _case_lines(case: SessionCase, *, named: bool) -> list[Styled]:
    where = f"session {case['session'][:13]}, " * named
    edits = f", edited before {case['edit_retries']} of them" * bool(case["edit_retries"])
    details = {
        "seen": f"{case['count']} failures{edits}; calls {case['first_call']} to "
        f"{case['last_call']}, last at {local_time(case['last_at'])}",
        "command": case["command"],
        "in": case["cwd"],
        "failure": case["failure"],
        "tests": ", ".join(case["tests"]),
        "edited": ", ".join(case["files"]),
    }
    heading = f"Case #{case['id']} [{case['kind']}; {case['status']}] {where}agent {case['agent']}"
    return [
        Styled(heading, "red" if case["status"] == "active" else "bold"),
        *(Styled(f"  {label:11}{value}", "") for label, value in details.items() if value),
        *(Styled(f"  {'could try':11}{check}", "") for check in case["next_checks"]),
    ]


def loop_pane(result: LoopReport, call: Call) -> None:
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
                result = call.again()


def before_loop_status(options: dict[str, Any]) -> None:
    """As a statusLine command, it is told its session on stdin."""
    if options["session"] or sys.stdin is None or sys.stdin.isatty():
        return
    with suppress(OSError, ValueError, AttributeError, RecursionError):
        if sys.platform != "win32":
            import select

            if not select.select([sys.stdin], [], [], STDIN_PATIENCE)[0]:
                return
        given = json.loads(sys.stdin.buffer.read())
        options["session"] = str(given.get("session_id") or "")
        options["transcript_path"] = str(given.get("transcript_path") or "")


def loop_status(result: LoopStatus, call: Call) -> None:
    call.screen.line(result["line"])
    if result["error"]:
        call.screen.note(result["error"])


def loop_reset(result: LoopReset, call: Call) -> None:
    call.screen.line(f"Observations of session {result['session'][:8]} start afresh from here.")
