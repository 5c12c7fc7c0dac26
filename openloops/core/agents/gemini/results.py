"""How a call ended, from the report that Gemini CLI or Qwen Code gave its model.

A command's report is `Output:` and the output, followed by lines such as `Exit Code: 3`. Gemini CLI
leaves out the status if it is 0, and calls a failed command a successful call.
"""

from typing import Any

from openloops.core.agents.tools import exited
from openloops.core.text import regex
from openloops.core.transcript.events import ToolResult
from openloops.core.transcript.records import text_at

# The lines after the output, from the last to the first. Each is written at most once.
_TRAILERS = ("Process Group PGID", "Background PIDs", "Signal", "Exit Code")
_NONE = "(none)"
# A report in any other form is of a command that was refused, stopped or sent to the background.
_OPENING = (
    r"(?s)(?:<untrusted_context[^>\n]*>\n)?"
    r"(?:(?:Tool output was|Output) too large.{0,1000}?\n(?:<untrusted_context[^>\n]*>\n)?)?"
    r"(?:Command: .*?\nDirectory: [^\n]*\n)?(?:Output|Stdout): "
)
# Qwen Code can put advice for the model after the last line.
_LAST_LINE = r"\nProcess Group PGID: (?:\d+|\(none\))(?=\n\n)"
_ADVICE_LENGTH = 2000


def result_of(at: str, call: str, response: Any, *, is_command: bool) -> ToolResult:
    """`response` is that of a `functionResponse`, and has either `output` or `error`."""
    error = text_at(response, "error")
    if is_command:
        return _command_result(at, call, text_at(response, "output") or error)
    return ToolResult(at, call, "error" if error else "ok")


def _command_result(at: str, call: str, report: str) -> ToolResult:
    opening = regex(_OPENING).match(report)
    if not opening:
        return ToolResult(at, call, "unknown")
    output = report[opening.end() :].removesuffix("\n</untrusted_context>")
    if last_line := regex(_LAST_LINE).search(output, max(0, len(output) - _ADVICE_LENGTH)):
        output = output[: last_line.end()]
    trailers = {}
    for name in _TRAILERS:
        before, _, last = output.rpartition("\n")
        if last.startswith(f"{name}: "):
            output, trailers[name] = before, last.removeprefix(f"{name}: ")
    code = trailers.get("Exit Code", "0")
    was_killed = trailers.get("Signal", _NONE) not in (_NONE, "0")
    if was_killed or not regex(r"-?\d{1,10}").fullmatch(code):
        return ToolResult(at, call, "unknown")
    # Any other line that begins so may as well be the command's own.
    output = output.removesuffix(f"\nError: {_NONE}")
    return exited(at, call, int(code), "" if output == "(empty)" else output)
