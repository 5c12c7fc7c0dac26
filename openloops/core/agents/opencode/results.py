"""How an OpenCode tool call ended. A command that failed still has the status `completed`."""

from openloops.core.agents.opencode.shapes import ToolFacts, ToolState
from openloops.core.agents.tools import exited
from openloops.core.text import regex
from openloops.core.transcript.events import ToolResult
from openloops.core.transcript.records import decode_json, list_at, text_at

_REFUSED = r"user (?:rejected permission|dismissed this question)"
_NOT_RUN = rf"(?i){_REFUSED}|\b(?:aborted|interrupted|cancelled)\b|specified a rule"
# The notes about a shortened output name a file that differs for every run.
_NOTE_BEFORE = r"\A\.\.\.output truncated\.\.\.\s+Full output saved to: .*\s*"
_NOTE_AFTER = r"\n\n<(?:shell|bash)_metadata>\n"
_NOTE_OF_VERSION_2 = r"Exited with code -?\d+|\[\w.{0,200}(?:truncated|saved to).{0,400}\]"


def result_of(at: str, call: str, state: ToolState, *, is_command: bool) -> ToolResult | None:
    """None if the call has not ended."""
    if state.status == "error":
        did_not_run = is_command or regex(_NOT_RUN).search(_error_of(state)[:200])
        return ToolResult(at, call, "unknown" if did_not_run else "error")
    if state.status != "completed":
        return None
    if not is_command:
        return ToolResult(at, call, "ok")
    facts = state.metadata or ToolFacts()
    if type(facts.exit) is not int:  # It was aborted, timed out, or went on in the background.
        return ToolResult(at, call, "unknown")
    return exited(at, call, facts.exit, _output_of(state))


def was_refused(state: ToolState) -> bool:
    """Whether the user said no and gave no reason, at which OpenCode ends the turn."""
    error = _error_of(state)[:200] if state.status == "error" else ""
    return bool(error and regex(_REFUSED).search(error)) and "feedback" not in error


def _error_of(state: ToolState) -> str:
    return (
        text_at(state.error) or f"{text_at(state.error, 'type')} {text_at(state.error, 'message')}"
    )


def _output_of(state: ToolState) -> str:
    output = text_at(decode_json(state.output))
    if output.startswith("..."):
        output = regex(_NOTE_BEFORE).sub("", output)
    if output.endswith("_metadata>"):
        output = regex(_NOTE_AFTER).split(output)[0]
    if not output:
        blocks = [text_at(block, "text") for block in list_at(decode_json(state.content))]
        output = "\n".join(one for one in blocks if not regex(_NOTE_OF_VERSION_2).fullmatch(one))
    return "" if output == "(no output)" else output
