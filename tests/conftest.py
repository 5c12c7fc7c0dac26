import os

import pytest
from hypothesis import HealthCheck, settings

from openloops.adapters.jobs.places import variables

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

_OF_THE_TERMINAL = ("NO_COLOR", "COLUMNS", "LINES")
_OURS = ("OPENLOOPS_", "CLAUDE", "ANTHROPIC_", "CODEX_", "XDG_", "GH_", "GITHUB_", "AWS_", "GIT_")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets an empty home, and none of the developer's settings."""
    for name in list(os.environ):
        if name.startswith(_OURS) or name in (*_OF_THE_TERMINAL, "APPDATA", *variables()):
            monkeypatch.delenv(name)
    folder = tmp_path / "me"
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    monkeypatch.setenv("OPENLOOPS_SOURCE", "laptop")
    monkeypatch.setenv("TZ", "UTC")
    return folder
