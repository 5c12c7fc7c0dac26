"""What the parts of a response in VS Code mean: words, calls and questions."""

from typing import Any, NamedTuple

from openloops.core.agents.tools import exited
from openloops.core.agents.uris import path_of
from openloops.core.nested import dig
from openloops.core.text import regex
from openloops.core.transcript.events import Outcome, ToolResult
from openloops.core.transcript.records import list_at, text_at

# The kinds of part that are a call. The reader's table of tools uses the same names.
TERMINAL, EDIT, QUESTION, TODOS = "terminal", "edit", "question", "todoList"
_DENIED, _SKIPPED = 0, 5  # How a request to approve a call was answered.


class Invocation(NamedTuple):
    tool: str
    given: dict[str, Any]
    outcome: Outcome | None  # None if it has not ended.
    exit_code: int | None = None
    output: str = ""
    by: str = ""  # The subagent that made it.

    def result(self, at: str, call: str) -> ToolResult | None:
        if self.exit_code is not None:
            return exited(at, call, self.exit_code, self.output)
        return ToolResult(at, call, self.outcome) if self.outcome else None


def words_of(part: Any) -> str:
    """The text that a part adds. A file that a sentence names is a part of its own."""
    kind = dig(part, "kind")
    if dig(part, "subAgentInvocationId"):
        return ""
    if kind is None:
        return text_at(part, "value")
    if kind == "markdownContent":
        return text_at(part, "content", "value")
    if kind != "inlineReference":
        return ""
    reference = part.get("inlineReference")
    path = path_of(dig(reference, "uri") or reference)
    name = text_at(part, "name") or text_at(reference, "name") or regex(r"[/\\]").split(path)[-1]
    return f"`{name}`" if name else ""


def without_stray_fences(pieces: list[str], *, after_edit: bool) -> str:
    """The words between two calls, without the fence that closes an edit or opens the next."""
    text = "".join(pieces)
    if after_edit:
        text = regex(r"\A\s*`{3,}[ \t]*(?:\n|\Z)").sub("", text)
    if "```" in text[-40:] and text.count("```") % 2:
        text = regex(r"`{3,}\w{0,20}\s{0,20}\Z").sub("", text)
    return text


def invocation_in(part: Any) -> Invocation | None:
    kind = dig(part, "kind")
    if kind in ("toolInvocationSerialized", "toolInvocation"):
        return _tool(part)._replace(by=text_at(part, "subAgentInvocationId"))
    if kind in ("textEditGroup", "notebookEditGroup"):
        outcome: Outcome = "unknown" if part.get("done") is False else "ok"
        return Invocation(EDIT, {"path": path_of(part.get("uri"))}, outcome)
    if kind == "questionCarousel":
        questions = list(map(_question, list_at(part, "questions")))
        is_answered = part.get("isUsed") or part.get("data")
        return Invocation(QUESTION, {"questions": questions}, "ok" if is_answered else None)
    if kind == "confirmation":
        words = " ".join(filter(None, (_text(part.get("title")), _text(part.get("message")))))
        return Invocation(QUESTION, {"question": words}, "ok" if part.get("isUsed") else None)
    return None


def _question(question: Any) -> dict[str, Any]:
    words = _text(dig(question, "message")) or _text(dig(question, "title"))
    return {"question": words or text_at(question, "question"), "options": dig(question, "options")}


def _tool(part: dict[str, Any]) -> Invocation:
    data, confirmed = part.get("toolSpecificData"), part.get("isConfirmed")
    was_refused = confirmed is False or dig(confirmed, "type") in (_DENIED, _SKIPPED)
    outcome: Outcome | None = "unknown" if was_refused else "ok"
    if part.get("isComplete") is False:
        outcome = None
    if dig(data, "kind") == TERMINAL:
        return _command(data, has_run=not was_refused)
    if isinstance(todos := dig(data, "todoList"), list):
        listed = [{"content": dig(one, "title"), "status": dig(one, "status")} for one in todos]
        return Invocation(TODOS, {"todos": listed}, outcome)
    return Invocation(text_at(part, "toolId"), {}, outcome)


def _command(data: Any, *, has_run: bool) -> Invocation:
    line = data.get("commandLine")
    # The client's own edit only adds a prefix or drops a `cd`, so the model's words say more.
    forms = (text_at(line, form) for form in ("userEdited", "original", "toolEdited"))
    command = next(filter(None, forms), text_at(data, "command"))
    given = {"command": command, "directory": path_of(data.get("cwd"))}
    code = dig(data, "terminalCommandState", "exitCode")
    # 130 is the status of a command that the user stopped.
    if not has_run or type(code) is not int or code == 130:
        return Invocation(TERMINAL, given, "unknown")
    output = text_at(data, "terminalCommandOutput", "text").replace("\r\n", "\n")
    return Invocation(TERMINAL, given, None, code, output)


def _text(value: Any) -> str:
    """Some texts are plain, and some are markdown objects."""
    return text_at(value) or text_at(value, "value")
