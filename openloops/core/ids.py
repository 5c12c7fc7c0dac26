"""Session ids, source labels, store keys and project names."""

import re
from collections.abc import Iterable
from itertools import pairwise

from openloops.core.errors import UsageError

OPEN, ARCHIVE = STATES = ("open", "archive")
KINDS = ("question", "handoff", "deferred", "waiting", "failing", "cut-off", "unfinished")
RESUME_COMMANDS = {"claude": ("claude", "--resume"), "codex": ("codex", "resume")}
SHORT_ID = 8

# Safe as a file name and as a command's argument: not hidden, and not like a flag.
_SAFE = re.compile(r"[A-Za-z0-9_][A-Za-z0-9._-]{0,199}")
_KEY = re.compile(rf"[^/.][^/]*/(?:{OPEN}|{ARCHIVE})/(?!README\.md)[^/.][^/]*\.md")
SAFE_NAMES = "letters, digits, '.', '_' and '-', not starting with '.' or '-'"


def is_safe(name: str) -> bool:
    return _SAFE.fullmatch(name) is not None


def checked_source(source: str) -> str:
    if not is_safe(source):
        raise UsageError(f"{source!r} cannot be a source label; use {SAFE_NAMES}")
    return source


def as_label(text: str) -> str:
    """`My Mac.Local` gives `my-mac.local`."""
    return re.sub(r"[^A-Za-z0-9._-]+", "-", text).lstrip("-.").rstrip("-").lower()[:200] or "local"


def digest_key(source: str, state: str, session_key: str) -> str:
    """Where a digest lies in a store."""
    if state not in STATES:
        raise UsageError(f"{state!r} is not a state; use open or archive")
    if not is_safe(session_key):
        raise UsageError(f"{session_key!r} cannot be a session id; use {SAFE_NAMES}")
    return f"{checked_source(source)}/{state}/{session_key}.md"


def is_digest_key(key: str) -> bool:
    """False for anything else that lies in a store, such as a README."""
    return _KEY.fullmatch(key) is not None


def short_ids(sessions: Iterable[str]) -> dict[str, str]:
    """For each id, the shortest prefix that no other shares. Codex ids begin alike."""
    ids = sorted(set(sessions))
    lengths = dict.fromkeys(ids, SHORT_ID)
    for one, other in pairwise(ids):
        if one[:SHORT_ID] == other[:SHORT_ID]:
            needed = next(n for n in range(SHORT_ID, len(other) + 1) if one[:n] != other[:n])
            lengths[one], lengths[other] = max(lengths[one], needed), needed
    return {session: session[:length] for session, length in lengths.items()}
