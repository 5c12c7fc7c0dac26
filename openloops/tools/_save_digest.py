"""Putting one new digest in the store, without ever losing the old one."""

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from openloops.adapters import paths, privacy
from openloops.adapters.agents import erases_undone_turns
from openloops.adapters.files import cure_for, explain
from openloops.adapters.store import DigestStore
from openloops.core.digest import header, notices
from openloops.core.digest.replace import Replacement, fullness, replacement
from openloops.core.digest.rows import is_no_session
from openloops.core.digest.stored_text import with_text_changed
from openloops.core.errors import Problem, problem
from openloops.core.ids import SAFE_NAMES, split_key
from openloops.core.projects import project_to_keep
from openloops.core.text import visible

if TYPE_CHECKING:
    from openloops.adapters.transcripts.sessions import DigestAttempt
    from openloops.core.digest.render import Digest


class Filed(NamedTuple):
    """What became of one session's digest."""

    key: str = ""  # The key of its digest now, or "" if it has none.
    written: bool = False
    moved: bool = False
    errors: list[Problem] = []  # noqa: RUF012
    lasting: bool = False  # The first error will hold until the transcript or the digest changes.
    settled: bool = True  # False if the next sync should try again.


def bad_name(session: str) -> Problem:
    """What to say of a transcript whose name cannot be a session's id."""
    from openloops.core.scrub import mask

    name = visible(mask(session, paths.home_aliases()))
    return problem(f"skipped '{name}'", f"a session id takes only {SAFE_NAMES}", "rename the file")


def file_digest(store: DigestStore, attempt: "DigestAttempt", keys: list[str]) -> Filed:
    """Store a session's new digest, or keep its old one.

    `keys` are those of its stored digests. There are two if a move was interrupted.
    """
    if attempt.failure:
        return Filed(errors=[attempt.failure], settled=False)
    try:
        return _file(store, attempt, keys)
    except OSError as error:
        cause, cure = explain(error), cure_for(error)
    except Exception as error:  # A caller's store fails in its own ways.
        cause, cure = type(error).__name__, "check the store"
    failure = problem("could not store its digest", cause, cure, session=attempt.session)
    return Filed(errors=[failure], settled=False)


def _file(store: DigestStore, attempt: "DigestAttempt", keys: list[str]) -> Filed:
    session, digest = attempt.session, attempt.digest
    if attempt.forgotten:
        for key in keys:
            del store.digests[key]
        return Filed()
    if attempt.imported and not keys:
        return Filed()
    stored = {key: store.read(key) for key in keys}
    headers = {key: header.split(text)[0] for key, text in stored.items()}
    old_key = max(headers, key=lambda key: fullness(headers[key], key), default="")
    old, old_text = headers.get(old_key, {}), stored.get(old_key, "")

    if digest is None and (not old or is_no_session(old, old_text)):
        errors = [_unreadable(session)] if attempt.damaged else []
        return Filed(old_key, errors=errors, lasting=attempt.damaged)
    decision = replacement(digest, old) if digest else Replacement.KEEP_OLD
    may_be_undone = digest and not attempt.damaged and erases_undone_turns(digest.fields["agent"])
    if may_be_undone and decision in (Replacement.KEEP_OLD, Replacement.LOST_START):
        # The user undid some turns, which is no loss to report.
        decision = Replacement.ANOTHER_START
    if digest is None or decision is Replacement.KEEP_OLD:
        _clean_older_digests(store, attempt, keys)
        return Filed(old_key, errors=[_kept(session)], lasting=True)

    if (project := project_to_keep(old, digest.fields)) != digest.fields["project"]:
        digest = digest.with_project(_without_known_values(project, attempt))
    errors = []
    if decision is not Replacement.REPLACE:
        aside = store.set_aside(old_key, _without_known_values(old_text, attempt))
        if decision is Replacement.LOST_START:
            errors.append(_set_aside(session, aside))
    _clean_older_digests(store, attempt, [])
    written = stored.get(digest.key) != digest.text
    if written:
        store.digests[digest.key] = digest.text
    superseded = stored.keys() - {digest.key}
    for key in superseded:
        del store.digests[key]
    if found := _credentials_to_report(store, digest, old, old_text):
        errors.append(_withheld(session, found))
    return Filed(digest.key, written, bool(superseded), errors)


def _without_known_values(text: str, attempt: "DigestAttempt") -> str:
    return with_text_changed(text, attempt.secrets.without_known) if attempt.secrets else text


def _clean_older_digests(store: DigestStore, attempt: "DigestAttempt", kept: list[str]) -> None:
    """Take a value out of older digests, if the session only later showed it to be a credential."""
    if not (attempt.secrets and attempt.secrets.origins):
        return
    source = attempt.digest.fields["source"] if attempt.digest else ""
    for key in [*kept, *store.set_aside_keys()]:
        parts = split_key(key)
        if parts.session == attempt.session and (key in kept or parts.source == source):
            text = store.read(key)
            if (cleaned := _without_known_values(text, attempt)) != text:
                store.digests[key] = cleaned


def _credentials_to_report(
    store: DigestStore, digest: "Digest", old: dict[str, str], old_text: str
) -> list[str]:
    """The entries of the digest's `withheld` field that no sync has reported.

    A credential leaves the digest when the session moves on, and can come back. So reports are also
    recorded in the data folder, if that is where the digests are.
    """
    found = notices.newly_withheld(digest.fields, old, old_text)
    if not digest.fields["withheld"] or not store.is_default:
        return list(found.values())
    session, records = digest.fields["session"], privacy.load()
    told = records.reported | records.dismissed
    untold = [one for one in notices.entries_by_notice(digest.fields) if (session, one) not in told]
    # If this fails the digest still counts as withheld, and the user must hear of it in any case.
    with suppress(OSError):
        privacy.add(digest.fields["source"], [privacy.reported(session, one) for one in untold])
    return [found[notice] for notice in untold if notice in found]


def _withheld(session: str, entries: list[str]) -> Problem:
    cause = notices.joined(entries)
    return problem(notices.CREDENTIAL_WITHHELD, cause, notices.CURE, session=session)


def _set_aside(session: str, key: str) -> Problem:
    cause = "its transcript has lost its earlier part"
    return problem(notices.DIGEST_SET_ASIDE, cause, f"read it in {key}", session=session)


def _kept(session: str) -> Problem:
    cause = "its transcript holds less than when the digest was made"
    cure = "delete the digest to have it made again"
    return problem("the digest was kept as it is", cause, cure, session=session)


def _unreadable(session: str) -> Problem:
    cause = "its transcript holds no readable conversation"
    cure = "restore the transcript from a backup, or delete it"
    return problem("it has no digest", cause, cure, session=session)
