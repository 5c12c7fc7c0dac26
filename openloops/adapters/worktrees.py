"""The repository behind a git worktree, read from git's own files without running git."""

import os
from contextlib import suppress
from pathlib import Path

from openloops.core.projects import composed, project_of


def project_on_disk(cwd: str) -> str:
    """The name of the repository if `cwd` lies in one of its linked worktrees, and otherwise ""."""
    # A path from another system means nothing here, and one on a network share could hang.
    if not os.path.isabs(cwd) or cwd.startswith(("\\\\", "//")):
        return ""
    with suppress(OSError, ValueError):
        top = top_of_checkout(cwd)
        if top and (top / ".git").is_file():
            return _repository_name(top)
    return ""


def repository_name_at(folder: str) -> str:
    """The project of the sessions that work in this folder's repository, or "" outside of any."""
    top = top_of_checkout(folder)
    return project_on_disk(folder) or project_of(str(top)) if top else ""


def top_of_checkout(folder: str) -> Path | None:
    """The nearest folder, from this one upward, that holds `.git`."""
    start = Path(folder)
    return next((one for one in (start, *start.parents) if os.path.exists(one / ".git")), None)


def _repository_name(worktree: Path) -> str:
    """The `.git` file of a worktree reads `gitdir: <repository>/.git/worktrees/<name>`."""
    pointer = os.fsdecode((worktree / ".git").read_bytes()).removeprefix("gitdir:").strip()
    own_folder = Path(os.path.normpath(worktree / pointer))
    if own_folder.parent.name != "worktrees":  # A submodule has such a file too.
        return ""
    repository = own_folder.parent.parent
    if repository.name.startswith("."):  # It is `shop/.git` or `shop/.bare`, and not `shop.git`.
        repository = repository.parent
    if os.path.realpath(repository) == os.path.realpath(Path.home()):
        return ""  # That folder's name is the user's, which no digest holds.
    return composed(repository.name.removesuffix(".git"))
