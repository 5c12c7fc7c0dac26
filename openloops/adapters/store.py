"""The digest store: a folder of markdown files, or any mapping that the caller brings.

Operations see either kind as a `DigestStore`, and every digest is written and deleted through its
mapping. For the folder, that mapping is a `dol` store over `DigestFiles`.
"""

import os
from collections.abc import Callable, Iterable, Iterator, MutableMapping, Sequence
from contextlib import suppress
from functools import cached_property

from openloops.adapters import drive, files, paths
from openloops.adapters.files import StrPath
from openloops.adapters.folder_survey import FolderSurvey, version_of
from openloops.core.digest import header
from openloops.core.errors import Problem, problem
from openloops.core.ids import (
    EARLIER,
    STATES,
    is_digest_key,
    is_set_aside_key,
    set_aside_key,
    split_key,
)
from openloops.core.text import checksum

Digests = MutableMapping[str, str]

# Nearly every header, and nearly every digest, fits in one read of this many bytes.
_USUAL_HEADER = 2048
_USUAL_DIGEST = 2**16
_READ_BYTES = os.O_RDONLY | getattr(os, "O_BINARY", 0)

# This is called for each folder or file that cannot be read, with its path in the store.
_OnError = Callable[[str, OSError], None]


class DigestFiles(Digests):
    """The files under the `dol` store.

    `dol`'s own file store will not do: it can leave half a file, and deletes into the trash.
    """

    def __init__(self, root: StrPath | None = None) -> None:
        self.root = os.path.abspath(os.path.expanduser(root or paths.data_dir() / "digests"))

    def path(self, key: str) -> str:
        """The file of a key. A key that could lead out of the store is refused."""
        parts = key.split("/")
        if len(parts) != 3 or "\\" in key or any(part[:1] in ("", ".") for part in parts):
            raise KeyError(key)
        return f"{self.root}/{key}"

    def __getitem__(self, key: str) -> str:
        try:
            with open(self.path(key), "rb", buffering=0) as file:
                return file.readall().decode("utf-8-sig", "replace")
        except (FileNotFoundError, NotADirectoryError):
            files.refuse_broken_link(self.path(key))
            raise KeyError(key) from None

    def __setitem__(self, key: str, text: str) -> None:
        files.write_whole(self.path(key), text.encode(), durable=not self._is_first(key))

    def _is_first(self, key: str) -> bool:
        """Whether this is a session's first digest, which can be made again after a power cut."""
        source, state, session, is_copy = split_key(key)
        if state not in STATES or is_copy:
            return False
        return not any(os.path.exists(f"{self.root}/{source}/{one}/{session}.md") for one in STATES)

    def __delitem__(self, key: str) -> None:
        try:
            os.remove(self.path(key))
        except FileNotFoundError:
            raise KeyError(key) from None

    def __iter__(self) -> Iterator[str]:
        return filter(is_digest_key, self.walk(STATES, _raise))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def walk(self, folders: Sequence[str], on_error: _OnError) -> Iterator[str]:
        """The path in the store of each file in those folders of every source."""
        for source in self._entries("", on_error):
            if source.name.startswith(".") or os.path.isfile(source.path):
                continue
            for folder in folders:
                place = f"{source.name}/{folder}"
                for entry in self._entries(place, on_error):
                    if name := files.evicted_name(entry.name):
                        key = f"{place}/{name}"
                        on_error(key, files.not_downloaded(f"{self.root}/{key}"))
                    elif entry.is_symlink() or entry.is_file():
                        yield f"{place}/{entry.name}"

    def _entries(self, place: str, on_error: _OnError) -> Iterator[os.DirEntry[str]]:
        try:
            if place:
                yield from files.each_record_entry(f"{self.root}/{place}")
            elif sources := files.record_entries(self.root):
                yield from sources
            else:
                drive.require_mounted(self.root)
        except OSError as error:
            on_error(place, error)


def _raise(place: str, error: OSError) -> None:
    raise error


def digests_store(rootdir: StrPath | None = None) -> Digests:
    """The default store: a `dol` mapping of `source/state/id.md` to text."""
    from dol.base import Store

    store: Digests = Store(DigestFiles(rootdir))  # type: ignore[no-untyped-call]
    return store


class DigestStore:
    """A mapping of digests, as one operation uses it.

    `keys` and `read_many` skip what they cannot read, and report it in `errors`.
    """

    def __init__(self, digests: Digests) -> None:
        self._digests = digests
        self.place = type(digests).__name__  # How messages name the store.
        self.is_default = False  # Whether it is the one in this user's data folder.
        self.unreadable: dict[str, OSError] = {}  # By path in the store, which is "" for all of it.

    @cached_property
    def digests(self) -> Digests:
        """The mapping through which digests are written and deleted."""
        return self._digests

    @property
    def errors(self) -> list[Problem]:
        """What could not be read so far. The store may hold more than was found."""
        found = {}
        for place, error in self.unreadable.items():
            what, session = "digests may be missing", ""
            if is_digest_key(place):
                what, session = "could not read its digest", split_key(place).session
            cause = files.explain(error)
            found[cause, session] = problem(what, cause, files.cure_for(error), session=session)
        return list(found.values())

    def keys(self) -> list[str]:
        """The key of every digest, conflict copies included."""
        return list(filter(is_digest_key, self._paths(STATES)))

    def set_aside_keys(self) -> list[str]:
        return list(filter(is_set_aside_key, self._paths([EARLIER])))

    def _paths(self, folders: Sequence[str]) -> Iterable[str]:
        try:
            return list(self._digests)
        except OSError as error:
            self.unreadable[""] = error
            return []

    def read(self, key: str) -> str:
        """A digest with LF line ends, whatever git or an editor made of them; "" if it is gone."""
        try:
            return self._digests[key].replace("\r\n", "\n")
        except KeyError:
            return ""

    def read_many(self, keys: Iterable[str], *, whole: bool = False) -> dict[str, bytes]:
        """Digests by key, as bytes. Without `whole`, one may be cut off after its header."""
        found = {}
        for key in keys:
            try:
                try:
                    found[key] = self._read_bytes(key, whole)
                except KeyError:
                    found.update(self._read_moved(key, whole))
            except OSError as error:
                self.unreadable[key] = error
        return found

    def _read_moved(self, key: str, whole: bool) -> dict[str, bytes]:
        """Find a digest that a sync has moved to the other state since it was listed."""
        parts = split_key(key)
        for state in STATES:
            moved = f"{parts.source}/{state}/{parts.session}.md"
            with suppress(KeyError):
                return {moved: self._read_bytes(moved, whole)}
        return {}

    def _read_bytes(self, key: str, whole: bool) -> bytes:
        return self._digests[key].encode(errors="replace")

    def version(self, key: str) -> str:
        """A short text that differs whenever the digest does; "" if it cannot be read."""
        try:
            return str(checksum(self.read(key)))
        except OSError:
            return ""

    def versions(self) -> Iterator[tuple[str, int]]:
        """Each digest's key, with a number that differs whenever the digest does."""
        return ((key, checksum(self.version(key))) for key in self.keys())

    @cached_property
    def signature(self) -> int:
        """A number that differs after any change to the digests. It is worked out only once."""
        return self._signature()

    def _signature(self) -> int:
        # A sum owes nothing to the order in which a folder lists its files.
        return sum(checksum(key) ^ version for key, version in self.versions())

    def note_change(self) -> None:
        """Have `signature` worked out anew when it is next asked for, since digests change."""
        vars(self).pop("signature", None)

    def set_aside(self, key: str, text: str) -> str:
        """Keep a digest where no list looks, and return its key there."""
        aside = set_aside_key(key, text)
        self.digests[aside] = text
        return aside

    def tidy(self, source: str) -> None:
        """Remove what an interrupted write left behind. A plain mapping has nothing of the kind."""


class FolderStore(DigestStore):
    """The default store. It reads the files directly, since importing `dol` takes longer than
    most runs that write nothing."""

    def __init__(self, root: StrPath | None = None) -> None:
        self._files = DigestFiles(root)
        super().__init__(self._files)
        self.place = self._files.root
        self.is_default = self.place == DigestFiles().root

    @cached_property
    def digests(self) -> Digests:
        return digests_store(self.place)

    def _paths(self, folders: Sequence[str]) -> Iterable[str]:
        return self._files.walk(folders, self.unreadable.__setitem__)

    def _read_bytes(self, key: str, whole: bool) -> bytes:
        # A list reads every digest, and `open` would take twice as long as these calls.
        path = f"{self.place}/{key}"
        try:
            file = os.open(path, _READ_BYTES)
        except FileNotFoundError:
            files.refuse_broken_link(path)
            raise KeyError(key) from None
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
            return files.version(os.stat(f"{self.place}/{key}"))
        except OSError:
            return ""

    def versions(self) -> Iterator[tuple[str, int]]:
        keys = filter(is_digest_key, self._paths(STATES))
        return ((key, version_of(f"{self.place}/{key}")) for key in keys)

    def _signature(self) -> int:
        survey = FolderSurvey()
        for source in survey.sources_in(self.place):
            for state in STATES:
                survey.look_at(f"{self.place}/{source}/{state}")
        # The slower way notes what could not be read.
        return super()._signature() if survey.signature is None else survey.signature

    def tidy(self, source: str) -> None:
        for folder in (*STATES, EARLIER):
            with suppress(OSError):
                for entry in files.entries(f"{self.place}/{source}/{folder}"):
                    if entry.name.startswith(".") and entry.name.endswith(files.PART):
                        os.remove(entry.path)


def store_of(digests: Digests | None) -> DigestStore:
    """The store for an operation's `digests_store` argument."""
    if digests is None:
        return FolderStore()
    wrapped = getattr(digests, "store", None)
    if isinstance(wrapped, DigestFiles):  # The caller made it with `digests_store()`.
        return FolderStore(wrapped.root)
    return DigestStore(digests)
