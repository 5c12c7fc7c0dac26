"""The git repository that a folder belongs to."""

import os
from contextlib import suppress

from openloops.adapters import paths, processes
from openloops.adapters.worktrees import project_on_disk
from openloops.core.digest.filters import Place
from openloops.core.projects import comparable, project_of
from openloops.core.scrub import rewrite_homes
from openloops.core.text import one_line

_TIMEOUT = 10  # Seconds. Git answers at once, unless a worktree is on a drive that hangs.


def place_of(folder: str) -> Place:
    """The repository with all its worktrees or, outside of any, the folder itself."""
    folders = _worktrees(folder) or [os.path.realpath(folder)]
    # Digests hold a path on one line and with the home folder rewritten, so these must match.
    as_stored = [one_line(rewrite_homes(one, paths.home_aliases())) for one in folders]
    project = project_on_disk(folder) or project_of(as_stored[0])
    return Place(project, tuple(map(comparable, as_stored)))


def _worktrees(folder: str) -> list[str]:
    """The repository's worktrees, the main one first. It is empty without git or a repository."""
    with suppress(OSError):
        argv = ["git", "worktree", "list", "--porcelain"]
        lines = processes.run(argv, cwd=folder, timeout=_TIMEOUT).stdout.split("\n")
        return [line.removeprefix("worktree ") for line in lines if line.startswith("worktree ")]
    return []
