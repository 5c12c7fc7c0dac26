"""Where openloops keeps its own files. An empty variable counts as unset."""

import os
from functools import cache
from pathlib import Path

# The variables that decide where openloops writes. Each agent's adapter lists that agent's own.
OWN_VARIABLES = (
    "OPENLOOPS_DATA_DIR",
    "OPENLOOPS_SOURCE",
    "OPENLOOPS_STATE_DIR",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_STATE_HOME",
)


def named(variable: str) -> Path | None:
    """The absolute path that a variable names, or None if it is unset."""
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


def home_aliases() -> dict[str, str]:
    """The paths of this user's home folder, each with what the scrubber puts in its place."""
    return _aliases(os.path.expanduser("~"))


@cache
def _aliases(home: str) -> dict[str, str]:
    return {home: "~", os.path.realpath(home): "~"}


def last_sync_file() -> Path:
    """The record of the last sync. It is a JSON object with `at`, `wrote_at` (which may be null)
    and `errors`. The times are in seconds since the epoch."""
    return state_dir() / "last-sync.json"


def search_index() -> Path:
    return state_dir() / "search" / "index.sqlite"


def search_lock() -> Path:
    """Whoever reads, writes or deletes the search index holds this."""
    return state_dir() / "search.lock"
