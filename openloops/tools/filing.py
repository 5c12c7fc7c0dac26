"""Putting one new digest in the store without ever losing the old one."""

from typing import TYPE_CHECKING, NamedTuple

from openloops.adapters import paths
from openloops.adapters.files import explain
from openloops.adapters.store import Shelf
from openloops.core import front_matter, replacing
from openloops.core.names import SAFE_NAMES, is_safe
from openloops.core.rows import is_no_session
from openloops.core.text import visible

if TYPE_CHECKING:
    from openloops.adapters.sessions import Outcome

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


def file_digest(shelf: Shelf, outcome: "Outcome", keys: list[str]) -> Filed:
    """`keys` are the session's stored digests: two, if a move was interrupted."""
    if outcome.failure:
        return Filed(problem=outcome.failure, settled=False)
    try:
        return _file(shelf, outcome, {key: shelf.read(key) for key in keys})
    except OSError as error:
        return Filed(problem=f"could not store its digest ({explain(error)})", settled=False)
    except Exception as error:  # a caller's store fails in its own ways
        return Filed(problem=f"could not store its digest ({type(error).__name__})", settled=False)


def _file(shelf: Shelf, outcome: "Outcome", stored: dict[str, str]) -> Filed:
    headers = {key: front_matter.split(text)[0] for key, text in stored.items()}
    old_key = max(headers, key=lambda key: replacing.fullness(headers[key], key), default="")
    old = headers.get(old_key, {})
    digest, problems = outcome.digest, []
    if digest is None:
        had_words = old and not is_no_session(old, stored[old_key])
        problem = _KEPT if had_words else _UNREADABLE * outcome.damaged
        return Filed(old_key, problem=problem, note=problem)
    if replacing.is_poorer(digest.fields, digest.recorded_until, old):
        if not replacing.has_news(digest.fields, old):
            return Filed(old_key, problem=_KEPT, note=_KEPT)
        aside = shelf.set_aside(old_key, stored[old_key])
        problems.append(
            f"its transcript has lost its earlier part; the fuller digest is now {aside}"
        )
    elif replacing.is_another_story(digest.fields, old):
        shelf.set_aside(old_key, stored[old_key])
    if found := replacing.newly_withheld(digest.fields, old):
        problems.append(
            f"a credential was withheld from its digest ({'; '.join(found)}); "
            "the transcript still holds it, so rotate it if it is real"
        )
    written = stored.get(digest.key) != digest.text
    if written:
        shelf.digests[digest.key] = digest.text
    superseded = stored.keys() - {digest.key}
    for key in superseded:
        del shelf.digests[key]
    return Filed(digest.key, written, bool(superseded), "; ".join(problems))
