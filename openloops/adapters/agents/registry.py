"""The agents that openloops knows, and what has to be known of each before its adapter is loaded.

Most people have two or three of these. Each of the others costs a few `stat` calls and no import.
"""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from openloops.adapters import paths

# Under the home folder. Xcode keeps a profile here for each agent that it embeds.
XCODE = "Library/Developer/Xcode/CodingAssistant"
VSCODE_BUILDS = ("Code", "Code - Insiders", "VSCodium")

# Under an editor's own folder.
CLINE_EXTENSION = "User/globalStorage/saoudrizwan.claude-dev"


class Registered(NamedTuple):
    title: str  # What its makers call it.
    module: str  # The module whose `AGENT` is its adapter.
    # If none of these folders exists and none of `variables` is set, the agent is not installed.
    # The usual one comes first. Each begins with a key of `_BASES`.
    traces: tuple[str, ...]
    # The variables that move its sessions, the usual one first. The periodic job is given them.
    variables: tuple[str, ...] = ()
    # The variable in which the agent tells the commands that it runs which session they are in.
    own_session_variable: str = ""
    # Whether a relative path in its variables starts at the agent's folder, not at the current one.
    has_own_base: bool = False

    def folders(self) -> list[Path]:
        split = (trace.partition("/") for trace in self.traces)
        return [_BASES[base]() / rest for base, _, rest in split]

    def chosen_by(self) -> list[str]:
        """Those of its variables that are set."""
        return [variable for variable in self.variables if os.environ.get(variable)]

    def is_installed(self) -> bool:
        return bool(self.chosen_by()) or any(map(is_folder, self.folders()))


def apps_home() -> Path:
    """The folder in which desktop programs keep their data on this system."""
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support"
    if sys.platform == "win32":
        return paths.named("APPDATA") or Path.home() / "AppData" / "Roaming"
    return paths.config_home()


def data_home() -> Path:
    return paths.named("XDG_DATA_HOME") or Path.home() / ".local" / "share"


def is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:
        return True  # Reading it will fail too, and that names the cause.


_BASES = {"~": Path.home, "{config}": paths.config_home, "{data}": data_home, "{apps}": apps_home}

# By the name that digests and `--agent` use.
AGENTS = {
    "claude": Registered(
        "Claude Code",
        "openloops.adapters.agents.claude",
        traces=(
            "~/.claude/projects",
            "{config}/claude/projects",
            "~/Library/Application Support/Claude",
            "{config}/Claude",
            "~/AppData/Roaming/Claude",
            f"~/{XCODE}",
        ),
        variables=("CLAUDE_CONFIG_DIR", "CLAUDE_PROJECTS_DIR"),
        own_session_variable="CLAUDE_CODE_SESSION_ID",
    ),
    "codex": Registered(
        "Codex",
        "openloops.adapters.agents.codex",
        traces=("~/.codex/sessions", "~/.codex/archived_sessions", f"~/{XCODE}/codex"),
        variables=("CODEX_HOME",),
        own_session_variable="CODEX_THREAD_ID",
    ),
    "copilot": Registered(
        "GitHub Copilot CLI",
        "openloops.adapters.agents.copilot",
        traces=("~/.copilot/session-state",),
        variables=("COPILOT_HOME",),
        own_session_variable="COPILOT_AGENT_SESSION_ID",
    ),
    "gemini": Registered(
        "Gemini CLI",
        "openloops.adapters.agents.gemini",
        traces=("~/.gemini/tmp", "~/.cache/.gemini/tmp"),
        variables=("GEMINI_CLI_HOME",),
    ),
    "qwen": Registered(
        "Qwen Code",
        "openloops.adapters.agents.qwen",
        traces=("~/.qwen/projects",),
        variables=("QWEN_HOME", "QWEN_RUNTIME_DIR"),
        own_session_variable="QWEN_CODE_SESSION_ID",
    ),
    "pi": Registered(
        "Pi",
        "openloops.adapters.agents.pi",
        traces=("~/.pi/agent",),
        variables=("PI_CODING_AGENT_DIR", "PI_CODING_AGENT_SESSION_DIR"),
        own_session_variable="PI_SESSION_ID",
    ),
    "cline": Registered(
        "Cline",
        "openloops.adapters.agents.cline",
        traces=(
            "~/.cline/data",
            f"{{apps}}/Code/{CLINE_EXTENSION}",
            f"{{apps}}/Cursor/{CLINE_EXTENSION}",
        ),
        variables=("CLINE_DIR", "CLINE_DATA_DIR", "CLINE_SESSION_DATA_DIR"),
    ),
    "opencode": Registered(
        "OpenCode",
        "openloops.adapters.agents.opencode",
        traces=("{data}/opencode",),
        variables=("OPENCODE_DB",),
        own_session_variable="OPENCODE_SESSION_ID",
        has_own_base=True,
    ),
    "kilo": Registered(
        "Kilo",
        "openloops.adapters.agents.kilo",
        traces=("{data}/kilo",),
        variables=("KILO_DB",),
        has_own_base=True,
    ),
    "cursor": Registered(
        "Cursor",
        "openloops.adapters.agents.cursor",
        traces=("~/.cursor/projects",),
        variables=("CURSOR_CONFIG_DIR",),
    ),
    "vscode": Registered(
        "Copilot chat in VS Code",
        "openloops.adapters.agents.vscode",
        traces=tuple(f"{{apps}}/{build}/User" for build in VSCODE_BUILDS),
        variables=("VSCODE_PORTABLE", "VSCODE_APPDATA"),
    ),
}
