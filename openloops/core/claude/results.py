"""What the text of a shell call's result says about how the command ended."""

import re

from openloops.core.events import ToolResult

# With `is_error`, the command never ran, or was stopped.
_NOT_RUN = (
    "<tool_use_error>",
    "The user doesn't want to",
    "[Request interrupted",
    "Permission to use ",
    "Permission for this ",
    "Claude requested permissions",
    "This command requires approval",
    "This Bash command contains multiple operations",
    "Hook PreToolUse",
    "PreToolUse:",
    "Tool permission request failed",
    "Interrupted by user",
)
_STOPPED = ("Command timed out after", "This command was cut off", "[Request interrupted by user")
# Without `is_error`, the command is still running.
_ELSEWHERE = (
    "Command running in background with ID",
    "Command did not complete within",
    "Command was manually backgrounded",
)
_EXIT_CODE = re.compile(r"Exit code (-?\d{1,10})(?:\n|$)")
_CWD_RESET = "Shell cwd was reset to "


def shell_result(
    at: str, call: str, text: str, *, failed: bool, denied: bool, cwd: str
) -> ToolResult:
    if denied or text.startswith(_NOT_RUN if failed else _ELSEWHERE):
        return ToolResult(at, call, "unknown", cwd=cwd)
    before, reset, folder = text.rpartition(_CWD_RESET)
    if reset and "\n" not in folder.strip():
        text = before
    if not failed:
        return ToolResult(at, call, "ok", text, partial=text.startswith("<persisted-"), cwd=cwd)
    if any(sign in text[:200] or sign in text[-600:] for sign in _STOPPED):
        return ToolResult(at, call, "unknown", cwd=cwd)
    code = _EXIT_CODE.match(text)
    if code:
        return ToolResult(at, call, "error", text[code.end() :], int(code[1]), cwd=cwd)
    return ToolResult(at, call, "error", text, cwd=cwd)
