"""One shell call and its result, reduced to what can be stored."""

import posixpath
from functools import lru_cache
from typing import Literal

from msgspec import Struct, field

from openloops.core.repeats.commands import Keeps, ShellCommand
from openloops.core.repeats.fingerprints import Masker, pattern, signature
from openloops.core.repeats.reports import RunnerReport
from openloops.core.text import without_escapes
from openloops.core.transcript.events import ToolResult

# A command or an output with more characters than this is not read. Clients keep half as many.
LONGEST_INPUT = 65_536
# A status is a few lines. In a longer output, "pending" is just a word.
LONGEST_STATUS = 2_000

# A pipe exits with 0 even where the runner never started.
_CRASHES = (
    *("Traceback (most recent", "command not found", "No such file or directory"),
    *("No module named", "Cannot find module", "ERROR: ", "npm error", "npm ERR!", "Killed"),
)
_NOTHING_RAN = ("no tests ran", "no tests to run", "No tests found", "Ran 0 tests", " 0 passed")
_ALL_SKIPPED = (
    r"\n(?:(?:=+ | *Tests:? +)?\d+ (?:skipped|deselected|xfailed)(?!.* passed)"
    r"|[#ℹ] pass 0$| *0 pass$|0 examples)"
)
_PENDING = (
    *("pending", "in progress", "in_progress", "queued", "not ready", "not yet"),
    *("still running", "waiting for", "starting up"),
)
_STATUS_WORDS = ("status", "check", "health", "ready", "wait", "watch", "poll")


class Result(Struct):
    outcome: Literal["passed", "failed", "unknown"]
    report: RunnerReport = field(default_factory=RunnerReport)
    seen: Keeps = "all"  # How much of the runner's output this was.
    signature: int = 0
    excerpt: str = ""
    silent: bool = False
    troubled: bool = False  # It speaks of errors or ran no tests, whatever its exit status.
    pending: bool = False  # It reads like a status that is not final yet.


class ShellRun(Struct):
    id: str
    number: int
    at: str
    agent: str
    last_edit: int  # The number of the agent's last edit that was complete when this began.
    last_pause: int  # The number of the agent's last call that slept.
    text: int = 0  # A fingerprint of the exact command.
    cwd: str = ""
    folder: int = 0  # A fingerprint of the exact folder.
    command: ShellCommand | None = None
    result: Result | None = None

    @property
    def key(self) -> str:
        return f"{self.agent} {self.text} {self.folder}"

    @property
    def place(self) -> str:
        """Where the command does its work."""
        return _place(self.cwd, self.command.folder if self.command else "")


@lru_cache(maxsize=1)  # One run's place is asked for many times in a row.
def _place(cwd: str, folder: str) -> str:
    return posixpath.normpath(folder if folder[:1] == "~" else posixpath.join(cwd, folder))


def readable(event: ToolResult) -> str | None:
    """The output without colours, or None if the result says nothing about the command."""
    if event.outcome == "unknown" or len(event.output) > LONGEST_INPUT:
        return None
    output = without_escapes(event.output)
    return output.replace("\r\n", "\n") if "\r" in output else output


def exited_badly(event: ToolResult) -> bool:
    return event.outcome == "error" or bool(event.exit_code)


def read_result(
    event: ToolResult, output: str, report: RunnerReport, command: ShellCommand
) -> Result:
    result = Result("passed", silent=not output.strip())
    result.seen = _seen(event, output, command)
    if command.runs:
        result.report = report
    if exited_badly(event) or result.report.failing:
        result.outcome = "unknown" if result.silent else "failed"
        result.signature = signature(output)
    elif event.partial or _crashed(output, command, result.report):
        result.outcome = "unknown"
    elif not result.report.verdicts:
        is_hidden = not all(step.decides for step in command.steps[-1:])
        lowered = output.lower() if is_hidden else ""
        result.troubled = "error" in lowered or "fail" in lowered or _ran_nothing(output)
    return result


def quote(result: Result, output: str, command: ShellCommand, masker: Masker) -> None:
    """Add the excerpt and the rest that only a case needs. Most failures never become one."""
    result.excerpt = masker.excerpt(output)
    result.pending = _is_pending(output, command)


def _seen(event: ToolResult, output: str, command: ShellCommand) -> Keeps:
    if event.partial or " truncated] ..." in output:
        return "some"
    # Clients trim blank lines from both ends, so a near miss may still be a cut.
    return "all" if output.count("\n") + 4 < command.lines else command.keeps


def _crashed(output: str, command: ShellCommand, report: RunnerReport) -> bool:
    if report.verdicts or all(step.decides for step in command.runs):
        return False
    return any(sign in output for sign in _CRASHES)


def _ran_nothing(output: str) -> bool:
    is_said = any(sign in output for sign in _NOTHING_RAN)
    return is_said or bool(pattern(_ALL_SKIPPED).search(f"\n{output}"))


def _is_pending(output: str, command: ShellCommand) -> bool:
    if len(output) > LONGEST_STATUS:
        return False
    lowered = output.lower()
    asks = any(word in command.text.lower() for word in _STATUS_WORDS)
    return any(word in lowered for word in _PENDING) and (asks or "error" not in lowered)
