"""Which project a folder belongs to."""

import re


def project_of(cwd: str) -> str:
    """The last part of a POSIX or Windows path; for a nested worktree, the repository's."""
    path = re.split(r"/\.(?:claude/)?worktrees/", cwd.replace("\\", "/"))[0]
    return path.rstrip("/").rpartition("/")[2].strip()
