"""The digest store: a folder of markdown files, or any mapping that the caller brings."""

import os
import warnings
from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from zlib import crc32

from openloops.adapters import paths
from openloops.adapters.files import PART, StrPath, entries, explain, version, write_whole
from openloops.core.digest import header
from openloops.core.errors import Incomplete
from openloops.core.ids import STATES, is_digest_key

Digests = MutableMapping[str, str]

# In bytes; a longer one costs another read.
_USUAL_HEADER = 2048
_USUAL_DIGEST = 2**16
_READING = os.O_RDONLY | getattr(os, "O_BINARY", 0)


class DigestFiles(Digests):
    """What lies under the `dol` store, whose own files are neither written atomically nor
    really deleted."""

    def __init__(self, root: StrPath) -> None:
        self.root = os.path.abspath(os.path.expanduser(root))

    def path(self, key: str) -> str:
        parts = key.split("/")
        if len(parts) != 3 or "\\" in key or any(part[:1] in ("", ".") for part in parts):
            raise KeyError(key)
        return f"{self.root}/{key}"

    def __getitem__(self, key: str) -> str:
        try:
            with open(self.path(key), "rb", buffering=0) as file:
                return file.readall().decode("utf-8-sig", "replace")
        except (FileNotFoundError, NotADirectoryError):
            raise KeyError(key) from None

    def __setitem__(self, key: str, text: str) -> None:
        path = self.path(key)
        source, _, name = key.split("/")
        # A session's first digest can be made again after a power cut; a replaced one cannot.
        replaces = any(os.path.exists(f"{self.root}/{source}/{state}/{name}") for state in STATES)
        write_whole(path, text.encode(), durable=replaces)

    def __delitem__(self, key: str) -> None:
        try:
            os.remove(self.path(key))
        except FileNotFoundError:
            raise KeyError(key) from None

    def __iter__(self) -> Iterator[str]:
        return (key for key, entry in self.files() if is_digest_key(key) and entry.is_file())

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def files(self) -> Iterator[tuple[str, os.DirEntry[str]]]:
        for source in entries(self.root):
            for state in STATES if source.is_dir() and source.name[0] != "." else ():
                try:
                    found = entries(f"{source.path}/{state}")
                except OSError as error:
                    warnings.warn(
                        Incomplete(f"digests may be missing: {explain(error)}"), stacklevel=1
                    )
                    break
                yield from ((f"{source.name}/{state}/{entry.name}", entry) for entry in found)


def digests_store(rootdir: StrPath | None = None) -> Digests:
    """The default store: a `dol` mapping of `source/state/id.md` to text."""
    from dol.base import Store

    store: Digests = Store(FolderStore(rootdir).digests)  # type: ignore[no-untyped-call]
    return store


class DigestStore:
    """What the operations need of a store."""

    def __init__(self, digests: Digests) -> None:
        self.digests = digests
        self.place = type(digests).__name__

    def keys(self) -> list[str]:
        return [key for key in self.digests if is_digest_key(key)]

    def read(self, key: str) -> str:
        """With LF line ends, whatever git or an editor made of them; "" if it is gone."""
        try:
            return self.digests[key].replace("\r\n", "\n")
        except KeyError:
            return ""

    def skim(self, key: str, *, whole: bool = False) -> bytes:
        """For going through every digest: enough to make its row, or else all of it."""
        return self.read(key).encode(errors="replace")

    def version(self, key: str) -> str:
        """Differs whenever the digest does."""
        return str(crc32(self.read(key).encode(errors="replace")))

    def set_aside(self, key: str, text: str) -> str:
        """Keep a digest where no list looks, and say where."""
        source, _, name = key.split("/")
        aside = f"{source}/earlier/{name[:-3]}.{crc32(text.encode()):08x}.txt"
        self.digests[aside] = text
        return aside

    def tidy(self, source: str) -> None:
        """Remove what an interrupted write left behind."""


class FolderStore(DigestStore):
    """The default store, from under its `dol` face: importing that costs more than most runs."""

    def __init__(self, root: StrPath | None = None) -> None:
        self.digests = self._files = DigestFiles(root or paths.data_dir() / "digests")
        self.place = self._files.root

    def keys(self) -> list[str]:
        return list(self._files)

    def skim(self, key: str, *, whole: bool = False) -> bytes:
        try:
            file = os.open(f"{self.place}/{key}", _READING)
        except OSError:
            return b""  # it is listed as damaged
        try:
            wanted = _USUAL_DIGEST if whole else _USUAL_HEADER
            data = os.read(file, wanted)
            if len(data) == wanted and (whole or not header.is_enough(data)):
                while more := os.read(file, _USUAL_DIGEST):
                    data += more
            return data
        finally:
            os.close(file)

    def version(self, key: str) -> str:
        try:
            return version(os.stat(f"{self.place}/{key}"))
        except FileNotFoundError:
            return ""

    def tidy(self, source: str) -> None:
        for key, entry in self._files.files():
            if key.endswith(PART) and key.startswith(f"{source}/") and entry.name[0] == ".":
                with suppress(OSError):
                    os.remove(entry.path)


def store_of(digests: Digests | None) -> DigestStore:
    return FolderStore() if digests is None else DigestStore(digests)
