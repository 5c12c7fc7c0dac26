"""What a predicate's text says about whether to run it, in which shell, and what to watch."""

import re
from itertools import pairwise

from openloops.core import shell_tokens
from openloops.core.github.steps import Role, steps_of

# Programs whose failure to connect matters however deep in a script they are called.
NETWORK_TOOLS = ("gh", "curl", "wget", "git", "ssh", "dig")
_LOOK_UPS = ("command", "which", "type", "hash")
# What dash refuses or misreads. A false match costs nothing, since bash reads POSIX shell too.
_BASHISM = re.compile(
    r"\[\[\s|\s==\s|<<<|[<>]\(|\|&|\$'|(?<!\$)\(\(|\w=\(|\bpipefail\b|\becho -[eE]"
    r"|\$\{\w+(?:[/^,\[]|:\d)|\{[\w./-]*(?:,|\.\.)[\w./,-]*\}"
    r"|(?:^|[;&|(!])\s*(?:source|type|command -v)\s"  # For "not installed", dash exits 127.
)


def called(command: str) -> set[str]:
    """The programs that the command runs without first asking whether they are installed."""
    commands = [step.command for step in steps_of(command).in_order]
    looked_up = {word for one in commands if one.name in _LOOK_UPS for word in one.arguments}
    return {one.program for one in commands} - looked_up


def to_watch(command: str) -> set[str]:
    """The programs whose failure might show in neither the exit status nor stderr."""
    names = {*NETWORK_TOOLS}
    if re.search(r"\btimeout\s", command):
        names.add("timeout")
    for step in steps_of(command).in_order:
        is_file_name = re.fullmatch(r"\w[\w.+-]{0,99}", step.command.program)
        if is_file_name and (step.role is not Role.MUST_PASS or hides_errors(command)):
            names.add(step.command.program)
    return names


def hides_errors(command: str) -> bool:
    return "2>" in command or "|&" in command or needs_bash(command)


def needs_bash(command: str) -> bool:
    """A POSIX shell reads `check &>/dev/null` as a background job, which always exits 0."""
    return "&>" in command


def prefers_bash(command: str) -> bool:
    """Agents write for bash, and on macOS `sh` is bash, so such a command worked for its author."""
    return bool(_BASHISM.search(command))


def why_not_to_run(command: str) -> str:
    """Why running the command could prove nothing, or ""."""
    try:
        steps_of(command)
        blank = _blank_in(command)
    except RecursionError:
        return "it is nested too deeply to be read"
    if blank:
        return f"{blank} was never filled in"
    if shell_tokens.tokens(command)[-1:] == ["&"]:
        return "a command that ends in & exits 0 whatever it finds"
    return ""


def _blank_in(command: str) -> str:
    """A blank such as `<owner>`, which the shell would take for two redirections; or ""."""
    tokens = shell_tokens.tokens(command)
    for before, word in pairwise(tokens):
        if before == "<" and re.fullmatch(r"[A-Za-z][\w-]*", word) and f"<{word}>" in command:
            return f"<{word}>"
    inner = (text for token in tokens for text in shell_tokens.substitutions(token))
    return next(filter(None, map(_blank_in, inner)), "")
