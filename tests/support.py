"""Running `ol` as a user does, and finding the data that is kept outside the repository."""

import importlib
import os
import subprocess
import sys
from pathlib import Path

import pytest

REPO = Path(__file__).resolve().parent.parent
SHARED = REPO.parent / "shared"
OL = [sys.executable, "-m", "openloops"]

needs_shared = pytest.mark.skipif(
    not (SHARED / "data").is_dir(), reason="the recorded data in ../shared is not here"
)


def module(name):
    """A module to patch. In `tools`, a command's function hides the module of its name."""
    return importlib.import_module(f"openloops.{name}")


def ol(*words, env=None, **options):
    """Run the command in the test's own home; `env` adds variables."""
    return subprocess.run(
        [*OL, *map(str, words)],
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, **(env or {})},
        **{"timeout": 120, "cwd": os.environ["HOME"], **options},
    )
