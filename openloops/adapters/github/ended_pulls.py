"""The pull requests that were seen to have ended for good, so that nobody asks about them again.

It is a cache: without it, the next check asks about them once more.
"""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress

from openloops.adapters import files, paths
from openloops.core.github.pulls import MERGED, Pull, PullName, Repo
from openloops.core.times import DAY

FILE_NAME = "ended-pulls.json"
# A closed pull request can be reopened, but after this long that hardly ever happens.
_CLOSED_FOR_GOOD = 30 * DAY


def has_ended_for_good(pull: Pull, now: float) -> bool:
    return pull.state == MERGED or 0 < pull.ended < now - _CLOSED_FOR_GOOD


def load() -> dict[PullName, Pull]:
    with suppress(OSError, ValueError, TypeError, RecursionError):
        stored = json.loads((paths.state_dir() / FILE_NAME).read_bytes())
        return {pull.name: pull for pull in (_from_fields(*fields) for fields in stored)}
    return {}


def save(ended: Iterable[Pull], scrub: Callable[[str], str]) -> None:
    """The names of branches are the only text from GitHub that is kept."""
    stored = [
        [
            *pull.name.repo,
            pull.name.number,
            pull.state,
            pull.created,
            pull.ended,
            scrub(pull.head),
            scrub(pull.base),
            pull.is_own,
        ]
        for pull in ended
    ]
    with suppress(OSError):
        files.write_whole(paths.state_dir() / FILE_NAME, json.dumps(stored).encode(), durable=False)


def _from_fields(
    host: str,
    repo: str,
    number: int,
    state: str,
    created: float,
    ended: float,
    head: str,
    base: str,
    is_own: bool,
) -> Pull:
    name = PullName(Repo(str(host), str(repo)), int(number))
    return Pull(name, str(state), float(created), float(ended), str(head), str(base), bool(is_own))
