"""The last scrub, on the way from the store to a person, a model or a page.

A digest that an earlier release wrote, or that somebody edited, may still hold a credential.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

from openloops.adapters import privacy
from openloops.adapters.paths import home_aliases
from openloops.adapters.store import DigestStore
from openloops.core.digest.pulls import PullRequests, last_by, pull_requests_of_file
from openloops.core.digest.rows import ROW_FIELDS, Row
from openloops.core.digest.stored_text import STRUCTURAL_FIELDS, is_as_written, with_text_changed
from openloops.core.loops.join import JoinedLoop
from openloops.core.loops.lists import LoopRow, as_row
from openloops.core.redaction import Redaction
from openloops.core.times import moment

if TYPE_CHECKING:
    from openloops.core.scrub.withholding import SessionSecrets

_Data = TypeVar("_Data")

# A list works these out itself, or takes them from the digest's key.
_NOT_TEXT = STRUCTURAL_FIELDS | {"key", "short_id", "mark", "snoozed_until", "continued_in"}
_USUAL_FIELDS = _NOT_TEXT | {*ROW_FIELDS, "later_cwds"}
_TEXT_OF_A_LOOP = ("project", "branch", "title", "text", "evidence", "topic", "cwd", "reason")


def masked_digest(text: str) -> str:
    """A stored digest without any credential that it names anywhere, and any redacted value."""
    secrets = secrets_of_digest(text, _redactions())
    return with_text_changed(text, lambda part: secrets.withhold(part, cut=True)[0])


def secrets_of_digest(text: str, redactions: list[Redaction]) -> "SessionSecrets":
    from openloops.core.scrub.withholding import SessionSecrets

    secrets = SessionSecrets(home_aliases(), redactions)

    def learn(part: str) -> str:
        secrets.learn(part)
        return part

    with_text_changed(text, learn)
    return secrets


def mask_rows(rows: Iterable[Row], store: DigestStore) -> None:
    """Mask, in place, the rows that a caller is about to get.

    Loading the scrubber would slow every list, so a row as a sync wrote it is left alone.
    """
    redactions = _redactions()
    for row in rows:
        is_clean = is_as_written(row) and not redactions
        drop_checked_fields(row)
        if not is_clean or _has_other_text(row):
            _mask_row(row, store, redactions)


def drop_checked_fields(row: Row) -> None:
    """Remove the fields that a row carries only so that it can be checked on its way out."""
    row.pop("scrubbed", None)
    row.pop("loops", None)


def loop_rows(
    loops: Iterable[JoinedLoop], store: DigestStore, pulls: dict[str, PullRequests] | None = None
) -> list[LoopRow]:
    """Loops as a caller gets them, masked in the same way as the rows of sessions.

    `pulls` has the pull requests of the digests that were read whole already, by key.
    """
    redactions, pulls = _redactions(), pulls or {}
    rows = []
    for joined in loops:
        key = joined.session["key"]
        if key not in pulls:
            digest = b"".join(store.read_many([key], whole=True).values())
            pulls[key] = pull_requests_of_file(digest)
        row = as_row(joined, last_by(moment(joined.loop.at), pulls[key]) if pulls[key] else "")
        if redactions or not is_as_written(joined.session):
            fields = cast(Row, row)
            texts = {name: fields[name] for name in _TEXT_OF_A_LOOP}
            texts["key"] = key
            _mask_row(texts, store, redactions)
            fields.update({name: texts[name] for name in _TEXT_OF_A_LOOP})
        if redactions and row["notes"]:
            row["notes"] = scrubbed(row["notes"])
        rows.append(row)
    return rows


@lru_cache(maxsize=4096)  # Most sessions share their project, folder and branch.
def masked_name(name: str) -> str:
    from openloops.core.scrub import mask

    return mask(name, {})


def _has_other_text(row: Row) -> bool:
    """Whether it has text that the checksum does not cover: a passage, or a field added by hand."""
    return any(row[name] for name in row.keys() - _USUAL_FIELDS)


def _mask_row(row: Row, store: DigestStore, redactions: list[Redaction]) -> None:
    from openloops.core.scrub.spellings import suspicious_words

    texts = {name: text for name, text in row.items() if text and name not in _NOT_TEXT}
    # Only the rest of the digest can show that a word without a name is a credential. Scrubbing it
    # all takes ten times as long as the row, so that is done only if the row has such a word.
    digest = b""
    if _has_other_text(row) or suspicious_words("\n".join(texts.values())):
        digest = store.read_many([row["key"]], whole=True).get(row["key"], b"")
    secrets = secrets_of_digest(digest.decode(errors="replace"), redactions)
    for name, text in texts.items():
        row[name] = secrets.withhold(text, cut=True)[0]


def scrubbed(data: _Data) -> _Data:
    """A copy of JSON-ready data with all of its text masked, keys included."""
    from openloops.core.scrub import mask
    from openloops.core.scrub.withholding import SessionSecrets
    from openloops.core.text import plain

    # The data may be about many sessions, so a value found in one is not looked for in the others.
    redacted = SessionSecrets(home_aliases(), _redactions())

    @cache  # Most of a long list's keys and values repeat.
    def masked(text: str) -> str:
        return mask(plain(text), redacted.aliases)

    def copy(value: Any) -> Any:
        if isinstance(value, str):
            return redacted.without_known(masked(value)) if redacted.redactions else masked(value)
        if isinstance(value, dict):
            return {masked(key): copy(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return list(map(copy, value))
        return value

    return cast(_Data, copy(data))


def _redactions() -> list[Redaction]:
    """`ol redact` has cleaned the store already, so a list can go on without unreadable records.

    They matter here only for a digest that came back, as from a backup. `sync` reports the fault.
    """
    with suppress(OSError):
        return privacy.load().redactions
    return []
