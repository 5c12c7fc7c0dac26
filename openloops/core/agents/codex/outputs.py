"""What the text that Codex gave the model says about how a command ended."""

import re
from typing import Any, NamedTuple

from openloops.core.nested import dig
from openloops.core.transcript.events import Outcome
from openloops.core.transcript.records import decode_json, text_at

# The lines that Codex puts above a command's output.
_FRAME = re.compile(
    r"(?:(?:Chunk ID|Wall time|Exit code|Process (?:exited|running)|Original token count"
    r"|Total output lines|Script (?:completed|failed|running|terminated))\b.*\n)+Output:\n?"
)
_EXIT_CODE = re.compile(r"(?:Exit code:|exited with code) (-?\d{1,10})")
_RUNNING = re.compile(r"running with (session|cell) ID (\S+)")
# These notices hold counts, which would make two runs that failed alike look different.
_CUT_NOTICE = re.compile(r"(?:Warning: truncated output .*\n)?Total output lines: \d+\n+")
_CUT = re.compile(r"…\d+ (?:tokens|chars) truncated…")
# A script that prints only a command's output often adds its exit code or session on a last line.
_PRINTED = re.compile(r"\[?(exit(?:[ _]?code)?|session(?:[ _]?id)?)[=: ]+(-?\d{1,10})\]?", re.I)
_TIMED_OUT = "command timed out after"
# The exit codes of a command that the client killed, and of one that got Ctrl+C.
_STOPPED = (-1, 130)


class Progress(NamedTuple):
    """How far a command has come."""

    outcome: Outcome = "unknown"
    output: str = ""
    exit_code: int | None = None
    handle: str = ""  # While it is still running, later calls name it by this.


def exited(code: int | None, output: str) -> Progress:
    if code is None or code in _STOPPED or output.startswith(_TIMED_OUT):
        return Progress()
    return Progress("error" if code else "ok", _uncut(output), code)


def texts_of(output: Any) -> list[str]:
    """A tool's output is a text, a list of blocks or, in early releases, an object."""
    if isinstance(output, list):
        return [text_at(block, "text") for block in output]
    return [text_at(output) or text_at(output, "content")]


def progress_of(output: Any) -> Progress:
    """How far a command has come, by its output.

    Text without Codex's heading is a reason for not running the command, so it has no outcome.
    """
    first, *others = texts_of(output) or [""]
    frame = _FRAME.match(first)
    if not frame:
        return _from_json(first) or Progress()
    head, texts = frame[0], list(filter(None, [first[frame.end() :], *others]))
    if running := _RUNNING.search(head):
        return Progress(output=_printed(texts).output, handle=f"{running[1]} {running[2]}")
    if head.startswith("Script completed"):
        return _printed(texts)
    if head.startswith("Script failed"):
        return _script_failure(_printed(texts))
    code = _EXIT_CODE.search(head)
    return exited(int(code[1]) if code else None, "\n".join(texts))


def _script_failure(printed: Progress) -> Progress:
    """A script also fails when one of its commands is refused, and that has no outcome."""
    if re.search(r"[Rr]eject|aborted by user", printed.output.rpartition("Script error:")[2]):
        return Progress()
    return Progress("error", printed.output, printed.exit_code or None)


def _printed(texts: list[str]) -> Progress:
    """A script counts as one command, with all that it printed and the worst of its outcomes."""
    runs = [_from_json(text) or _from_last_line(text) for text in texts]
    if not runs:
        return Progress("ok")
    worst = max(runs, key=_badness)
    return worst._replace(output="\n".join(run.output for run in runs if run.output))


def _badness(run: Progress) -> tuple[str, bool, bool]:
    """A sort key. The worst run is unfinished, then unsuccessful, then one with a known code."""
    return run.handle, run.outcome != "ok", run.exit_code is not None


def _from_json(text: str) -> Progress | None:
    result = decode_json(text) if text.startswith("{") else None
    output = dig(result, "output")
    if not isinstance(output, str):
        return None
    code = dig(dig(result, "metadata") or result, "exit_code")
    if isinstance(code, int):
        return exited(code, output)
    session = dig(result, "session_id")
    return Progress(output=_uncut(output), handle=f"session {session}") if session else None


def _from_last_line(text: str) -> Progress:
    if _FRAME.match(text) and not text.startswith("Script"):
        return progress_of(text)
    before, _, last = text.rstrip().rpartition("\n")
    printed = _PRINTED.fullmatch(last)
    if not printed:
        # As with a pipeline, the status is hidden and only the output can show a failure.
        return Progress("ok", _uncut(text))
    if printed[1].lower().startswith("exit"):
        return exited(int(printed[2]), before)
    return Progress(output=_uncut(before), handle=f"session {printed[2]}")


def _uncut(output: str) -> str:
    if notice := _CUT_NOTICE.match(output):
        output = output[notice.end() :]
    return _CUT.sub("\n…\n", output) if " truncated…" in output else output
