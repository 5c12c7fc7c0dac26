"""What git's own files say about a repository, read without running git."""

import os
import stat
from contextlib import suppress
from typing import NamedTuple

from openloops.adapters import files
from openloops.adapters.worktrees import top_of_checkout
from openloops.core.text import checksum

_MOST_REFLOG_BYTES = 2**20  # Its latest entries, which are several thousand.
_LARGEST_FILE = 2**23  # No agent writes a larger file by hand.
# Whenever one of these changes, git may have something new to say.
_SHARED_FILES = (
    "packed-refs",
    "config",
    "info/exclude",
    "shallow",
    "reftable/tables.list",
    "logs/refs/stash",
)
_OWN_FILES = ("HEAD", "logs/HEAD")


class WorkTree(NamedTuple):
    top: str
    own_folder: str  # Git's folder for this work tree.
    repository: str  # The folder that all worktrees of the repository share.


def is_local(path: str) -> bool:
    """A path from another system means nothing here, and one on a network share could hang."""
    try:
        is_valid = b"\0" not in os.fsencode(path)
    except UnicodeError:
        return False
    return is_valid and os.path.isabs(path) and not path.startswith(("\\\\", "//"))


def with_home(path: str) -> str:
    """A stored path as it is on this machine. A file whose name begins with `~` stays one."""
    return os.path.expanduser("~") + path[1:] if path[:2] in ("~", "~/", "~\\") else path


def work_tree_of(folder: str) -> WorkTree | None:
    """The work tree that holds a folder, or that would hold it if the folder still existed."""
    with suppress(OSError, ValueError):
        if is_local(folder) and (top := top_of_checkout(os.path.realpath(folder))):
            own = str(top / ".git")
            if not os.path.isdir(own):
                own = os.path.join(top, _line(own).removeprefix("gitdir:").strip())
            shared = os.path.join(own, _line(os.path.join(own, "commondir")))
            if is_local(shared) and os.path.isfile(os.path.join(own, "HEAD")):
                return WorkTree(str(top), os.path.realpath(own), os.path.realpath(shared))
    return None


def fingerprint(path: str) -> str:
    """A text that changes with a file, or with the branches of the repository around a folder."""
    if not is_local(path):
        return ""
    if os.path.isfile(path):
        return _version(path)
    tree = work_tree_of(path)
    if tree is None:
        return ""
    paths = [os.path.join(tree.repository, name) for name in _SHARED_FILES]
    paths += [os.path.join(tree.own_folder, name) for name in _OWN_FILES]
    paths.append(os.path.join(tree.top, ".gitignore"))
    versions = [tree.top, str(os.path.isdir(path)), *map(_version, paths)]
    for kind in ("heads", "remotes"):
        versions += _versions_of_refs(os.path.join(tree.repository, "refs", kind))
    return str(checksum(" ".join(versions)))


def _versions_of_refs(folder: str) -> list[str]:
    """Git moves a ref by renaming a new file over it, which shows in its folder and its inode."""
    versions, folders = [], [folder]
    while folders:
        versions.append(_version(folder := folders.pop()))
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                else:
                    versions.append(str(entry.inode()))
    return versions


def _version(path: str) -> str:
    try:
        return files.version(os.stat(path))
    except (OSError, ValueError):
        return ""


def head_of(tree: WorkTree) -> str:
    """The full name of the branch that is checked out, or the hash of a detached HEAD."""
    return _line(os.path.join(tree.own_folder, "HEAD")).removeprefix("ref: ")


class Reflog(NamedTuple):
    commits: dict[str, float]  # When each commit was made on this ref, oldest first.
    times: tuple[float, ...]  # Of every entry.
    last_hash: str
    written_at: float  # It is 0 if there is no reflog.


def reflog_of(git_folder: str, ref: str) -> Reflog:
    """`ref` is HEAD or a name that git itself listed, so it cannot lead out of the folder."""
    data, written_at = _read(os.path.join(git_folder, "logs", ref), _MOST_REFLOG_BYTES)
    commits, times, last_hash = {}, [], ""
    for line in data.decode(errors="replace").split("\n"):
        entry, _, action = line.partition("\t")
        words = entry.split(" ")
        if len(words) > 4 and words[-2].isdecimal() and len(words[-2]) < 12:
            last_hash = words[1]
            times.append(float(words[-2]))
            if action.startswith("commit"):
                commits[last_hash] = times[-1]
    return Reflog(commits, tuple(times), last_hash, written_at)


def content_ids(path: str) -> tuple[frozenset[str], float] | None:
    """The ids that git may give a file's content, and when that was written."""
    import hashlib

    data, written_at = _read(path, _LARGEST_FILE)
    if not written_at or len(data) == _LARGEST_FILE:
        return None
    ids = {
        hashlib.new(name, b"blob %d\0%b" % (len(content), content), usedforsecurity=False)
        for content in {data, data.replace(b"\r\n", b"\n")}
        for name in ("sha1", "sha256")
    }
    return frozenset(one.hexdigest() for one in ids), written_at


def _line(path: str) -> str:
    return os.fsdecode(_read(path, 4096)[0]).strip()


def _read(path: str, most: int) -> tuple[bytes, float]:
    """The last bytes of a regular file, and its time. Opening a named pipe would hang."""
    with suppress(OSError, ValueError):
        status = os.stat(path)
        if stat.S_ISREG(status.st_mode):
            with open(path, "rb") as file:
                file.seek(max(0, status.st_size - most))
                return file.read(most), status.st_mtime
    return b"", 0
