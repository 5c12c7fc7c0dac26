"""Private files that are whole or absent, whatever happens in the middle of a write."""

import contextlib
import errno
import os
from collections.abc import Iterable, Iterator

from openloops.core.agents.faults import StoreFault
from openloops.core.errors import Failure, Problem, problem

StrPath = str | os.PathLike[str]
PART = ".part"  # The suffix of a file that is still being written.


def make_private_dir(path: StrPath) -> None:
    """Like `mkdir -p`, but the parents that it makes are private too."""
    if not os.path.isdir(path):
        parent = os.path.dirname(os.path.abspath(path))
        if not os.path.exists(parent) and parent != os.fspath(path):
            make_private_dir(parent)
        os.makedirs(path, 0o700, exist_ok=True)


def write_whole(path: StrPath, data: bytes | Iterable[bytes], *, durable: bool = True) -> None:
    """Write a hidden file beside `path`, then rename it, so that nobody sees half of it.

    `durable` also guards against a power cut, at the cost of waiting for the disk. A file that can
    be made again does not need that.
    """
    folder = os.path.dirname(os.path.abspath(path))
    make_private_dir(folder)
    sibling = sibling_of(path)
    try:
        with open(sibling, "xb", opener=open_privately) as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(sibling, path)
    except BaseException as error:
        with contextlib.suppress(OSError):
            os.remove(sibling)
        if isinstance(error, OSError):
            # The user knows the file by its real name, not by the hidden one.
            error.filename, error.filename2 = os.fspath(path), None
        raise
    if durable:
        _flush_folder(folder)


def sibling_of(path: StrPath) -> str:
    """A new hidden name beside `path`, for a file that is still being written."""
    folder, name = os.path.split(os.path.abspath(path))
    return os.path.join(folder, f".{name[:100]}.{os.urandom(4).hex()}{PART}")


def open_privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _flush_folder(folder: str) -> None:
    """Put a rename on the disk, so that the file it supersedes can safely be deleted."""
    with contextlib.suppress(OSError):  # Windows and some network drives cannot do this.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def explain(error: OSError) -> str:
    """An error in the form `No space left on device: /some/file`."""
    cause = error.strerror or str(error)
    return f"{cause}: {error.filename}" if error.filename else cause


def entries(folder: StrPath) -> list[os.DirEntry[str]]:
    """What a folder holds. An absent one holds nothing, and an unreadable one raises."""
    try:
        with os.scandir(folder) as found:
            return list(found)
    except (FileNotFoundError, NotADirectoryError):
        return []


def record_entries(folder: StrPath) -> list[os.DirEntry[str]]:
    """What a folder of digests or marks holds.

    Unlike `entries`, it takes a folder for empty only if it has never been made. If a broken link
    or a file is in the way, the records may well exist, so it raises.
    """
    return list(each_record_entry(folder))


def each_record_entry(folder: StrPath) -> Iterator[os.DirEntry[str]]:
    """The same one at a time, for a folder that may hold a hundred thousand files."""
    try:
        with os.scandir(folder) as found:
            yield from found
    except FileNotFoundError:
        refuse_broken_link(folder)


def refuse_broken_link(path: StrPath) -> None:
    """Raise if `path` is absent only because a link on the way to it leads nowhere."""
    nearest = os.path.abspath(path)
    while not os.path.lexists(nearest) and nearest != os.path.dirname(nearest):
        nearest = os.path.dirname(nearest)
    if not os.path.exists(nearest):
        target = os.path.realpath(nearest)
        raise OSError(errno.ENODEV, f"Broken link to {target}", nearest)


def evicted_name(name: str) -> str:
    """The name of a file that iCloud has moved off the disk, if `name` is the stub left for it."""
    if name.startswith(".") and name.endswith(".icloud"):
        return name[1:].removesuffix(".icloud")
    return ""


def evicted_stub(path: str) -> str:
    """The path of the stub that iCloud leaves when it moves this file off the disk."""
    folder, name = os.path.split(path)
    return os.path.join(folder, f".{name}.icloud")


def not_downloaded(path: str) -> OSError:
    return OSError(errno.EAGAIN, "iCloud has not downloaded it", path)


def cure_for(error: OSError) -> str:
    """What the user can do about a digest, a marks file or a folder that cannot be read."""
    if isinstance(error, StoreFault):
        return error.cure
    cures: dict[int | None, str] = {
        errno.EACCES: "give this user access to it",
        errno.EPERM: "give this user access to it",
        errno.ENODEV: "mount the drive that holds it",
        errno.ENOTDIR: "move the file that is in the folder's place",
        errno.EAGAIN: "choose Keep Downloaded for the folder",
        errno.EBUSY: "sync again",
        errno.ENOTSUP: "upgrade openloops",
    }
    return cures.get(error.errno, "check the disk that holds it")


@contextlib.contextmanager
def or_failure(what: str) -> Iterator[None]:
    """Turn an `OSError` in the block into a `Failure` that names its cause and its cure."""
    try:
        yield
    except OSError as error:
        raise Failure(what, explain(error), cure_for(error)) from error


def version(status: os.stat_result) -> str:
    """A text that differs after any write to a file, even one that keeps its size and its date."""
    return f"{status.st_size}.{status.st_mtime_ns}.{status.st_ctime_ns}"


def problem_of(error: Exception) -> Problem:
    """An expected error as a problem, for an operation that goes on without what failed."""
    if isinstance(error, Failure):
        return error.problem
    if isinstance(error, OSError):
        return problem(explain(error), cure=cure_for(error))
    return problem(str(error))
