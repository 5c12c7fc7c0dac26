"""Removing a value or a session from everything that openloops has stored.

`PLACES` is the one list of where that can be. Whoever stores a session's text somewhere new adds a
function to it, and `ol redact` and `ol forget` then reach that place too, on every machine.
"""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from openloops.adapters import evidence as stored_evidence
from openloops.adapters import git_watch, index_cache, later_cache, paths, privacy, saved_page
from openloops.adapters import marks as stored_marks
from openloops.adapters.cache import Cache
from openloops.adapters.files import cure_for, entries, explain, write_whole
from openloops.adapters.github import ended_pulls
from openloops.adapters.jobs import places as job_places
from openloops.adapters.kept import folder as conversations
from openloops.adapters.locks import locked
from openloops.adapters.store import DigestStore, FolderStore
from openloops.core.digest import header
from openloops.core.digest.stored_text import Change
from openloops.core.errors import Problem, problem
from openloops.core.ids import split_key
from openloops.core.kept.record import with_words_changed
from openloops.core.loops import evidence, mark_files
from openloops.core.text import regex


class Removal(NamedTuple):
    """The sessions and the values that are to be removed."""

    is_forgotten: Callable[[str], bool] = lambda session: False
    # These take the values out of a digest, and out of any other text. None if no value is to go.
    clean_digest: Change | None = None
    clean_text: Change | None = None
    only_source: str = ""  # With this, the digests and marks of other machines are left to them.
    # Without this, a kept conversation is cleaned by `clean_text`.
    clean_conversation: Change | None = None


class Sweep:
    """The progress of one removal through `PLACES`. A file that fails is noted and skipped."""

    def __init__(self, removal: Removal, store: DigestStore, cache: Cache) -> None:
        self.removal, self.store, self.cache = removal, store, cache
        self.changed: list[str] = []
        self.deleted: list[str] = []
        self.errors: list[Problem] = []

    @contextmanager
    def trying(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.failed(error)

    def failed(self, error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):  # What has gone needs no cleaning.
            cure = f"{cure_for(error)}, then run the command again"
            self.errors.append(problem("a copy may remain", explain(error), cure))

    def rewrite(self, path: Path, change: Change) -> None:
        with self.trying():
            text = _read(path)
            if (changed := change(text)) != text:
                # Replacing a link would leave the text in the file that it leads to.
                write_whole(path.resolve(), changed.encode(errors="surrogateescape"))
                self.changed.append(str(path))

    def delete(self, path: Path) -> None:
        with self.trying():
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
            self.deleted.append(str(path))


def remove(removal: Removal, store: DigestStore, cache: Cache) -> Sweep:
    """Clean every place. The caller holds the sync's lock, so that no sync writes anything back."""
    sweep = Sweep(removal, store, cache)
    for clean_place in PLACES:
        with sweep.trying():
            clean_place(sweep)
    return sweep


def stored_files(
    store: DigestStore, on_error: Callable[[OSError], None], only_source: str = ""
) -> Iterator[tuple[str, str]]:
    """The name and text of everything in a store, whether or not a list would show it.

    That includes `earlier/`, conflict copies, editors' backups and what an interrupted write left.
    A name is a path for a folder, and a key for any other store.
    """
    if not isinstance(store, FolderStore):
        keys = [key for key in store.digests if only_source in ("", key.partition("/")[0])]
        yield from ((key, store.digests[key]) for key in keys)
        return
    yield from _texts_under(Path(store.place, only_source), on_error)


def stored_conversations(on_error: Callable[[OSError], None]) -> Iterator[tuple[str, str]]:
    return _texts_under(conversations.root(), on_error)


def _texts_under(top: Path, on_error: Callable[[OSError], None]) -> Iterator[tuple[str, str]]:
    for path in _files_under(top, on_error):
        try:
            yield str(path), _read(path)
        except OSError as error:
            on_error(error)


def _files_under(top: Path, on_error: Callable[[OSError], None]) -> Iterator[Path]:
    visited = set()  # Links are followed, as lists follow them, and may lead in a circle.
    for folder, subfolders, names in os.walk(top, onerror=on_error, followlinks=True):
        visited.add(os.path.realpath(folder))
        subfolders[:] = [
            name
            for name in sorted(subfolders)
            if name not in (".git", ".hg", ".jj", ".svn")
            and os.path.realpath(os.path.join(folder, name)) not in visited
        ]
        yield from filter(Path.is_file, (Path(folder, name) for name in sorted(names)))


def _read(path: Path) -> str:
    """Bytes that are not UTF-8 are kept as they are, for when the text is written back."""
    return path.read_bytes().decode(errors="surrogateescape")


def sessions_of(name: str, text: str) -> set[str]:
    """The ids in a stored file's name and header. Either may be damaged or odd."""
    file_name = os.path.basename(name).lstrip(".")
    # A backup or an unfinished write has more after the extension.
    file_name = regex(r"(\.md|\.txt)[.~].*").sub(r"\1", file_name)
    folder = os.path.basename(os.path.dirname(name))
    by_name = split_key(f"any/{folder}/{file_name}").session
    return {by_name, header.split(text)[0].get("session", "")} - {""}


def _digests(sweep: Sweep) -> None:
    is_forgotten, clean, _, only_source, _ = sweep.removal
    store = sweep.store
    for name, text in stored_files(store, sweep.failed, only_source):
        must_go = any(map(is_forgotten, sessions_of(name, text)))
        if isinstance(store, FolderStore):
            if must_go:
                sweep.delete(Path(name))
            elif clean:
                sweep.rewrite(Path(name), clean)
        elif must_go:
            del store.digests[name]
            sweep.deleted.append(name)
        elif clean and (cleaned := clean(text)) != text:
            store.digests[name] = cleaned
            sweep.changed.append(name)


def _conversations(sweep: Sweep) -> None:
    is_forgotten, _, clean_text, only_source, clean = sweep.removal
    if clean_text and not clean:
        clean = partial(with_words_changed, change=clean_text)
    for path in _files_under(conversations.root() / only_source, sweep.failed):
        with sweep.trying():
            if any(
                map(is_forgotten, sessions_of(str(path), next(conversations.blocks_of(path), "")))
            ):
                sweep.delete(path)
            elif clean and path.name != ".gitignore":
                sweep.rewrite(path, clean)


def _marks(sweep: Sweep) -> None:
    """Beside the marks lie notes, loops that were added by hand, and agents' reasons."""

    def change(text: str) -> str:
        return mark_files.cleaned(text, sweep.removal.is_forgotten, sweep.removal.clean_text)

    with locked(stored_marks.lock_file()):
        for path in _files_of_sources(sweep, stored_marks.folder()):
            sweep.rewrite(path, change)


def _evidence(sweep: Sweep) -> None:
    """A sentence of evidence may quote a commit's subject, or a later session's prompt."""

    def changed(line: str) -> str:
        seen = evidence.from_line(line)
        if seen and sweep.removal.is_forgotten(seen.session):
            return ""
        clean = sweep.removal.clean_text
        if seen and clean:
            cleaned = evidence.with_text_changed(seen, clean)
            return line if cleaned == seen else evidence.as_line(cleaned)
        return clean(line) if clean else line

    def change(text: str) -> str:
        return "".join(changed(f"{line}\n") for line in text.split("\n") if line)

    with locked(stored_evidence.lock_file()):
        for path in _files_of_sources(sweep, stored_evidence.folder()):
            sweep.rewrite(path, change)


def _credential_notices(sweep: Sweep) -> None:
    def session_of(line: str) -> str:
        named = regex(r'"session": "([^"]+)"').search(line)
        return named[1] if named else ""

    _drop_lines_in(sweep, privacy.folder(), session_of)


def _drop_lines_in(sweep: Sweep, folder: Path, session_of: Callable[[str], str]) -> None:
    for path in _files_of_sources(sweep, folder):
        _drop_lines(sweep, path, session_of)


def _files_of_sources(sweep: Sweep, folder: Path) -> Iterator[Path]:
    for entry in entries(folder):
        if entry.is_file() and sweep.removal.only_source in ("", Path(entry.name).stem):
            yield Path(entry.path)


def _drop_lines(sweep: Sweep, path: Path, session_of: Callable[[str], str]) -> None:
    def without_forgotten(text: str) -> str:
        lines = text.splitlines(keepends=True)
        return "".join(line for line in lines if not sweep.removal.is_forgotten(session_of(line)))

    sweep.rewrite(path, without_forgotten)


def _checkpoints(sweep: Sweep) -> None:
    """The checkpoints of syncs, and those of the status line, which are the live cache.

    They hold text escaped and in pieces, so for a redaction all go. Reading makes them again.
    """
    live = sweep.cache.folder / "live"
    for session in [*entries(sweep.cache.checkpoints), *entries(live)]:
        folder = Path(session.path)
        if sweep.removal.is_forgotten(session.name):
            sweep.delete(folder)
        elif sweep.removal.clean_text and folder.parent == live:
            # Beside its folders of checkpoints lies the user's `loop-reset`, which has to stay.
            for checkpoints in filter(Path.is_dir, folder.glob("*")):
                sweep.delete(checkpoints)
        elif sweep.removal.clean_text:
            sweep.delete(folder)


def _evidence_caches(sweep: Sweep) -> None:
    """These name files, branches and repositories. A sync or `ol check` makes them again."""
    for cache in (git_watch, later_cache, ended_pulls, index_cache):
        sweep.delete(sweep.cache.folder / cache.FILE_NAME)


def _search_index(sweep: Sweep) -> None:
    """It goes whole, since SQLite keeps deleted text in free pages. A search makes it again."""
    # A search that is under way may have read the text before it was cleaned.
    with locked(paths.search_lock()):
        sweep.delete(paths.search_index())


def _dashboard(sweep: Sweep) -> None:
    """The page that `ol dashboard` last opened. It makes a new one each time."""
    sweep.delete(sweep.cache.folder / saved_page.FILE_NAME)


def _logs(sweep: Sweep) -> None:
    """The job's log, and the other files that keep the last errors."""
    log = job_places.log_file(os.environ)
    _drop_lines(sweep, log, lambda line: line.strip().partition(":")[0])
    if clean := sweep.removal.clean_text:
        for path in (log, job_places.record_file(os.environ), sweep.cache.last_sync):
            sweep.rewrite(path, clean)


PLACES: list[Callable[[Sweep], None]] = [
    _digests,
    _conversations,
    _marks,
    _evidence,
    _credential_notices,
    _checkpoints,
    _evidence_caches,
    _search_index,
    _dashboard,
    _logs,
]
