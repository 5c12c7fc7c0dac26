"""Telling what a person or the agent said from what the client wrote around it."""

import re
from typing import Any

from openloops.core.agents.codex.shapes import Content
from openloops.core.transcript.markup import ATTACHMENT, inside, without_elements
from openloops.core.transcript.records import decode_json, text_at

# A timer, a hook or a subagent sends these as if they were the user's own messages.
FROM_A_MACHINE = ("<heartbeat>", "<hook_prompt", "<subagent_notification>")
# `/import` ends its copy of another agent's session with this reply.
END_OF_IMPORT = "<EXTERNAL SESSION IMPORTED>"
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
    """What may have been typed in a message to the model, where context has the user's role too."""
    if isinstance(content, list):
        texts = [block.text or "" for block in content]
    else:
        texts = [content or ""]
    return typed_words("\n\n".join(text for text in texts if not _is_context(text.strip())))


def _is_context(text: str) -> bool:
    """Whether Codex injected the text. Each release adds kinds, but nearly all are one element."""
    tag = _ELEMENT.match(text)
    if tag and (tag[0] == text or text.endswith(f"</{tag[1]}>")):
        return True
    return not text or text.startswith(_CLIENT_NOTES)


def spoken_words(text: str) -> str:
    """A reply as the user saw it: without citations, directives, or a plan that was shown apart."""
    hidden = (_CITATIONS, _PLAN) if plan_in(text) else (_CITATIONS,)
    text = without_elements(text, hidden)
    if "::" in text:
        text = _DIRECTIVE.sub("", text)
    return text.strip()


def plan_in(text: str) -> str:
    """The plan that a reply proposes, or "". A tag in the middle of a line is only a mention."""
    opens_a_line = f"\n<{_PLAN}>" in f"\n{text}"
    return inside(text, _PLAN) if opens_a_line and f"</{_PLAN}>" in text else ""


def directed(text: str, directive: str, attribute: str) -> list[str]:
    """The attribute's values in a reply's directives, such as `url` in `::git-create-pr{…}`."""
    if f"::{directive}{{" not in text:
        return []
    values = []
    for name, body in _DIRECTIVE.findall(text):
        if name == directive:
            values += re.findall(rf'\b{attribute}="([^"]+)"', body)
    return values


def error_words(error: Any) -> str:
    """An error's message. Where Codex passed on the API's answer as JSON, it is taken from that."""
    text = text_at(error) or text_at(error, "message")
    answer = decode_json(text)
    inner = text_at(answer, "error", "message") or text_at(answer, "detail")
    return inner or text or "The turn ended in an error."


def summary_body(text: str) -> str:
    """A compaction summary without the client's instructions before it."""
    return (text.partition("\n")[2] if text.startswith(_SUMMARY_PREAMBLE) else text).strip()
