"""Private files that are whole or absent, whatever happens in the middle of a write."""

import contextlib
import os

StrPath = str | os.PathLike[str]
PART = ".part"


def make_private_dir(path: StrPath) -> None:
    """Like `mkdir -p`, but the parents that it makes are private too."""
    if not os.path.isdir(path):
        parent = os.path.dirname(os.path.abspath(path))
        if not os.path.exists(parent) and parent != os.fspath(path):
            make_private_dir(parent)
        os.makedirs(path, 0o700, exist_ok=True)


def write_whole(path: StrPath, data: bytes, *, durable: bool = True) -> None:
    """Write a hidden sibling, then rename it.

    `durable` also guards against a power cut, at the cost of waiting for the disk. What can be
    made again goes without.
    """
    folder, name = os.path.split(os.path.abspath(path))
    make_private_dir(folder)
    sibling = os.path.join(folder, f".{name[:100]}.{os.urandom(4).hex()}{PART}")
    try:
        with open(sibling, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(sibling, path)
    except BaseException as error:
        with contextlib.suppress(OSError):
            os.remove(sibling)
        if isinstance(error, OSError):
            error.filename, error.filename2 = os.fspath(path), None
        raise


def explain(error: OSError) -> str:
    """`No space left on device: /some/file`."""
    cause = error.strerror or str(error)
    return f"{cause}: {error.filename}" if error.filename else cause


def entries(folder: StrPath) -> list[os.DirEntry[str]]:
    """What a folder holds. An absent one holds nothing; an unreadable one raises."""
    try:
        with os.scandir(folder) as found:
            return list(found)
    except (FileNotFoundError, NotADirectoryError):
        return []


def version(status: os.stat_result) -> str:
    """Differs after any write to a file, even one that keeps its size and modification time."""
    return f"{status.st_size}.{status.st_mtime_ns}.{status.st_ctime_ns}"
