"""What `ol redact` and `ol forget` share, and what `sync` and `doctor` do on their behalf."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from openloops.adapters import privacy
from openloops.adapters.cache import Cache
from openloops.adapters.files import cure_for, explain, or_failure, write_whole
from openloops.adapters.label import default_source
from openloops.adapters.store import DigestStore
from openloops.core.digest.stored_text import with_text_changed
from openloops.core.errors import Problem, problem
from openloops.core.text import checksum

if TYPE_CHECKING:
    from openloops.adapters.removal import Removal
    from openloops.core.scrub.withholding import SessionSecrets

NOTHING_REMOVED = "nothing was removed"

OUT_OF_REACH = [
    "The agent's own transcript is never changed, and neither is a page that you saved.",
    "Git history, backups and a sync service's old versions keep what they were given.",
    "Another machine cleans up at its first sync after it receives the data folder.",
]


class Removed(TypedDict):
    changed: list[str]  # The files that were rewritten.
    deleted: list[str]
    out_of_reach: list[str]  # Sentences that say where a copy may remain.
    errors: list[Problem]


def remove_for_good(
    removal: "Removal", records: Sequence[privacy.Record], store: DigestStore
) -> Removed:
    """Record a removal and carry it out. If it is interrupted, the next sync finishes it."""
    from openloops.adapters.locks import locked
    from openloops.adapters.removal import remove

    source = default_source()
    cache = Cache(None, source)
    with locked(cache.lock):
        with or_failure(NOTHING_REMOVED):
            was_up_to_date = not _is_pending(store, source, cache)
            privacy.add(source, records)
        sweep = remove(removal, store, cache)
        if records and was_up_to_date and not sweep.errors:
            with suppress(OSError):  # Then the next sync goes through everything once more.
                write_whole(_marker(privacy.load(), store, source, cache), b"", durable=False)
    return Removed(
        changed=sweep.changed,
        deleted=sweep.deleted,
        out_of_reach=list(OUT_OF_REACH),
        errors=sweep.errors,
    )


def apply_new_removals(store: DigestStore, source: str, cache: Cache) -> list[Problem]:
    """Clean this machine's files after a redaction or a forgetting that it has not yet applied.

    Another machine cannot reach this one's caches, or the digests that it has not sent yet.
    """
    try:
        if not _is_pending(store, source, cache):
            return []
        records = privacy.load()
        errors = _apply(records, store, source, cache)
        if not errors:
            write_whole(_marker(records, store, source, cache), b"", durable=False)
    except OSError as error:
        what = "could not apply what was redacted or forgotten"
        return [problem(what, explain(error), cure_for(error))]
    return errors


def _is_pending(store: DigestStore, source: str, cache: Cache) -> bool:
    records = privacy.load()
    has_removals = bool(records.redactions or records.forgotten)
    return has_removals and not _marker(records, store, source, cache).exists()


def _marker(records: privacy.PrivacyRecords, store: DigestStore, source: str, cache: Cache) -> Path:
    """An empty file whose name says that these records were applied to this store and source."""
    applied = (sorted(records.redactions), sorted(records.forgotten), store.place, source)
    return cache.folder / "removals" / f"{checksum(ascii(applied)):08x}"


def _apply(
    records: privacy.PrivacyRecords, store: DigestStore, source: str, cache: Cache
) -> list[Problem]:
    from openloops.adapters.locks import locked
    from openloops.adapters.removal import Removal, remove
    from openloops.core.scrub.withholding import SessionSecrets

    removal = Removal(records.is_forgotten, only_source=source)
    if records.redactions:
        clean = SessionSecrets({}, records.redactions).without_known
        clean_digest = partial(with_text_changed, change=clean)
        removal = removal._replace(clean_digest=clean_digest, clean_text=clean)
    with locked(cache.lock):
        return remove(removal, store, cache).errors


def without_recognised(text: str, records: privacy.PrivacyRecords) -> str:
    """A stored digest without the credentials that it names, and without redacted values."""
    from openloops.tools._outgoing import secrets_of_digest

    secrets = secrets_of_digest(text, records.redactions)
    return with_text_changed(text, partial(_without_credentials, secrets))


def conversation_without_recognised(text: str, records: privacy.PrivacyRecords) -> str:
    """The same for a kept conversation."""
    from openloops.core.kept.record import with_words_changed
    from openloops.core.scrub.withholding import SessionSecrets

    secrets = SessionSecrets({}, records.redactions)
    text = with_words_changed(text, partial(_without_credentials, secrets))
    # A later message may have named a value that an earlier one holds without its name.
    return with_words_changed(text, secrets.without_known) if secrets.origins else text


def _without_credentials(secrets: "SessionSecrets", text: str) -> str:
    cleaned, origins = secrets.withhold(text, cut=True)
    return cleaned if origins else text  # A home path or a line end is no reason to rewrite.


def exposure_problems(store: DigestStore) -> list[Problem]:
    """For `doctor`: stored files that hold a credential, and records that are unreadable."""
    from openloops.adapters.removal import stored_conversations, stored_files

    records = privacy.load()
    unreadable: list[OSError] = []
    files = stored_files(store, unreadable.append)
    exposed = [name for name, text in files if without_recognised(text, records) != text]
    for name, text in stored_conversations(unreadable.append) if store.is_default else ():
        if conversation_without_recognised(text, records) != text:
            exposed.append(name)
    problems = [
        problem("could not check for credentials", explain(error), cure_for(error))
        for error in unreadable
        if not isinstance(error, FileNotFoundError)
    ]
    if exposed:
        cure = "rotate each one that is real; `ol redact --recognised` takes them out"
        problems.append(problem("a credential is stored", f"it is in {some_of(exposed)}", cure))
    if records.unreadable:
        what = "a redaction may no longer hold"
        cure = "upgrade openloops if a newer one wrote them; else delete them and redact again"
        problems.append(problem(what, f"lines are unreadable: {some_of(records.unreadable)}", cure))
    return problems


def some_of(names: list[str], most: int = 10) -> str:
    """The first names of a list, and how many more there are."""
    shown = ", ".join(names[:most])
    return f"{shown} and {len(names) - most} more" if len(names) > most else shown
