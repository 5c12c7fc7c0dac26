"""Running git so that it only reads, and the repository that a folder belongs to."""

import os
import shutil
from contextlib import suppress

from openloops.adapters import paths, processes
from openloops.adapters.worktrees import project_on_disk
from openloops.core.digest.filters import Place
from openloops.core.projects import comparable, project_of
from openloops.core.text import one_line

TIMEOUT = 10  # Seconds. Git answers at once, unless a repository is huge or its drive hangs.

# A transcript can name any folder, so nothing in a repository's config may start a program. The
# commands that we run apply no filter and no hook, and these settings take care of the rest.
_OPTIONS = (
    *("--no-pager", "--no-optional-locks", "--no-replace-objects"),
    *("-c", "core.fsmonitor=", "-c", f"core.hooksPath={os.devnull}"),
    *("-c", "log.showSignature=false", "-c", "core.quotePath=false"),
)
_ENVIRONMENT = {
    # A partial clone fetches what it lacks. Before git 2.39.4, only the second setting stops that.
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
}
# Any other variable of git's could point it to another repository, as it does inside a hook.
_KEPT_VARIABLES = ("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM")


class GitFailed(Exception):
    """Git gave no answer. The message is a clause that says why."""


def ask(folder: str, *words: str, fine: tuple[int, ...] = (0,)) -> str:
    """What a git command prints in a folder. `fine` are the exit statuses that are an answer."""
    program = shutil.which("git")
    if program is None:
        raise GitFailed("git is not installed")
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("GIT_") or name in _KEPT_VARIABLES
    }
    argv = [os.path.abspath(program), "-C", folder, *_OPTIONS, *words]
    try:
        finished = processes.run(argv, timeout=TIMEOUT, env=inherited | _ENVIRONMENT)
    except (OSError, ValueError):
        raise GitFailed("git could not be started") from None
    if finished.timed_out:
        raise GitFailed(f"git gave no answer within {TIMEOUT} seconds")
    if finished.overflowed:
        raise GitFailed("git's answer was too long")
    if finished.status not in fine:
        if "dubious ownership" in finished.stderr or "unsafe repository" in finished.stderr:
            raise GitFailed("git does not trust the repository, which belongs to another user")
        raise GitFailed("git could not read the repository")
    return finished.stdout


def place_of(folder: str) -> Place:
    """The repository with all its worktrees or, outside of any, the folder itself."""
    from openloops.core.scrub import rewrite_homes

    folders = _worktrees(folder) or [os.path.realpath(folder)]
    # Digests hold a path on one line and with the home folder rewritten, so these must match.
    as_stored = [one_line(rewrite_homes(one, paths.home_aliases())) for one in folders]
    project = project_on_disk(folder) or project_of(as_stored[0])
    return Place(project, tuple(map(comparable, as_stored)))


def _worktrees(folder: str) -> list[str]:
    """The repository's worktrees, the main one first. It is empty without git or a repository."""
    with suppress(GitFailed):
        lines = ask(folder, "worktree", "list", "--porcelain").split("\n")
        return [line.removeprefix("worktree ") for line in lines if line.startswith("worktree ")]
    return []
