"""Where the job's files are. Bare `ol` loads this on every run, so it stays light."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from openloops.adapters import paths

LABEL = "openloops.sync"  # 0.1's launchd label too, so that installing replaces its job
SERVICE = f"{LABEL}.service"
TIMER = f"{LABEL}.timer"


def scheduler() -> str:
    """This platform's usual scheduler."""
    usual = {"darwin": "launchd", "linux": "systemd", "win32": "Task Scheduler"}
    return usual.get(sys.platform, "cron")


def definition_files() -> list[Path]:
    """The files that define the job, the one with its schedule last. None for a pasted line."""
    if scheduler() == "launchd":
        return [Path.home() / "Library" / "LaunchAgents" / f"{LABEL}.plist"]
    if scheduler() == "systemd":
        folder = default_unit_dir()
        # Units there are found again from a shell that has another XDG_CONFIG_HOME.
        if not os.path.exists(folder / TIMER):
            folder = paths.config_home() / "systemd" / "user"
        return [folder / SERVICE, folder / TIMER]
    return []


def default_unit_dir() -> Path:
    return Path.home() / ".config" / "systemd" / "user"


def record_file(environment: Mapping[str, str]) -> Path:
    return _state_dir(environment) / "job.json"


def log_file(environment: Mapping[str, str]) -> Path:
    if scheduler() == "launchd":
        return Path.home() / "Library" / "Logs" / f"{LABEL}.log"
    return _state_dir(environment) / "job.log"


def last_sync_file(environment: Mapping[str, str]) -> Path:
    return _state_dir(environment) / paths.last_sync_file().name


def folders() -> list[str]:
    """What a sync in this process would use: the data folder, then the transcript roots."""
    return list(map(str, (paths.data_dir(), *paths.claude_roots(), *paths.codex_roots())))


def _state_dir(environment: Mapping[str, str]) -> Path:
    """The job's state folder, which need not be this shell's."""
    return Path(environment.get("OPENLOOPS_STATE_DIR") or paths.state_dir())
