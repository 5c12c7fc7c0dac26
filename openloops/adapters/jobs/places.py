"""Where the job's files are. Bare `ol` loads this on every run, so it imports little."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from openloops.adapters import paths

LABEL = "openloops.sync"  # openloops 0.1 used this label too, so installing replaces its job.
SERVICE = f"{LABEL}.service"
TIMER = f"{LABEL}.timer"


def scheduler() -> str:
    """This platform's usual scheduler."""
    usual = {"darwin": "launchd", "linux": "systemd", "win32": "Task Scheduler"}
    return usual.get(sys.platform, "cron")


def definition_files() -> list[Path]:
    """The files that define the job, ending with the one that holds its schedule. There are none
    for cron and Task Scheduler, where the user pastes a line."""
    if scheduler() == "launchd":
        return [Path.home() / "Library" / "LaunchAgents" / f"{LABEL}.plist"]
    if scheduler() == "systemd":
        folder = default_unit_dir()
        # Units in the default folder must be found even from a shell that sets XDG_CONFIG_HOME.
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
    """What a sync in this process would use: the data folder, and then the transcript roots."""
    from openloops.adapters.agents import AGENTS
    from openloops.adapters.transcripts.find import roots_to_read, usual_roots
    from openloops.adapters.transcripts.profiles import known_roots

    roots = usual_roots()
    for name in AGENTS:
        roots += roots_to_read(name, known_roots())
    return [str(folder) for folder in (paths.data_dir(), *dict.fromkeys(roots))]


def variables() -> list[str]:
    """Every variable that decides where openloops reads and writes. A job must be given these."""
    from openloops.adapters.agents import AGENTS

    names = set(paths.OWN_VARIABLES)
    for registered in AGENTS.values():
        names.update(registered.variables)
    return sorted(names)


def variables_to_pass_as_they_are() -> dict[str, str]:
    """Those of `variables` whose relative paths do not start at the current folder."""
    from openloops.adapters.agents import AGENTS

    names = [name for one in AGENTS.values() if one.has_own_base for name in one.chosen_by()]
    return {name: os.environ[name] for name in names}


def _state_dir(environment: Mapping[str, str]) -> Path:
    """The job's state folder, which need not be this shell's."""
    return Path(environment.get("OPENLOOPS_STATE_DIR") or paths.state_dir())
