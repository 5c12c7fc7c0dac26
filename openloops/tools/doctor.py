"""`ol doctor`: everything that can be wrong with an installation, each with its cure."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple, TypedDict

from openloops.adapters import label, paths
from openloops.adapters import marks as stored_marks
from openloops.adapters.agents import AGENTS
from openloops.adapters.cache import Cache
from openloops.adapters.files import explain, write_whole
from openloops.adapters.store import store_of
from openloops.adapters.transcripts.find import find_transcripts, roots_to_read
from openloops.adapters.transcripts.profiles import known_roots
from openloops.core.digest.rows import DAMAGED
from openloops.core.errors import Failure, Problem, problem
from openloops.core.text import counted
from openloops.tools import _catalog
from openloops.tools._removal import exposure_problems, some_of
from openloops.tools.status import Status, status

Level = Literal["ok", "note", "problem"]  # Only a problem makes the exit status 1.
MOST_NAMED = 10  # One check reports at most this many files or sessions.


class Check(TypedDict):
    name: str
    status: Level
    detail: str
    cure: str


class Checkup(TypedDict):
    checks: list[Check]
    errors: list[Problem]  # The checks whose status is "problem".


class _Result(NamedTuple):
    """A check that has yet to be given its name."""

    level: Level
    detail: str
    cure: str = ""


def doctor() -> Checkup:
    """Check the transcripts, the store, the cache, the job, the plugin and gh."""
    current = status()
    parts: dict[str, Callable[[], Iterator[_Result]]] = {
        "transcripts": lambda: _check_transcripts(current),
        "store": lambda: _check_store(current),
        "marks": lambda: _check_marks(current),
        "cache": lambda: _check_cache(current),
        "withheld": lambda: _check_withheld(current),
        "job": _check_job,
        "plugin": _check_plugin,
        "gh": _check_gh,
    }
    checkup = Checkup(checks=[], errors=[])
    for name, check in parts.items():
        for level, detail, cure in _results_of(check):
            checkup["checks"].append(Check(name=name, status=level, detail=detail, cure=cure))
            if level == "problem":
                checkup["errors"].append(problem(name, detail, cure))
    return checkup


def _results_of(check: Callable[[], Iterator[_Result]]) -> Iterator[_Result]:
    """A check that fails is a problem of its own, and does not stop the others."""
    try:
        yield from check()
    except OSError as error:
        cure = "make that folder readable and writable, with room in it"
        yield _Result("problem", explain(error), cure)
    except Failure as error:
        yield _from_problem(error.problem)


def _from_problem(trouble: Problem, level: Level = "problem") -> _Result:
    detail = ": ".join(filter(None, (trouble["session"], trouble["what"], trouble["cause"])))
    return _Result(level, detail, trouble["cure"])


def _check_transcripts(current: Status) -> Iterator[_Result]:
    found = find_transcripts()
    yield from map(_from_problem, found.errors)
    # A transcript that is known to hold no conversation, such as a subagent's, is not counted.
    seen = Cache(None, current["source"]).load()
    sessions = (one for one in found.sessions if one not in seen or seen[one].key)
    counts = Counter(found.largest(session).agent for session in sessions)
    unreadable, known = [Path(str(error.filename)) for error in found.unreadable], known_roots()
    for name, registered in AGENTS.items():
        roots = roots_to_read(name, known)
        has_failed = any(path.is_relative_to(root) for path in unreadable for root in roots)
        if roots and (counts[name] or not has_failed):
            places = ", ".join(map(str, roots))
            detail = f"{registered.title}: {counted(counts[name], 'transcript')} in {places}"
            yield _Result("ok", detail)
    for note in current["notes"][:MOST_NAMED]:
        yield _from_problem(note, "note")


def _check_store(current: Status) -> Iterator[_Result]:
    store = store_of(None)
    rows = _catalog.select(store)
    yield from map(_from_problem, store.errors[:MOST_NAMED])
    if not store.errors:
        _try_writing(Path(store.place))
        yield _Result("ok", f"{counted(len(rows), 'digest')} in {store.place}")
    if damaged := [row["key"] for row in rows if row["rule"] == DAMAGED]:
        cure = "`ol sync` mends those with a transcript; restore the others from a backup"
        yield _Result("problem", f"damaged: {some_of(damaged)}", cure)
    if shared := label.sharing_problem(current["source"]):
        yield _from_problem(shared)


def _check_marks(current: Status) -> Iterator[_Result]:
    stored = stored_marks.load()
    yield from map(_from_problem, stored.errors)
    if stored.unreadable:
        cure = "upgrade openloops if a newer one wrote them; else mend or delete those lines"
        yield _Result("problem", f"unreadable: {some_of(stored.unreadable)}", cure)
    # Where the store's drive is away, the marks are too, though their folder only looks empty.
    if not stored.errors and (stored.marks.by_session or current["complete"]):
        yield _Result("ok", f"{counted(len(stored.marks.by_session), 'session')} marked")


def _check_cache(current: Status) -> Iterator[_Result]:
    _try_writing(paths.state_dir())
    if current["cached_sessions"] or not current["sessions_on_disk"]:
        yield _Result("ok", f"in {current['cache_file']}")
    else:
        detail = "missing, corrupt, or from another release"
        yield _Result("note", detail, "`ol sync` builds it again")


def _check_withheld(current: Status) -> Iterator[_Result]:
    exposed = exposure_problems(store_of(None))
    yield from map(_from_problem, exposed)
    if sessions := current["withheld_sessions"]:
        cure = "rotate each one that is real (`ol show ID` says where), then run `ol dismiss`"
        yield _Result(
            "note", f"a credential was kept out of the digest of {some_of(sessions)}", cure
        )
    elif not exposed and not current["complete"]:
        yield _Result("note", "could not be checked", "mend the store first")
    elif not exposed:
        yield _Result("ok", "no credential is stored, or waiting to be rotated")


def _check_job() -> Iterator[_Result]:
    from openloops.tools.job import job_status

    job = job_status()
    for trouble in job["problems"]:
        yield _from_problem(trouble)
    if not job["installed"]:
        yield _Result("note", "not installed", "`ol install-job` syncs even when you forget to")
    elif not job["problems"]:
        last_run = job["last_tick"] or "none"
        yield _Result("ok", f"installed with {job['scheduler']}; last run: {last_run}")


def _check_plugin() -> Iterator[_Result]:
    from openloops import __version__
    from openloops.adapters.plugin.diagnosis import health

    plugin = health(__version__)
    yield from map(_from_problem, plugin.faults)
    if not plugin.installed:
        yield _Result("note", "not installed", "`ol install-plugin` shows loops inside Claude Code")
    elif not plugin.faults:
        yield _Result("ok", "installed")


def _check_gh() -> Iterator[_Result]:
    """gh is optional, so nothing that is wrong with it is more than a note."""
    import shutil

    from openloops.adapters.github import gh

    optional = "only `ol owed`, `ol blocked` and `ol check` need it"
    if not shutil.which("gh"):
        yield _Result("note", "not installed", f"{optional}: see https://cli.github.com")
        return
    try:
        yield _Result("ok", f"logged in as {gh.login()}")
    except Failure as error:
        _, detail, cure = _from_problem(error.problem)
        yield _Result("note", detail, f"{optional}: {cure}" if cure else optional)


def _try_writing(folder: Path) -> None:
    """Write and delete a file in the nearest folder that exists, leaving nothing behind."""
    nearest = next(one for one in (folder, *folder.parents) if one.exists())
    probe = nearest / f".ol-{os.getpid()}"
    write_whole(probe, b"-", durable=False)
    probe.unlink()
