"""Storing a session's conversation, without ever losing what was kept before.

The caller holds the sync's lock.
"""

import errno
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, zip_longest

from openloops.adapters import files
from openloops.adapters.kept import folder
from openloops.adapters.kept.bookmark import Bookmark, version_of
from openloops.adapters.kept.draft import Draft
from openloops.core.kept import record
from openloops.core.kept.merge import Messages, merged
from openloops.core.kept.message import KeptMessage
from openloops.core.scrub.withholding import Origin, SessionSecrets
from openloops.core.text import checksum

_LONGEST_HEADER = 1024  # In bytes.


class RecordWriter:
    """It writes one session's record, without the values in `secrets`."""

    def __init__(self, source: str, session: str, secrets: SessionSecrets) -> None:
        self._source, self._session = source, session
        self._path = folder.path_of(source, session)
        # A draft is free of redacted values already, and searching for those is slow.
        self._known = SessionSecrets({})
        self._known.merge(secrets)
        self._redacted = SessionSecrets({}, secrets.redactions)
        # This changes when the session shows one more credential, and owes nothing to the values.
        self.credentials = checksum(ascii(sorted(secrets.origins.values())))
        self.withheld: set[Origin] = set()  # The credentials that the record would have held.

    def add(self, drafts: Sequence[Draft], agent: str, then: Bookmark) -> Bookmark:
        """Add the drafts of the session's transcripts to the record, which `then` may describe."""
        for draft in drafts:
            if draft.failure:
                raise draft.failure
            self._known.merge(draft.secrets)
            self.withheld |= draft.withheld
        new = [partial(self._cleaned, draft.messages) for draft in drafts]

        if drafts[0].after.messages:
            if version_of(self._path) != then.version:
                raise OSError(errno.EBUSY, "Something else is changing it", self._path)
            if self.credentials != then.credentials:
                self.withhold()
            if drafts[0].count:
                _append(self._path, new[0]())
        elif any(draft.count for draft in drafts):
            self._merge(record.opening(self._session, agent), new)
        else:
            self.withhold()
            return Bookmark()
        return Bookmark(version_of(self._path), *drafts[0].place, self.credentials)

    def withhold(self) -> None:
        """Take out the values that the session only later showed to be credentials."""
        if self._known.origins and os.path.exists(self._path):
            kept = partial(_stored, self._path)
            if _differ(kept(), self._cleaned(kept)):
                _rewrite(self._path, _opening_of(self._path), self._cleaned(kept))

    def _merge(self, opening: str, new: Sequence[Messages]) -> None:
        path, whole = self._path, new[0]
        for other in new[1:]:
            whole = partial(merged, whole, other)
        folder.prepare(self._source)
        try:
            old_opening = _opening_of(path)
        except FileNotFoundError:
            files.refuse_broken_link(path)
            if os.path.exists(files.evicted_stub(path)):
                raise files.not_downloaded(path) from None
            # Like a first digest, this can be made again after a power cut.
            _rewrite(path, opening, whole(), durable=False)
            return
        whole = partial(merged, partial(self._cleaned, self._stored_without_redacted), whole)
        if old_opening != opening or _is_torn(path) or _differ(_stored(path), whole()):
            _rewrite(path, opening, whole())

    def _stored_without_redacted(self) -> Iterator[KeptMessage]:
        """A record that came back from a backup may hold a value that was redacted since."""
        if not self._redacted.redactions:
            return _stored(self._path)
        return (one.with_text_changed(self._redacted.without_known) for one in _stored(self._path))

    def _cleaned(self, messages: Messages) -> Iterator[KeptMessage]:
        if not self._known.origins:
            return messages()
        return (message.with_text_changed(self._without_known) for message in messages())

    def _without_known(self, text: str) -> str:
        found = self._known.known_in(text, cut=True)
        self.withheld.update(occurrence.origin for occurrence in found)
        return self._known.without_known(text) if found else text


def _stored(path: str) -> Iterator[KeptMessage]:
    return record.messages_in(folder.blocks_of(path))


def _opening_of(path: str) -> str:
    with open(path, "rb") as file:
        start = file.read(_LONGEST_HEADER).decode(errors="replace").replace("\r\n", "\n")
    if record.is_of_later_format(start):
        raise OSError(errno.ENOTSUP, "A later release of openloops wrote it", path)
    fields, closing, _ = start.partition("\n---\n")
    return fields + closing if closing else ""


def _is_torn(path: str) -> bool:
    with open(path, "rb") as file:
        file.seek(-1, os.SEEK_END)
        return file.read() != b"\n"


def _differ(some: Iterable[KeptMessage], others: Iterable[KeptMessage]) -> bool:
    return any(one != other for one, other in zip_longest(some, others))


def _rewrite(
    path: str, opening: str, messages: Iterable[KeptMessage], durable: bool = True
) -> None:
    pieces = chain([opening], map(record.written, messages))
    # Replacing a link would leave the old text in the file that it leads to.
    target = os.path.realpath(path) if os.path.islink(path) else path
    files.write_whole(target, map(str.encode, pieces), durable=durable)


def _append(path: str, messages: Iterable[KeptMessage]) -> None:
    """If this is killed half-way, the record no longer fits its bookmark, and a merge mends it."""
    size = os.path.getsize(path)
    try:
        with open(path, "ab") as file:
            file.writelines(record.written(message).encode() for message in messages)
    except BaseException as error:
        with suppress(OSError):
            os.truncate(path, size)
        if isinstance(error, OSError):
            error.filename = path
        raise
