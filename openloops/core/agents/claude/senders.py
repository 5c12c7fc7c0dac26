"""Who sent a prompt to Claude Code: a person, a script, a scheduler or another agent."""

import re
from typing import Any

from openloops.core.agents.claude import speech
from openloops.core.agents.claude.shapes import ClaudeRecord
from openloops.core.agents.wrappers import is_from_conductor
from openloops.core.nested import dig
from openloops.core.transcript.markup import is_json

# Zed, Conductor and most other front ends that people type in are built on the TypeScript SDK.
_FRONT_ENDS = ("claude-vscode", "claude-desktop", "claude-jetbrains", "remote", "sdk-ts")


def is_from_machine(text: str, origin: Any) -> bool:
    return text.startswith(speech.FROM_A_MACHINE) or dig(origin, "kind") not in (None, "human")


def is_known_to_be_typed(record: ClaudeRecord) -> bool:
    return bool(dig(record.origin, "kind") == "human" or record.prompt_source == "typed")


def is_scripted(record: ClaudeRecord, text: str, *, is_first: bool) -> bool:
    """Whether a script sent this prompt. In doubt we say no, since yes hides the session."""
    entrypoint = str(record.entrypoint)
    if is_known_to_be_typed(record) or entrypoint.startswith(_FRONT_ENDS):
        return False
    if is_from_conductor(text):
        return False
    if entrypoint == "sdk-py":
        # Both scripts and chat front ends use it, but a script seldom sends a second prompt.
        return is_first
    if record.prompt_source:
        return bool(record.prompt_source == "sdk")
    return entrypoint.startswith("sdk-")


def scheduled_task(text: str) -> tuple[str, str] | None:
    """The name and the instructions of a run that the desktop app's scheduler began, if it did."""
    if not text.startswith("<scheduled-task"):
        return None
    tag, _, rest = text.partition(">")
    named = re.search(r'\bname="([^"]*)"', tag)
    name = named[1] if named else ""
    return name, rest.replace("</scheduled-task>", "").strip() or name


def teammates_assignment(record: ClaudeRecord, text: str) -> str:
    """What another agent asked of this one, if this one is a teammate and not the team's lead."""
    is_teammate = record.team_name and record.agent_name not in (None, "team-lead")
    if not is_teammate or not text.startswith("<teammate-message"):
        return ""
    body = text.partition(">")[2].partition("</teammate-message>")[0].strip()
    return str(record.agent_name) if not body or is_json(body) else body
