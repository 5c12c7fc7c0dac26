"""Where things are on this machine. An empty variable counts as unset."""

import os
from functools import cache
from pathlib import Path

# Everything that decides where openloops reads and writes; a periodic job must be given these.
VARIABLES = (
    "CLAUDE_CONFIG_DIR",
    "CLAUDE_PROJECTS_DIR",
    "CODEX_HOME",
    "OPENLOOPS_DATA_DIR",
    "OPENLOOPS_SOURCE",
    "OPENLOOPS_STATE_DIR",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_STATE_HOME",
)


def named(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(os.path.abspath(os.path.expanduser(value))) if value else None


def data_dir() -> Path:
    """The folder of the digests and marks: the records that nothing can rebuild."""
    base = named("XDG_DATA_HOME") or Path.home() / ".local" / "share"
    return named("OPENLOOPS_DATA_DIR") or base / "openloops"


def state_dir() -> Path:
    """The folder of the caches and of this machine's label."""
    base = named("XDG_STATE_HOME") or Path.home() / ".local" / "state"
    return named("OPENLOOPS_STATE_DIR") or base / "openloops"


def config_home() -> Path:
    return named("XDG_CONFIG_HOME") or Path.home() / ".config"


def claude_dir() -> Path:
    return named("CLAUDE_CONFIG_DIR") or Path.home() / ".claude"


def claude_roots() -> list[Path]:
    """The folders that may hold Claude Code's project folders."""
    if chosen := named("CLAUDE_PROJECTS_DIR"):
        return [chosen]
    if named("CLAUDE_CONFIG_DIR"):
        return [claude_dir() / "projects"]
    return [claude_dir() / "projects", config_home() / "claude" / "projects"]


def codex_dir() -> Path:
    return named("CODEX_HOME") or Path.home() / ".codex"


def codex_roots() -> list[Path]:
    return [codex_dir() / "sessions", codex_dir() / "archived_sessions"]


def home_aliases() -> dict[str, str]:
    """What the scrubber needs to know of this user."""
    return _aliases(os.path.expanduser("~"))


@cache
def _aliases(home: str) -> dict[str, str]:
    return {home: "~", os.path.realpath(home): "~"}


def last_sync_file() -> Path:
    """JSON: `at` and `wrote_at` (epoch seconds, the second may be null), and `errors` (text)."""
    return state_dir() / "last-sync.json"
