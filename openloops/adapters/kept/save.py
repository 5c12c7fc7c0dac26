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
from openloops.core.scrub.withholding import SessionSecrets
from openloops.core.text import checksum

_LONGEST_HEADER = 1024  # In bytes.


def credentials_checksum(secrets: SessionSecrets) -> int:
    """It changes when the session shows one more credential, and owes nothing to their values."""
    return checksum(ascii(sorted(secrets.origins.values())))


def save(drafts: Sequence[Draft], agent: str, secrets: SessionSecrets, then: Bookmark) -> Bookmark:
    """Add the drafts of a session's transcripts to its record, which `then` may describe."""
    source, session = drafts[0].source, drafts[0].session
    path = folder.path_of(source, session)
    # A draft is free of redacted values already, and searching for those is slow.
    known = SessionSecrets({})
    known.merge(secrets)
    for draft in drafts:
        if draft.failure:
            raise draft.failure
        known.merge(draft.values_withheld())
    new = [partial(_without, known, draft.messages) for draft in drafts]

    if drafts[0].after.messages:
        if version_of(path) != then.version:
            raise OSError(errno.EBUSY, "Something else is changing it", path)
        if credentials_checksum(secrets) != then.credentials:
            withhold_from(path, known)
        if drafts[0].count:
            _append(path, new[0]())
    elif any(draft.count for draft in drafts):
        folder.prepare(source)
        known_or_redacted = SessionSecrets({}, secrets.redactions)
        known_or_redacted.merge(known)
        _merge_into(path, record.opening(session, agent), new, known_or_redacted)
    else:
        withhold_from(path, known)
        return Bookmark()
    return Bookmark(version_of(path), *drafts[0].place, credentials_checksum(secrets))


def withhold_from(path: str, secrets: SessionSecrets) -> None:
    """Take values out of a record, if the session only later showed them to be credentials."""
    if secrets.origins and os.path.exists(path):
        kept = partial(_stored, path)
        if _differ(kept(), _without(secrets, kept)):
            _rewrite(path, _opening_of(path), _without(secrets, kept))


def _merge_into(path: str, opening: str, new: Sequence[Messages], secrets: SessionSecrets) -> None:
    whole = new[0]
    for other in new[1:]:
        whole = partial(merged, whole, other)
    try:
        old_opening = _opening_of(path)
    except FileNotFoundError:
        files.refuse_broken_link(path)
        if os.path.exists(files.evicted_stub(path)):
            raise files.not_downloaded(path) from None
        # Like a first digest, this can be made again after a power cut.
        _rewrite(path, opening, whole(), durable=False)
        return
    kept = partial(_stored, path)
    whole = partial(merged, partial(_without, secrets, kept), whole)
    if old_opening != opening or _differ(kept(), whole()):
        _rewrite(path, opening, whole())


def _stored(path: str) -> Iterator[KeptMessage]:
    return record.messages_in(folder.blocks_of(path))


def _opening_of(path: str) -> str:
    with open(path, "rb") as file:
        start = file.read(_LONGEST_HEADER).decode(errors="replace").replace("\r\n", "\n")
    if record.is_of_later_format(start):
        raise OSError(errno.ENOTSUP, "A later release of openloops wrote it", path)
    fields, closing, _ = start.partition("\n---\n")
    return fields + closing if closing else ""


def _without(secrets: SessionSecrets, messages: Messages) -> Iterator[KeptMessage]:
    if not (secrets.origins or secrets.redactions):
        return messages()
    return (message.with_text_changed(secrets.without_known) for message in messages())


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
