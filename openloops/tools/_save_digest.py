"""Putting one new digest in the store without ever losing the old one."""

from typing import TYPE_CHECKING, NamedTuple

from openloops.adapters import paths
from openloops.adapters.files import explain
from openloops.adapters.store import DigestStore
from openloops.core.digest import header, replace
from openloops.core.digest.rows import is_no_session
from openloops.core.ids import SAFE_NAMES, is_safe
from openloops.core.text import visible

if TYPE_CHECKING:
    from openloops.adapters.transcripts.sessions import DigestAttempt

_KEPT = (
    "its transcript holds less than when its digest was made, so the digest was kept; "
    "delete the digest to have it made again"
)
_UNREADABLE = "its transcript holds no readable conversation, so it has no digest"


class Filed(NamedTuple):
    key: str = ""  # the session's digest now
    written: bool = False
    moved: bool = False
    problem: str = ""
    note: str = ""  # the problem again, if it lasts
    settled: bool = True  # False if the next sync should try again


def sort_out(sessions: list[str]) -> tuple[list[str], list[tuple[str, str]]]:
    """The ids that can name a digest, and the others with what to say of each."""
    return [one for one in sessions if is_safe(one)], [
        (one, _bad_name(one)) for one in sessions if not is_safe(one)
    ]


def _bad_name(session: str) -> str:
    from openloops.core.scrub import mask

    name = visible(mask(session, paths.home_aliases()))
    return f"skipped '{name}': rename it, since a session id takes only {SAFE_NAMES}"


def file_digest(store: DigestStore, outcome: "DigestAttempt", keys: list[str]) -> Filed:
    """`keys` are the session's stored digests: two, if a move was interrupted."""
    if outcome.failure:
        return Filed(problem=outcome.failure, settled=False)
    try:
        return _file(store, outcome, {key: store.read(key) for key in keys})
    except OSError as error:
        return Filed(problem=f"could not store its digest ({explain(error)})", settled=False)
    except Exception as error:  # a caller's store fails in its own ways
        return Filed(problem=f"could not store its digest ({type(error).__name__})", settled=False)


def _file(store: DigestStore, outcome: "DigestAttempt", stored: dict[str, str]) -> Filed:
    headers = {key: header.split(text)[0] for key, text in stored.items()}
    old_key = max(headers, key=lambda key: replace.fullness(headers[key], key), default="")
    old = headers.get(old_key, {})
    digest, problems = outcome.digest, []
    if digest is None:
        had_words = old and not is_no_session(old, stored[old_key])
        problem = _KEPT if had_words else _UNREADABLE * outcome.damaged
        return Filed(old_key, problem=problem, note=problem)
    if replace.is_poorer(digest.fields, digest.recorded_until, old):
        if not replace.has_news(digest.fields, old):
            return Filed(old_key, problem=_KEPT, note=_KEPT)
        aside = store.set_aside(old_key, stored[old_key])
        problems.append(
            f"its transcript has lost its earlier part; the fuller digest is now {aside}"
        )
    elif replace.is_another_story(digest.fields, old):
        store.set_aside(old_key, stored[old_key])
    if found := replace.newly_withheld(digest.fields, old):
        problems.append(
            f"a credential was withheld from its digest ({'; '.join(found)}); "
            "the transcript still holds it, so rotate it if it is real"
        )
    written = stored.get(digest.key) != digest.text
    if written:
        store.digests[digest.key] = digest.text
    superseded = stored.keys() - {digest.key}
    for key in superseded:
        del store.digests[key]
    return Filed(digest.key, written, bool(superseded), "; ".join(problems))
