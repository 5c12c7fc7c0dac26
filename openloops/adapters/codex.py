"""Where Codex keeps its rollouts."""

from collections.abc import Iterator
from pathlib import Path

from openloops.adapters import paths
from openloops.adapters.transcripts import Transcript

roots = paths.codex_roots


def chosen_by() -> str:
    return ""


def find(root: Path, unreadable: list[OSError], session: str) -> Iterator[Transcript]:
    return iter(())
