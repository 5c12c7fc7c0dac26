"""The files that a search covers: digests, set-aside digests and kept conversations."""

import os
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from openloops.adapters import files
from openloops.adapters.kept import folder
from openloops.adapters.store import DigestStore
from openloops.core.digest.rows import row_of, when
from openloops.core.digest.search import searched_text
from openloops.core.digest.stored_text import is_as_written, with_text_changed
from openloops.core.errors import Problem, problem
from openloops.core.ids import split_key
from openloops.core.kept import record
from openloops.core.kept.message import KeptMessage

# A long conversation is searched in parts of about this many characters. Memory then does not
# follow its size, and after an append only its last part is indexed again.
PART = 2**16


class SearchedFiles:
    """A digest is named by its key, and a conversation by its source and its file's name."""

    def __init__(self, store: DigestStore) -> None:
        self.store = store
        self.digests = store.keys()
        self.set_aside = store.set_aside_keys()
        self.sources: Collection[str] | None = None  # With this, only their files are searched.
        self._unreadable: dict[str, OSError] = {}  # By session, or by "" for a folder.
        self.conversations = list(self._list_conversations()) if store.is_default else []

    def _list_conversations(self) -> Iterator[str]:
        try:
            sources = folder.sources()
        except OSError as error:
            self._unreadable[""], sources = error, []
        for source in sources:
            try:
                names = os.listdir(folder.root() / source)
            except OSError as error:
                self._unreadable[""] = error
                continue
            for name in names:
                if name[0] != "." and name.endswith(folder.SUFFIX):
                    yield f"{source}/{name}"
                elif session := folder.session_of(files.evicted_name(name)):
                    self._unreadable[session] = files.not_downloaded(
                        folder.path_of(source, session)
                    )

    @cached_property
    def names(self) -> list[str]:
        return [*self.digests, *self.set_aside, *self.conversations]

    @cached_property
    def sessions(self) -> dict[str, list[str]]:
        """The sessions that are searched, each with the keys of its digests."""
        return self._by_session(self.digests)

    def digests_of(self, session: str) -> list[str]:
        return [*self.sessions[session], *self._set_aside_by_session.get(session, ())]

    def conversations_of(self, session: str) -> list[str]:
        """The fullest comes first, since that is the one whose turns `ol show` numbers."""
        names = self._conversations_by_session.get(session, [])
        return sorted(names, key=lambda name: folder.fullest_first(f"{folder.root()}/{name}"))

    @cached_property
    def _conversations_by_session(self) -> dict[str, list[str]]:
        return self._by_session(self.conversations)

    @cached_property
    def _set_aside_by_session(self) -> dict[str, list[str]]:
        return self._by_session(self.set_aside)

    def _by_session(self, names: Iterable[str]) -> dict[str, list[str]]:
        grouped: dict[str, list[str]] = {}
        for name in names:
            if self.sources is None or source_in(name) in self.sources:
                grouped.setdefault(session_in(name), []).append(name)
        return grouped

    @property
    def errors(self) -> list[Problem]:
        """What could not be read of the conversations. The store tells of the digests."""
        told = {error["cause"] for error in self.store.errors}
        found = []
        for session, error in self._unreadable.items():
            what = "could not read its conversation" if session else "conversations may be missing"
            cure = files.cure_for(error)
            found.append(problem(what, files.explain(error), cure, session=session))
        return [error for error in found if error["cause"] not in told]

    def versions(self) -> list[int]:
        """For each of `names`, a number that differs after any write to its file."""
        digests = _versions(self.store.place, [*self.digests, *self.set_aside])
        return digests + _versions(str(folder.root()), self.conversations)

    def parts_of(self, name: str) -> Iterator[tuple[str, float]]:
        """A file's searched text in parts, each with the time of its session if that is known."""
        if is_conversation(name):
            texts, size = [], 0
            for message in self.messages_of(name):
                texts.append(message.text)
                size += len(message.text) + 1
                if size > PART:
                    yield "\n".join(texts), 0
                    texts, size = [], 0
            yield "\n".join(texts), 0
            return
        for data in self.store.read_many([name], whole=True).values():
            row, text = row_of(name, data), data.decode(errors="replace")
            if not is_as_written(row):
                # An older or edited digest may hold a credential, which no cache may.
                from openloops.core.scrub.withholding import SessionSecrets

                text = with_text_changed(text, SessionSecrets({}).clean)
            yield searched_text(text), when(row)

    def messages_of(self, name: str) -> Iterator[KeptMessage]:
        path = f"{folder.root()}/{name}"
        try:
            try:
                yield from record.messages_in(folder.blocks_of(path))
            except FileNotFoundError:
                files.refuse_broken_link(path)
        except OSError as error:
            self._unreadable[session_in(name)] = error

    def was_read(self, name: str) -> bool:
        """Whether nothing went wrong in reading a file."""
        if is_conversation(name):
            return session_in(name) not in self._unreadable
        return name not in self.store.unreadable


def is_conversation(name: str) -> bool:
    return name.count("/") == 1


def session_in(name: str) -> str:
    if is_conversation(name):
        return folder.session_of(name.partition("/")[2])
    return split_key(name).session


def source_in(name: str) -> str:
    return name.partition("/")[0]


def _versions(top: str, names: list[str]) -> list[int]:
    """Every search does this for every file, so it makes no text that it can do without."""
    versions, stat, top = [], os.stat, f"{top}/"
    for name in names:
        try:
            status = stat(top + name)
        except OSError:
            versions.append(0)  # Whoever reads it will say what is wrong.
        else:
            versions.append(hash((status.st_size, status.st_mtime_ns, status.st_ctime_ns)))
    return versions
