"""Telling what a person or the agent said from what the client wrote in their name."""

import re
from typing import Any

from msgspec import Raw

from openloops.core.agents.claude.shapes import ClaudeBlock
from openloops.core.transcript.markup import inside, without_elements
from openloops.core.transcript.records import part

INTERRUPT = "[Request interrupted by user"
HOOK_FEEDBACK = "Stop hook feedback:"
NOTIFICATION = "<task-notification>"
COMMAND = ("<command-name>", "<command-message>")
LOCAL_OUTPUT = ("<local-command-", "<bash-input>", "<bash-stdout>", "<bash-stderr>")
FROM_A_MACHINE = (NOTIFICATION, "<teammate-message", "<agent-notification", "<bash-notification")
_CLIENT_NOTES = (
    "Caveat: The messages below",
    "Operation stopped by hook",
    HOOK_FEEDBACK,
    "Unknown slash command:",
    "Unknown skill:",
    "<user-memory-input>",
    "[Image: source:",
    "[Image: original",
)
# Context that the client or an editor wraps around the words that were typed.
_CONTEXT = (
    "system-reminder",
    "system_instruction",
    "ide_opened_file",
    "ide_selection",
    "ide_diagnostics",
    "user-prompt-submit-hook",
    "session-start-hook",
)
_NEVER_PROMPTS = ("/exit", "/quit", "/clear", "/compact", "/resume")
_SUMMARY_PREAMBLE = "This session is being continued from a previous conversation"
_SUMMARY_TAILS = (
    "If you need specific details from before compaction",
    "Please continue the conversation from where we left",
    "Continue the conversation from where it left off",
)
PLACEHOLDERS = ("No response requested.", "(no content)")
# These match whole banners only, because a real reply may well begin "API error handling is added".
_BANNER = re.compile(
    r"API Error(?:: | \()|Claude (?:AI )?usage limit reached[|.]|Credit balance is too low"
    r"|You['’]ve (?:hit|reached) your [\w -]{0,30}limit ?(?:[·∙•]|$)|Prompt is too long$"
    r"|(?:Not logged in|Invalid API key) [·∙]|Please run /login [·∙]"
    r"|[\w-]{1,12} limit reached [·∙]"
)

_content = part(str | list[ClaudeBlock])


def text_of(content: Raw | str | list[ClaudeBlock] | None) -> str:
    found: Any = _content(content) if isinstance(content, Raw) else content
    if isinstance(found, list):
        return "\n\n".join(block.text for block in found if block.type == "text" and block.text)
    return found or ""


def typed_words(text: str) -> str:
    """What may have been typed, or "" for text that is plainly the client's.

    This decides what counts as a message, so it must not change. To leave out more, see
    `wrappers.persons_words`.
    """
    text = without_elements(text, _CONTEXT).strip()
    made = (INTERRUPT, *COMMAND, *LOCAL_OUTPUT, *FROM_A_MACHINE, *_CLIENT_NOTES)
    return "" if text.startswith(made) else text


def command_line(text: str) -> str:
    """The command as it was typed, such as `/review 41`, or "" for one that no agent is given."""
    name = "/" + inside(text, "command-name").lstrip("/")
    return "" if name in _NEVER_PROMPTS else f"{name} {inside(text, 'command-args')}".strip()


def is_housekeeping_command(words: str) -> bool:
    """Whether the words are a command such as `/compact`, which some clients record as typed."""
    return words.startswith("/") and words.split(None, 1)[0] in _NEVER_PROMPTS


def words_of_refusal(result: str) -> str | None:
    """What the user typed on refusing a tool call, or None if the result is no such refusal."""
    _, said, words = result.partition("the user said:\n")
    return words.strip() if said and result.startswith("The user doesn't want") else None


def is_expansion(injected: str) -> bool:
    """Whether text injected right after a slash command is that command's prompt."""
    return not injected.startswith(
        ("<system-reminder>", "Continue from where", *LOCAL_OUTPUT, *_CLIENT_NOTES)
    )


def is_summary(text: str) -> bool:
    return text.startswith(_SUMMARY_PREAMBLE)


def summary_body(text: str) -> str:
    """A compaction summary without the client's instructions around it."""
    text = without_elements(text, _CONTEXT)
    if is_summary(text):
        first_line, _, rest = text.partition("\n")
        before, heading, after = rest.partition("\nSummary:\n")
        after_first_sentence = first_line.partition(". ")[2]
        text = after if heading else (before or after_first_sentence)
    for tail in _SUMMARY_TAILS:
        text = text.partition(tail)[0]
    return text.strip().removeprefix("Summary:").strip()


def recap_body(text: str) -> str:
    """A recap without the closing hint on how to turn recaps off."""
    before, bracket, hint = text.rpartition("(")
    return (before if bracket and "recaps in /config" in hint else text).strip()


def is_banner(text: str, *, synthetic: bool = False) -> bool:
    """Whether a reply is really the client's notice of an error or a limit.

    A `synthetic` reply is known to be the client's own, so any wording of trouble will do.
    """
    if synthetic and re.search("(?i)error|limit|timed out|overloaded|log ?in", text[:200]):
        return True
    return bool(_BANNER.match(text)) and "\n\n" not in text
