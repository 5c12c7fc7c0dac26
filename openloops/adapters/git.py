"""The git repository that a folder belongs to."""

import os
from contextlib import suppress

from openloops.adapters import paths, processes
from openloops.core.digest.filters import Place
from openloops.core.projects import project_of
from openloops.core.scrub import rewrite_homes
from openloops.core.text import one_line


def place_of(folder: str) -> Place:
    """The repository with all its worktrees; outside of one, the folder itself."""
    folders = []
    with suppress(OSError):
        listing = processes.run(["git", "worktree", "list", "--porcelain"], cwd=folder, timeout=10)
        lines = listing.stdout.split("\n")
        folders = [line.partition(" ")[2] for line in lines if line.startswith("worktree ")]
    folders = folders or [os.path.realpath(folder)]
    scrubbed = (rewrite_homes(one, paths.home_aliases()) for one in folders)
    stored = [one_line(one).replace("\\", "/") for one in scrubbed]
    return Place(project_of(stored[0]), tuple(one.rstrip("/") + "/" for one in stored))
