"""Which project a folder belongs to, as far as its path can tell. Paths are POSIX or Windows."""

from collections.abc import Mapping

from openloops.core.text import regex

# Layouts in which a worktree's path holds the path of its repository.
_INSIDE_OR_BESIDE = r"""(?x)
    /\.(?:claude/)?worktrees/   # shop/.worktrees/refunds and shop/.claude/worktrees/refunds
  # shop.worktrees/refunds and shop-worktrees/refunds, but not a folder for all of them.
  | (?<=[^/._-]) (?<!/git) (?<!/my) (?<!/agent) (?<!/claude) (?<!/\.claude)
    (?:\.|-|__?) worktrees/
"""
# Layouts in which a tool keeps all worktrees in one place, in a folder for each repository.
_KEPT_BY_A_TOOL = r"""(?x)
    (?: /\.codex/worktrees/[^/]+/                   # ~/.codex/worktrees/a1b2/shop
      | (?: /\.(?!claude/)[\w-]+/worktrees/         # ~/.cursor/worktrees/shop/a1b
          | /\.claude-worktrees/                    # Claude's desktop app
          | /conductor/workspaces/
          | ^~/\.?worktrees/
        ) (?=[^/]+/[^/])
    ) ([^/]+)
"""


def composed(text: str) -> str:
    """The text in Unicode's form NFC. macOS may spell `é` in a path as `e` and an accent."""
    if text.isascii():
        return text
    from unicodedata import normalize

    return normalize("NFC", text)


def comparable(folder: str) -> str:
    """One spelling of a folder's path. It ends in a slash, so `startswith` tells what is inside."""
    return composed(folder).replace("\\", "/").rstrip("/") + "/"


def project_of(cwd: str) -> str:
    """The folder's name or, in a worktree of a common layout, the repository's."""
    path = comparable(cwd)
    if "work" in path and (kept := regex(_KEPT_BY_A_TOOL).search(path)):
        return kept[1].strip()
    return _name(repository_of(cwd) or path)


def repository_of(cwd: str) -> str:
    """The repository's folder if this is a worktree inside or beside it, and otherwise ""."""
    path = cwd.replace("\\", "/").rstrip("/")
    layout = regex(_INSIDE_OR_BESIDE).search(path) if "worktrees/" in path else None
    return path[: layout.start()] if layout else ""


def is_in_repository(cwd: str, project: str, name: str, folders: tuple[str, ...]) -> bool:
    """Whether a session with this `cwd` and `project` worked in the repository of this name.

    `folders` are the worktrees that the repository has now, as `comparable` spells them. The
    session's worktree may have been removed since.
    """
    if comparable(cwd).startswith(folders):
        return True
    if repository := repository_of(cwd):
        return comparable(repository) in folders
    # A project differs from its folder's name only where that folder was a worktree.
    return composed(project) == name and _name(cwd) != name


def project_to_keep(old: Mapping[str, str], new: Mapping[str, str]) -> str:
    """The project for a new digest, given its header and the header of the one that it replaces.

    Often only a worktree's `.git` file names its repository. Once the worktree is removed, the old
    digest is the only record of that name.
    """
    cwd, before, now = new.get("cwd", ""), old.get("project", ""), new.get("project", "")
    only_the_path_is_known = now == project_of(cwd)
    more_was_known = old.get("cwd") == cwd and composed(before) not in ("", _name(cwd))
    return before if cwd and only_the_path_is_known and more_was_known else now


def _name(folder: str) -> str:
    return comparable(folder).rstrip("/").rpartition("/")[2].strip()
