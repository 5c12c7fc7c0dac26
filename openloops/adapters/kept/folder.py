"""Where conversations are kept, and reading them: `conversations/<source>/<session>.md`."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import IO

from openloops.adapters import files, paths
from openloops.adapters.files import StrPath
from openloops.adapters.folder_survey import version_of
from openloops.core.ids import without_copy_suffix

SETTING = "OPENLOOPS_KEEP_CONVERSATIONS"
SUFFIX = ".md"

_BLOCK = 2**18  # This many bytes are read at a time.
_IGNORE_ALL = b"# To let git sync the conversations, delete the next line. Keep this file.\n*\n"


def is_keeping() -> bool:
    return os.environ.get(SETTING, "").strip().lower() not in ("0", "off", "no", "false", "never")


def root() -> Path:
    return paths.data_dir() / "conversations"


def path_of(source: str, session: str) -> str:
    return f"{root()}/{source}/{session}{SUFFIX}"


def session_of(name: str) -> str:
    """The session whose record has this file name, or "" if it is no record's."""
    if name.startswith(".") or not name.endswith(SUFFIX):
        return ""
    return without_copy_suffix(name.removesuffix(SUFFIX))


def sources() -> list[str]:
    found = files.record_entries(root())
    return sorted(one.name for one in found if not one.name.startswith(".") and not one.is_file())


def names_in(source: str) -> set[str]:
    """The names in one source's folder. There are none if it cannot be read."""
    with suppress(OSError):
        return set(os.listdir(root() / source))
    return set()


def sessions_in(source: str) -> set[str]:
    return set(map(session_of, names_in(source))) - {""}


def copies_of(session: str) -> list[str]:
    """The paths of a session's records from every source, conflict copies too, fullest first."""
    found: list[str] = []
    for source in sources():
        place, name = f"{root()}/{source}", session + SUFFIX
        odd = _oddly_named(place, version_of(place)).get(session, [])
        if any(map(files.evicted_name, odd)):
            raise files.not_downloaded(path_of(source, session))
        found += filter(os.path.lexists, (f"{place}/{one}" for one in (name, *odd)))
    return sorted(found, key=fullest_first)


@lru_cache(maxsize=16)  # A log or a page asks about many sessions, and a folder can be large.
def _oddly_named(place: str, version: int) -> dict[str, list[str]]:
    """The conflict copies in a source's folder, and the stubs that iCloud left, by session."""
    by_session: dict[str, list[str]] = {}
    for entry in files.record_entries(place):
        if evicted := files.evicted_name(entry.name):
            by_session.setdefault(evicted.removesuffix(SUFFIX), []).append(entry.name)
        elif (session := session_of(entry.name)) + SUFFIX != entry.name:
            by_session.setdefault(session, []).append(entry.name)
    return by_session


def fullest_first(path: str) -> tuple[int, str]:
    """A sort key for the records of one session."""
    with suppress(OSError):  # Whoever reads it will say what is wrong.
        return -os.path.getsize(path), path
    return 0, path


def blocks_of(path: StrPath) -> Iterator[str]:
    """A record's text in runs of whole lines, with LF line ends whatever git made of them."""
    with open(path, "rb") as file:
        yield from blocks_in(file)


def blocks_in(file: IO[bytes]) -> Iterator[str]:
    while block := file.read(_BLOCK):
        yield (block + file.readline()).decode(errors="replace").replace("\r\n", "\n")


def prepare(source: str) -> None:
    """Make a source's folder. Git is told to ignore it before anything is written there."""
    ignore = root() / ".gitignore"
    if not ignore.exists():
        files.write_whole(ignore, _IGNORE_ALL)
    files.make_private_dir(root() / source)


def tidy(source: str) -> None:
    """Remove what an interrupted write left behind. The caller holds the sync's lock."""
    for name in names_in(source):
        if name.startswith(".") and name.endswith(files.PART):
            with suppress(OSError):
                os.remove(root() / source / name)
