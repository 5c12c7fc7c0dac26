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
from openloops.core.nested import dig
from openloops.core.text import plain, shorten

MARKETPLACE = "openloops"
PLUGIN = f"openloops@{MARKETPLACE}"
# Older clients send a command's text to the model, and some break Bash in worktree subagents.
OLDEST = (2, 1, 326)
_TIMEOUT = 120


class ClientRecords(NamedTuple):
    marketplace: str  # The folder that it is loaded from, or "" if that is not known.
    version: str  # "" if the plugin is not installed.
    enabled: bool
    declared: bool  # The settings name the marketplace.
    hooks_off: bool
    options: dict[str, Any]


def settings_file() -> Path:
    return current_profile() / "settings.json"


def records() -> ClientRecords:
    """Raises `Failure` on a file that cannot be read, which `claude` might then overwrite."""
    settings = _read(settings_file())
    known = _read(current_profile() / "plugins" / "known_marketplaces.json")
    installed = _read(current_profile() / "plugins" / "installed_plugins.json")
    copies = dig(installed, "plugins", PLUGIN)
    copies = copies if isinstance(copies, list) else []
    versions = (dig(copy, "version") for copy in copies if dig(copy, "scope") == "user")
    options = dig(settings, "pluginConfigs", PLUGIN, "options")
    return ClientRecords(
        marketplace=str(dig(known, MARKETPLACE, "installLocation") or ""),
        version=str(next(versions, "")),
        enabled=dig(settings, "enabledPlugins", PLUGIN) is True,
        declared=bool(dig(settings, "extraKnownMarketplaces", MARKETPLACE)),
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


def find() -> str:
    """The path of `claude`. Its installers' folders are tried too, as it may only be an alias."""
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
    # It runs outside any project, so that no project's settings apply.
    done = processes.run([program, *words], timeout=_TIMEOUT, env=env, cwd=os.path.abspath(os.sep))
    if done.status != 0:
        cause = "no answer" if done.timed_out else shorten(plain(done.stderr or done.stdout), 400)
        raise Failure(
            f"`{shlex.join(['claude', *words])}` failed ({cause or f'exit {done.status}'}); "
            "put that right, then try again"
        )
    return done.stdout
