from openloops.core.ids import short_id
from openloops.core.text import counted
from openloops.surfaces.call import Call
from openloops.surfaces.screen import Styled, local_time
from openloops.tools.repeats import LoopReport, LoopReset, LoopStatus, SessionCase

_AMONG_MANY = 13  # This many characters tell apart even the ids that begin with a clock.


def loop_report(result: LoopReport, call: Call) -> None:
    for line in report_lines(result):
        call.screen.line(line)


def report_lines(report: LoopReport) -> list[Styled]:
    cases = report["cases"]
    scope = (
        f"session {short_id(report['session'])}"
        if report["session"]
        else counted(report["sessions"], "session")
    )
    active = sum(case["status"] == "active" for case in cases)
    summary = counted(active, "active case") if active else "no active cases"
    if closed := len(cases) - active:
        summary += f", {closed} closed"
    lines = [
        Styled(
            f"Repeated failures in {scope}: {summary} (threshold {report['threshold']})",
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
    if notes:
        lines += [Styled(note, "dim") for note in ("", *notes)]
    return lines


def _case_lines(case: SessionCase, *, named: bool) -> list[Styled]:
    where = f"session {short_id(case['session'], length=_AMONG_MANY)}, " if named else ""
    edits = f", edited before {case['edit_retries']} of them" if case["edit_retries"] else ""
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


def loop_status(result: LoopStatus, call: Call) -> None:
    call.screen.line(result["line"])


def loop_reset(result: LoopReset, call: Call) -> None:
    call.screen.line(
        f"Observations of session {short_id(result['session'])} start afresh from here."
    )
