"""Everything that can be wrong with an installation, each with its cure."""

import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypedDict

from openloops.adapters import paths
from openloops.adapters.files import explain, write_whole
from openloops.core.errors import Failure, in_words
from openloops.core.text import counted

if TYPE_CHECKING:
    from openloops.tools.status import Status

Level = Literal["ok", "note", "problem"]
_Finding = tuple[Level, str, str]  # and what was found, and the cure
MOST_NAMED = 10


class Check(TypedDict):
    name: str
    status: Level
    detail: str
    cure: str


class Checkup(TypedDict):
    checks: list[Check]
    errors: list[str]  # the problems again


def doctor() -> Checkup:
    """Check the transcripts, the store, the cache, the job, the plugin and gh."""
    from functools import cache

    from openloops.tools.status import status

    standing = cache(status)
    examinations: dict[str, Callable[[], Iterator[_Finding]]] = {
        "transcripts": lambda: _transcripts(standing()),
        "store": lambda: _store(standing()),
        "marks": _marks,
        "cache": lambda: _cache(standing()),
        "withheld": lambda: _withheld(standing()),
        "job": _job,
        "plugin": _plugin,
        "gh": _gh,
    }
    checks = [
        Check(name=name, status=level, detail=detail, cure=cure)
        for name, examine in examinations.items()
        for level, detail, cure in _findings(examine)
    ]
    errors = [f"{one['name']}: {one['detail']}" for one in checks if one["status"] == "problem"]
    return Checkup(checks=checks, errors=errors)


def _findings(examine: Callable[[], Iterator[_Finding]]) -> Iterator[_Finding]:
    try:
        yield from examine()
    except OSError as error:
        yield "problem", explain(error), "make that folder readable and writable, with room in it"
    except Failure as error:
        yield "problem", *_cause_and_cure(str(error))


def _cause_and_cure(message: str) -> tuple[str, str]:
    cause, _, cure = message.partition("; ")
    return cause, cure


def _transcripts(status: "Status") -> Iterator[_Finding]:
    for error in status["errors"]:
        cause, cure = _cause_and_cure(error["problem"])
        yield "problem", cause, cure or "give this user read access to it"
    if status["roots"]:
        sessions = counted(status["sessions_on_disk"], "transcript")
        yield "ok", f"{sessions} in {', '.join(status['roots'])}", ""
    for note in status["notes"][:MOST_NAMED]:
        yield "note", *_cause_and_cure(in_words(note))


def _store(status: "Status") -> Iterator[_Finding]:
    _try_writing(Path(status["store"]))
    total = sum(count or 0 for count in status["digests"].values())
    if status["complete"]:
        yield "ok", f"{counted(total, 'digest')} in {status['store']}", ""
    if damaged := status["damaged_digests"]:
        cure = "`ol sync` mends those with a transcript; restore the others from a backup"
        yield "problem", f"damaged: {_some(damaged)}", cure


def _marks() -> Iterator[_Finding]:
    from openloops.adapters import marks

    stored = marks.load()
    yield "ok", f"{counted(len(stored.latest), 'session')} marked", ""
    if stored.unreadable:
        cure = "upgrade openloops if a newer one wrote them; else mend or delete those lines"
        yield "problem", f"unreadable: {_some(stored.unreadable)}", cure


def _cache(status: "Status") -> Iterator[_Finding]:
    _try_writing(paths.state_dir())
    if status["cached_sessions"] or not status["sessions_on_disk"]:
        yield "ok", f"{counted(status['cached_sessions'], 'session')} in {status['cache_file']}", ""
    else:
        yield "note", "missing, corrupt, or from another release", "`ol sync` builds it again"


def _withheld(status: "Status") -> Iterator[_Finding]:
    if sessions := status["withheld_sessions"]:
        cure = "rotate each one that is real; `ol show ID` says where it was and of what kind"
        yield "note", f"a credential was kept out of the digest of {_some(sessions)}", cure
    else:
        yield "ok", "no digest has a withheld section", ""


def _job() -> Iterator[_Finding]:
    from openloops.tools.job import job_status

    job = job_status()
    for problem in job["problems"]:
        yield "problem", problem["problem"], problem["cure"]
    if not job["installed"]:
        yield "note", "not installed", "`ol install-job` syncs even when you forget to"
    elif not job["problems"]:
        yield (
            "ok",
            f"installed with {job['scheduler']}; last tick: {job['last_tick'] or 'none'}",
            "",
        )


def _plugin() -> Iterator[_Finding]:
    from openloops import __version__
    from openloops.adapters.plugin.diagnosis import health

    plugin = health(__version__)
    for fault in plugin.faults:
        yield "problem", fault.problem, fault.cure
    if not plugin.installed:
        yield "note", "not installed", "`ol install-plugin` shows loops inside Claude Code"
    elif not plugin.faults:
        yield "ok", "installed", ""


def _gh() -> Iterator[_Finding]:
    from openloops.adapters.github import gh

    if shutil.which("gh"):
        yield "ok", f"logged in as {gh.login()}", ""
    else:
        cure = "only `ol owed` and `ol blocked` need it: see https://cli.github.com"
        yield "note", "not installed", cure


def _try_writing(folder: Path) -> None:
    """In the nearest folder that exists, so that a check-up leaves nothing behind."""
    probe = next(one for one in (folder, *folder.parents) if one.exists()) / f".ol-{os.getpid()}"
    write_whole(probe, b"-", durable=False)
    probe.unlink()


def _some(names: list[str]) -> str:
    more = len(names) - MOST_NAMED
    return ", ".join(names[:MOST_NAMED]) + f" and {more} more" * (more > 0)
