"""Taking off what clients, editors and wrappers such as Conductor put around a person's words.

People also type and paste tags and JSON. So neither is taken for a machine's by its form alone: an
element must have a name of the kind that programs use, and stand at an edge of the prompt.
"""

import re

from openloops.core.text import word_set
from openloops.core.transcript.records import decode_json

# An element is a program's if its name has one of these parts, as `<system-instruction>` has.
_PROGRAM_WORDS = word_set(
    """system ide hook caveat reminder reminders notification notice heartbeat tick scheduled
    teammate peer conductor injected"""
)
_PROGRAM_ELEMENTS = word_set(
    """cross-session-message agent-message environment_context environment_details session_context
    additional_context browser_context app-context git_status user_instructions turn_aborted
    command-stdout command-stderr mcp-resource-update mcp-polling-update"""
)
# People write these themselves, when they work on a prompt for a model.
_PEOPLES_ELEMENTS = word_set("system system_prompt system-prompt")
# JSON with one of these keys is a client's note about a task or an agent.
_BOOKKEEPING_KEYS = word_set("task_type tool_use_id hook_event_name idleReason")
_NOTICES = (
    "Another Claude session sent a message",
    "[SYSTEM NOTIFICATION",
)
_WHOLE_NOTICES = ("Tool loaded.", "<<autonomous-loop>>", "<<autonomous-loop-dynamic>>")

_OPENING_TAG = re.compile(r"\s*<([a-z][\w-]{0,60})(?:\s[^<>]{0,2000})?>")
_CLOSING_TAG = re.compile(r"</([a-z][\w-]{0,60})>\s*$")
_PASTE_TAG = re.compile(r"</?pasted_content\b[^<>]{0,100}>")
# Each element at the end costs a copy of the text, and no client adds nearly this many.
MOST_TRAILING_ELEMENTS = 32


def persons_words(text: str) -> str:
    """The text without a program's additions, or "" if a program wrote all of it."""
    if "<" in text:
        text = _without_trailing_elements(_without_leading_elements(text))
        text = _PASTE_TAG.sub("", text).strip()
    if text.startswith(_NOTICES) or text in _WHOLE_NOTICES or _is_bookkeeping(text):
        return ""
    return text


def beside_pastes(text: str) -> str:
    """What was typed before and after the pasted blocks, or "" if nothing was pasted."""
    pieces = _PASTE_TAG.split(text)
    if len(pieces) == 1:
        return ""
    # The tags open and close in turn, so every second piece is outside them.
    return persons_words("\n".join(pieces[::2]).strip())


def is_from_conductor(text: str) -> bool:
    """Conductor drives an agent as a script would, but it relays what a person types."""
    return text.lstrip().startswith("<system") and "inside Conductor" in text[:2000]


def _is_programs(name: str) -> bool:
    if name in _PEOPLES_ELEMENTS:
        return False
    return name in _PROGRAM_ELEMENTS or not _PROGRAM_WORDS.isdisjoint(re.split("[-_]", name))


def _without_leading_elements(text: str) -> str:
    position = 0
    while (tag := _OPENING_TAG.match(text, position)) and _is_programs(tag[1]):
        closing = f"</{tag[1]}>"
        if tag[0].endswith("/>"):
            position = tag.end()
        elif (end := text.find(closing, tag.end())) >= 0:
            position = end + len(closing)
        else:
            break
    return text[position:]


def _without_trailing_elements(text: str) -> str:
    """Only an element that starts its own line goes. Inside a sentence it is being quoted."""
    for _ in range(MOST_TRAILING_ELEMENTS):
        tag = _CLOSING_TAG.search(text[-100:])
        start = text.rfind(f"\n<{tag[1]}") if tag and _is_programs(tag[1]) else -1
        if start < 0:
            break
        text = text[:start].rstrip()
    return text


def _is_bookkeeping(text: str) -> bool:
    note = decode_json(text) if text.startswith("{") else None
    # A client writes its JSON on one line, whereas what people paste is mostly laid out.
    return isinstance(note, dict) and "\n" not in text and not _BOOKKEEPING_KEYS.isdisjoint(note)
