"""How to run each agent's client against the scripted model, with no account and no updates.

`<url>` in a value stands for the model's address.
"""

import json
from typing import NamedTuple


class Setup(NamedTuple):
    program: str  # A pattern for its path under `node_modules`.
    headless: tuple[str, ...]  # The words before a prompt that is run without a terminal.
    env: dict[str, str]
    files: dict[str, dict] | None = None  # JSON files, by their path from the home folder.
    first: tuple[str, ...] = ()  # The arguments of a run that has to come before all others.


_OPENCODE = {
    "model": "mock/mock",
    "share": "disabled",
    "permission": {"bash": "allow", "edit": "allow"},
    "provider": {
        "mock": {
            "npm": "@ai-sdk/openai-compatible",
            "options": {"baseURL": "<url>/v1", "apiKey": "x"},
            "models": {"mock": {}},
        }
    },
}
_PI = {
    "baseUrl": "<url>/v1",
    "api": "openai-completions",
    "apiKey": "x",
    "models": [{"id": "mock"}],
}


def _offline(prefix):
    """The variables of OpenCode, or of its fork."""
    disabled = ("AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS")
    return {
        f"{prefix}_CONFIG_CONTENT": json.dumps(_OPENCODE),
        **{f"{prefix}_DISABLE_{feature}": "1" for feature in disabled},
        "npm_config_offline": "true",
    }


def _quiet_gemini(authentication):
    return {
        "security": {"auth": {"selectedType": authentication}},
        "privacy": {"usageStatisticsEnabled": False},
        "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
        "tools": {"useRipgrep": False},
    }


CLIENTS = {
    "copilot": Setup(
        "@github/copilot-linux-*/copilot",
        ("-p",),
        {
            "COPILOT_OFFLINE": "true",
            "COPILOT_AUTO_UPDATE": "false",
            "COPILOT_PROVIDER_BASE_URL": "<url>/v1",
            "COPILOT_MODEL": "mock",
            "COPILOT_ALLOW_ALL": "true",
        },
    ),
    "opencode": Setup("opencode-linux-*/bin/opencode", ("--pure", "run"), _offline("OPENCODE")),
    "opencode2": Setup(
        "@opencode/cli-linux-*/bin/opencode",
        ("run", "--standalone", "--auto"),
        _offline("OPENCODE"),
    ),
    "kilo": Setup("@kilocode/cli-linux-*/bin/kilo", ("--pure", "run"), _offline("KILO")),
    "pi": Setup(
        ".bin/pi",
        ("-p",),
        {"PI_OFFLINE": "1", "PI_TELEMETRY": "0", "PI_SKIP_VERSION_CHECK": "1"},
        {
            ".pi/agent/models.json": {"providers": {"mock": _PI}},
            ".pi/agent/settings.json": {"defaultProvider": "mock", "defaultModel": "mock"},
        },
    ),
    "gemini": Setup(
        ".bin/gemini",
        ("--yolo", "-p"),
        {
            "GEMINI_API_KEY": "x",
            "GOOGLE_GEMINI_BASE_URL": "<url>",
            "GEMINI_MODEL": "gemini-2.5-pro",
            "GEMINI_CLI_TRUST_WORKSPACE": "true",
            "GEMINI_CLI_NO_RELAUNCH": "true",
        },
        {".gemini/settings.json": _quiet_gemini("gemini-api-key")},
    ),
    "qwen": Setup(
        ".bin/qwen",
        ("--yolo", "-p"),
        {"OPENAI_API_KEY": "x", "OPENAI_BASE_URL": "<url>/v1", "OPENAI_MODEL": "mock"},
        {".qwen/settings.json": _quiet_gemini("openai")},
    ),
    "cline": Setup(
        "@cline/cli-linux-*/bin/cline",
        ("--auto-approve", "true"),
        {
            "CLINE_TELEMETRY_DISABLED": "1",
            "CLINE_NO_AUTO_UPDATE": "1",
            "CLINE_SESSION_BACKEND_MODE": "local",
        },
        first=(
            *("auth", "--provider", "openai-compatible", "--baseurl", "<url>/v1"),
            *("--apikey", "x", "--modelid", "mock"),
        ),
    ),
}
