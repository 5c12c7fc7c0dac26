"""Telling what a person or the agent said from what the client wrote around it."""

import re
from typing import Any

from openloops.core.agents.codex.shapes import Content, list_at, text_at
from openloops.core.transcript.markup import inside, without_elements
from openloops.core.transcript.records import part

ATTACHMENT = "[an attachment]"
# Sent as the user's own message, by a timer or a hook.
FROM_A_MACHINE = ("<heartbeat>", "<hook_prompt", "<subagent_notification>")
_CONTEXT = (
    "environment_context",
    "user_instructions",
    "system_instruction",
    "system-reminder",
    "turn_aborted",
    "user_shell_command",
    "user_action",
)
_SUMMARY_PREAMBLE = "Another language model started to solve this problem"
_CLIENT_NOTES = (
    "# AGENTS.md instructions",
    "Warning: apply_patch was requested via",
    "Warning: The maximum number of unified exec",
    _SUMMARY_PREAMBLE,
)
_ELEMENT = re.compile(r"</?([\w-]+)[^>\n]{0,200}>")
# Editors and the desktop app put open files and attachments above this heading.
_REQUEST = re.compile(r"^#{1,2} My request(?: for Codex)?:", re.MULTILINE)
# Lines that the desktop app turns into buttons. A `code-comment` is a review's finding.
_DIRECTIVE = re.compile(r"^::(?!code-comment)([a-z][\w-]*)\{(.*)\}[ \t]*$", re.MULTILINE)
_CITATIONS = "oai-mem-citation"
_PLAN = "proposed_plan"

_json = part(Any)


def text_of(content: Content) -> str:
    if isinstance(content, list):
        return "\n\n".join(block.text for block in content if block.text)
    return content or ""


def typed_words(text: str) -> str:
    """What was typed, in a message that the client announced as the user's."""
    text = without_elements(text, _CONTEXT).strip()
    if text.startswith(("#", "<")) and (heading := _REQUEST.search(text)):
        return text[heading.end() :].strip() or ATTACHMENT
    return text


def unannounced_words(content: Content) -> str:
    """What may have been typed, in a message as the model got it: context has the same role."""
    texts = (
        [block.text or "" for block in content] if isinstance(content, list) else [content or ""]
    )
    return typed_words("\n\n".join(text for text in texts if not _is_context(text.strip())))


def _is_context(text: str) -> bool:
    """Each release injects new kinds, but nearly all are one whole element."""
    tag = _ELEMENT.match(text)
    if tag and (tag[0] == text or text.endswith(f"</{tag[1]}>")):
        return True
    return not text or text.startswith(_CLIENT_NOTES)


def spoken_words(text: str) -> str:
    """A reply as its reader saw it, without a plan that was shown apart."""
    text = without_elements(text, (_CITATIONS, _PLAN) if plan_in(text) else (_CITATIONS,))
    return (_DIRECTIVE.sub("", text) if "::" in text else text).strip()


def plan_in(text: str) -> str:
    return inside(text, _PLAN) if f"\n<{_PLAN}>" in f"\n{text}" and f"</{_PLAN}>" in text else ""


def directed(text: str, directive: str, attribute: str) -> list[str]:
    """That attribute of each such directive in a reply."""
    if f"::{directive}{{" not in text:
        return []
    lines = (body for name, body in _DIRECTIVE.findall(text) if name == directive)
    return [value for body in lines for value in re.findall(rf'\b{attribute}="([^"]+)"', body)]


def worded(questions: list[Any]) -> str:
    return " ".join(filter(None, map(_worded, questions)))


def _worded(question: Any) -> str:
    words = text_at(question, "question") or text_at(question, "title")
    labels = [text_at(one) or text_at(one, "label") for one in list_at(question, "options")]
    return f"{words} ({' / '.join(labels)})" if labels else words


def error_words(error: Any) -> str:
    """The client passes on the API's own answer as JSON when it has no words for it."""
    text = text_at(error) or text_at(error, "message")
    answer = _json(text)
    inner = text_at(answer, "error", "message") or text_at(answer, "detail")
    return inner or text or "The turn ended in an error."


def summary_body(text: str) -> str:
    """A compaction summary without the client's instructions before it."""
    return (text.partition("\n")[2] if text.startswith(_SUMMARY_PREAMBLE) else text).strip()
