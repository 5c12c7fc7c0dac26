"""Claude Code's records of the plugin. They are read here, but only `claude` itself writes them."""

import json
import os
import re
import shlex
import shutil
from pathlib import Path
from typing import Any, NamedTuple

from openloops.adapters import paths, processes
from openloops.adapters.agents.claude.files import current_profile
from openloops.core.errors import Failure
from openloops.core.text import plain, shorten

MARKETPLACE = "openloops"
PLUGIN = f"openloops@{MARKETPLACE}"
OLDEST = (2, 1, 287)  # the first that loads a plugin's JavaScript unasked
_TIMEOUT = 120


class ClientRecords(NamedTuple):
    marketplace: str  # the folder it is loaded from; "" if it is not known
    version: str  # "" if the plugin is not installed
    enabled: bool
    declared: bool  # the settings name the marketplace
    hooks_off: bool
    options: dict[str, Any]


def settings_file() -> Path:
    return current_profile() / "settings.json"


def records() -> ClientRecords:
    """Raises `Failure` on a file that cannot be read, which `claude` might then overwrite."""
    settings = _read(settings_file())
    known = _read(current_profile() / "plugins" / "known_marketplaces.json")
    installed = _read(current_profile() / "plugins" / "installed_plugins.json")
    copies = _dig(installed, "plugins", PLUGIN)
    copies = copies if isinstance(copies, list) else []
    versions = (_dig(copy, "version") for copy in copies if _dig(copy, "scope") == "user")
    options = _dig(settings, "pluginConfigs", PLUGIN, "options")
    return ClientRecords(
        marketplace=str(_dig(known, MARKETPLACE, "installLocation") or ""),
        version=str(next(versions, "")),
        enabled=_dig(settings, "enabledPlugins", PLUGIN) is True,
        declared=bool(_dig(settings, "extraKnownMarketplaces", MARKETPLACE)),
        hooks_off=settings.get("disableAllHooks") is True,
        options=options if isinstance(options, dict) else {},
    )


def _read(path: Path) -> dict[str, Any]:
    try:
        found = json.loads(path.read_bytes().strip() or b"{}")
    except FileNotFoundError:
        return {}
    except OSError as error:
        cause = error.strerror
    except (ValueError, RecursionError) as error:
        cause = f"not valid JSON: {error}"
    else:
        if isinstance(found, dict):
            return found
        cause = "not a JSON object"
    raise Failure(f"cannot read {path} ({cause}); mend that file, then try again")


def _dig(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def find() -> str:
    """Its own installers use these folders, which an alias may stand in for on PATH."""
    usual = [Path.home() / ".local" / "bin", Path.home() / ".claude" / "local"]
    program = shutil.which("claude") or shutil.which(
        "claude", path=os.pathsep.join(map(str, usual))
    )
    if program is None:
        raise Failure(
            "found no `claude` on PATH; install Claude Code (https://claude.com/claude-code) "
            "or add its folder to PATH, then try again"
        )
    return os.path.abspath(program)


def check_version(program: str) -> None:
    said = run(program, ["--version"])
    found = re.search(r"(\d+)\.(\d+)\.(\d+)", said)
    if not found or tuple(map(int, found.groups())) < OLDEST:
        raise Failure(
            f"the plugin needs Claude Code {'.'.join(map(str, OLDEST))} or later, and {program} is "
            f"{found[0] if found else 'of no known version'}; run `claude update`, then try again"
        )


def run(program: str, words: list[str]) -> str:
    env = {name: value for name, value in os.environ.items() if name != "CLAUDE_CONFIG_DIR"}
    if chosen := paths.named("CLAUDE_CONFIG_DIR"):
        env["CLAUDE_CONFIG_DIR"] = str(chosen)
    # Away from any project, whose own settings would have a say.
    done = processes.run([program, *words], timeout=_TIMEOUT, env=env, cwd=os.path.abspath(os.sep))
    if done.status != 0:
        cause = "no answer" if done.timed_out else shorten(plain(done.stderr or done.stdout), 400)
        raise Failure(
            f"`{shlex.join(['claude', *words])}` failed ({cause or f'exit {done.status}'}); "
            "put that right, then try again"
        )
    return done.stdout
