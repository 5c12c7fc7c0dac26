"""The files that a search covers: digests, set-aside digests and kept conversations.

A digest is named by its key, and a conversation by its source and its file's name.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from openloops.adapters import files
from openloops.adapters.kept import folder
from openloops.adapters.kept.survey import Survey, survey
from openloops.adapters.store import DigestStore
from openloops.core.digest.rows import row_of, when
from openloops.core.digest.search import searched_text
from openloops.core.digest.stored_text import is_as_written, with_text_changed
from openloops.core.errors import Problem, problem
from openloops.core.ids import SHORT_ID, is_digest_key, is_set_aside_key, split_key
from openloops.core.kept import record
from openloops.core.kept.message import KeptMessage

# A long conversation is searched in parts of about this many characters. Memory then does not
# follow its size, and after an append only its last part is indexed again.
PART = 2**16


class SearchedFiles:
    def __init__(self, store: DigestStore, sources: Collection[str] | None = None) -> None:
        """With `sources`, only their files are searched."""
        self.store, self.sources = store, sources
        self._unreadable: dict[str, OSError] = {}  # By session, or by "" for a folder.

    @cached_property
    def survey(self) -> Survey:
        """For the default store only."""
        return survey(self.store.place, str(folder.root()))

    @cached_property
    def names(self) -> list[str]:
        """Every source's files. Listing them so is slow, but notes all that cannot be read."""
        digests = [*self.store.keys(), *self.store.set_aside_keys()]
        return [*digests, *self._conversations()] if self.store.is_default else digests

    def _conversations(self) -> Iterator[str]:
        try:
            sources = folder.sources()
        except OSError as error:
            self._unreadable[""], sources = error, []
        for source in sources:
            try:
                entries = files.record_entries(folder.root() / source)
            except OSError as error:
                self._unreadable[""], entries = error, []
            for entry in entries:
                if folder.session_of(entry.name):
                    yield f"{source}/{entry.name}"
                elif session := folder.session_of(files.evicted_name(entry.name)):
                    path = folder.path_of(source, session)
                    self._unreadable[session] = files.not_downloaded(path)

    def names_of(self, sessions: Collection[str]) -> dict[str, list[str]]:
        """The searched files of a few sessions, found without taking every name apart."""
        if not self.store.is_default:
            return self.by_session(self.names)
        length = min([SHORT_ID, *map(len, sessions)])
        starts = {session[:length] for session in sessions}
        names = [
            f"{place}/{name}"
            for place, names in self.survey.names.items()
            for name in names
            if name[:length] in starts
        ]
        return self.by_session(filter(_is_searched, names))

    def by_session(self, names: Iterable[str]) -> dict[str, list[str]]:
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

    def was_read(self, name: str) -> bool:
        """Whether nothing went wrong in reading a file."""
        if is_conversation(name):
            return session_in(name) not in self._unreadable
        return name not in self.store.unreadable

    def parts_of(self, name: str) -> Iterator[tuple[str, int | None]]:
        """A file's searched text in parts. That of a listed digest has its session's time in ms."""
        if is_conversation(name):
            texts, size = [], 0
            for message in self.messages_of(name):
                texts.append(message.text if message.is_as_written else _masked(message.text))
                size += len(message.text) + 1
                if size > PART:
                    yield "\n".join(texts), None
                    texts, size = [], 0
            yield "\n".join(texts), None
            return
        for data in self.store.read_many([name], whole=True).values():
            row, text = row_of(name, data), data.decode(errors="replace")
            if not is_as_written(row):
                text = _masked(text)
            yield searched_text(text), int(when(row) * 1000) if is_digest_key(name) else None

    def messages_of(self, name: str) -> Iterator[KeptMessage]:
        path = path_of_conversation(name)
        try:
            try:
                yield from record.messages_in(folder.blocks_of(path))
            except FileNotFoundError:
                files.refuse_broken_link(path)
        except OSError as error:
            self._unreadable[session_in(name)] = error


def _masked(text: str) -> str:
    """A text that is older than the scrubber, or was edited, must put no credential in a cache."""
    from openloops.core.scrub.withholding import SessionSecrets

    secrets = SessionSecrets({})
    return with_text_changed(with_text_changed(text, secrets.clean), secrets.without_known)


def is_conversation(name: str) -> bool:
    return name.count("/") == 1


def path_of_conversation(name: str) -> str:
    return f"{folder.root()}/{name}"


def session_in(name: str) -> str:
    if is_conversation(name):
        return folder.session_of(name.partition("/")[2])
    return split_key(name).session


def source_in(name: str) -> str:
    return name.partition("/")[0]


def _is_searched(name: str) -> bool:
    if is_conversation(name):
        return bool(session_in(name))
    return is_digest_key(name) or is_set_aside_key(name)
