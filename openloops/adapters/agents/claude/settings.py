"""Claude Code's settings files."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from openloops.adapters.agents.peeking import read_object

_MANAGED_FOLDERS = {
    "darwin": "/Library/Application Support/ClaudeCode",
    "win32": "C:/Program Files/ClaudeCode",
}
MANAGED_FOLDER = Path(_MANAGED_FOLDERS.get(sys.platform, "/etc/claude-code"))
# On macOS, a configuration profile puts its settings here.
MANAGED_PREFERENCES = Path("/Library/Managed Preferences/com.anthropic.claudecode.plist")


def user_settings(profile: Path) -> dict[str, Any]:
    return read_object(profile / "settings.json")


def managed_settings(profile: Path) -> dict[str, Any]:
    """The settings that an administrator has imposed, which overrule the user's.

    Those that the client fetched from the organisation's server overrule those on this machine.
    """
    files = [MANAGED_FOLDER / "managed-settings.json"]
    with suppress(OSError):
        files += sorted((MANAGED_FOLDER / "managed-settings.d").glob("[!.]*.json"))
    settings: dict[str, Any] = {}
    for path in files:
        settings.update(read_object(path))
    settings.update(_managed_preferences())
    settings.update(read_object(profile / "remote-settings.json"))
    return settings


def _managed_preferences() -> dict[str, Any]:
    # A damaged property list raises exceptions of many kinds, and it only means no settings.
    with suppress(Exception):
        data = MANAGED_PREFERENCES.read_bytes()
        import plistlib

        return dict(plistlib.loads(data))
    return {}
