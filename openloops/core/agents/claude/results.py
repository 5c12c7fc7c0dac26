"""What the text of a shell call's result says about how the command ended."""

from openloops.core.transcript.events import ToolResult

# A failed result that starts with one of these means that the command never ran.
_NOT_RUN = (
    "<tool_use_error>",
    "The user doesn't want to",
    "[Request interrupted",
    "[Tool call interrupted",
    "Permission to use ",
    "Permission for this ",
    "Claude requested permissions",
    "This command requires approval",
    "This Bash command contains multiple operations",
    "Hook PreToolUse",
    "PreToolUse:",
    "Tool permission request failed",
    "Interrupted by user",
    "User rejected tool use",
)
# So does one of these in its first line, which then opens with the command or a hook's name.
_REFUSALS = (
    "was blocked. For security",
    "requires approval",
    "require approval",
    "blocked by hook",
)
# The client puts such a line at either end of the output of a command that it stopped.
_STOPPED = (
    "Command timed out after",
    "This command was cut off",
    "[Request interrupted by user",
    "<error>Command was aborted",
)
# A successful result that starts with one of these means that the command has not ended.
_UNFINISHED = (
    "[Request interrupted by user",
    "Command running in background with ID",
    "Command did not complete within",
    "Command was manually backgrounded",
)
# Lines that the client puts after the output.
_TRAILERS = ("Shell cwd was reset to ", "[rerun: ")
_NO_OUTPUT = "(Bash completed with no output)"
_EXIT_CODE = "Exit code "
_PERSISTED = "<persisted-output>"
# The client's own words lie within this many characters of either end of a result.
_FRAME = 600


def shell_result(
    at: str, call: str, text: str, *, failed: bool, denied: bool, cwd: str
) -> ToolResult:
    """`denied` means that the record itself shows that the command did not run to its end."""
    if denied or text.startswith(_NOT_RUN if failed else _UNFINISHED):
        return ToolResult(at, call, "unknown", cwd=cwd)
    text = _without_trailers(text)
    code = None
    if failed:
        first, _, rest = text.partition("\n")
        code = _exit_code(first.removeprefix("Error: "))
        is_refused = code is None and any(words in first for words in _REFUSALS)
        if is_refused or _was_stopped(text):
            return ToolResult(at, call, "unknown", cwd=cwd)
        text = text if code is None else rest
    partial = text.startswith(_PERSISTED)
    if partial:
        text = _preview(text)
    output = "" if text == _NO_OUTPUT else text
    return ToolResult(at, call, "error" if failed else "ok", output, code, partial, cwd)


def _without_trailers(text: str) -> str:
    for _ in _TRAILERS:
        start = text.rfind("\n", 0, -1) + 1
        if not text.startswith(_TRAILERS, start):
            break
        text = text[: max(start - 1, 0)]
    return text


def _exit_code(line: str) -> int | None:
    number = line[len(_EXIT_CODE) :]
    is_number = len(number) <= 11 and number.removeprefix("-").isdecimal()
    return int(number) if line.startswith(_EXIT_CODE) and is_number else None


def _was_stopped(text: str) -> bool:
    """Whether the client stopped the command.

    Only the first and last lines count, because a test can report a timeout of its own further in.
    """
    lines = text[:_FRAME].split("\n")[:2] + text[-_FRAME:].rstrip().split("\n")[-2:]
    return any(line.startswith(_STOPPED) for line in lines)


def _preview(text: str) -> str:
    """The start of the output, without the path of the rest, which differs for every call."""
    _, found, preview = text.partition("\nPreview (")
    if not found:
        return ""
    after_heading = preview.partition("\n")[2]
    return after_heading.rpartition("</persisted-output>")[0].removesuffix("\n...\n")
