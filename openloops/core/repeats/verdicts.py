"""Whether one run of the tests, the build or a linter passed, whatever came before it."""

from functools import lru_cache
from typing import Literal

from openloops.core.repeats.commands import ShellCommand, plainly_reads, read_command
from openloops.core.repeats.fingerprints import NoMasker, pattern
from openloops.core.repeats.reports import read_report
from openloops.core.repeats.runners import FAMILIES
from openloops.core.repeats.runs import LONGEST_INPUT, exited_badly, read_result, readable
from openloops.core.repeats.shell import COMMANDS_REMEMBERED
from openloops.core.transcript.events import ToolResult

RunVerdict = Literal["passed", "failed", ""]

_CHECK = (
    r"test|spec|check|lint|build|compile|verify"
    r"|\b(?:tsc|mypy|pyright|ruff|vet|clippy|jest|mocha|tox|nox|phpunit)\b"
)
_LEFT_OUT = ("skip", "skipped", "ignored", "pending", "xfailed")
_SKIPPED = rf"\b(\d{{1,6}}) (?:{'|'.join(_LEFT_OUT)})\b|\bskipped[=:] ?(\d{{1,6}})\b"
_SUMMARY = 1000  # A runner sums up within this many characters of its output's end.


def is_check(command: str) -> bool:
    """Whether a command's words suggest that it runs tests, a build or a linter."""
    return bool(pattern(_CHECK).search(command))


def skipped_in(output: str) -> int:
    """How many tests a runner's last summary says that it left out."""
    summary = output[-_SUMMARY:]
    if not any(word in summary for word in _LEFT_OUT):
        return 0
    counts = pattern(_SKIPPED).findall(summary)
    return int("".join(counts[-1])) if counts else 0


def verdict_on(text: str, event: ToolResult) -> RunVerdict:
    """It is "" for any other command, and for a run that shows too little.

    A pipeline exits with the status of its last program, so there the runner has to say so itself.
    """
    if len(text) > LONGEST_INPUT or plainly_reads(text) or not is_check(text):
        return ""
    if exited_badly(event):
        return "failed"
    output, command = readable(event), _parsed(text)
    if output is None or not command.runs or command.stashes:
        return ""
    report = read_report(output, NoMasker({}), FAMILIES, name_passes=False)
    if report.failing:
        return "failed"
    result = read_result(event, output, report, command)
    if result.outcome != "passed" or result.troubled:
        return ""
    is_said = bool(report.verdicts) and result.seen in ("all", "end")
    return "passed" if is_said or all(step.decides for step in command.runs) else ""


@lru_cache(COMMANDS_REMEMBERED)
def _parsed(text: str) -> ShellCommand:
    """A session runs the same few checks again and again."""
    return read_command(text, NoMasker({}))
