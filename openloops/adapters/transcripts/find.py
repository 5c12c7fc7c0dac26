"""Which transcripts are on this machine. It takes one `stat` a file, and reads none of them."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from openloops.adapters import paths
from openloops.adapters.agents import AGENTS, usual_variables
from openloops.adapters.agents import Transcript as Transcript
from openloops.adapters.agents import agent as agent
from openloops.adapters.transcripts import profiles
from openloops.adapters.transcripts.profiles import KnownRoot
from openloops.core.agents.faults import StoreFault, UnknownFormat
from openloops.core.errors import Problem, problem
from openloops.core.ids import may_begin_alias, named_by
from openloops.core.text import visible

_MOST_NAMED = 3


class Found(NamedTuple):
    sessions: dict[str, list[Transcript]]  # An id has more than one if it has several files.
    roots: list[str]  # The folders that exist, of those that were looked in.
    errors: list[Problem]
    unreadable: list[OSError]  # If there is any, a session that was not found may still exist.

    @property
    def problems(self) -> list[str]:
        return [error["problem"] for error in self.errors]

    def largest(self, session: str) -> Transcript:
        """The file to use where only one of an id's files can be: the largest that is in use."""
        return max(self.sessions[session], key=lambda copy: (not copy.set_aside, copy.size))


def find_transcripts(prefix: str = "") -> Found:
    """Every agent's transcripts whose ids or aliases start with `prefix`."""
    found = Found({}, [], [], [])
    known = profiles.known_roots()
    for name in AGENTS:
        present = roots_to_read(name, known)
        found.errors.extend(_wrongly_chosen(name))
        for root in present:
            found.roots.append(str(root))
            for transcript in _found_under(name, root, found.unreadable, prefix):
                found.sessions.setdefault(transcript.session, []).append(transcript)
    if not found.roots and not found.errors:
        cure = f"set {usual_variables()} if they are elsewhere, or try `ol demo`"
        found.errors.append(_no_folder(usual_roots(), cure))
    for error in found.unreadable:
        what = f"could not read {visible(str(error.filename))}"
        cure = error.cure if isinstance(error, StoreFault) else "give this user read access to it"
        found.errors.append(problem(what, str(error.strerror), cure))
    return found


def _found_under(
    name: str, root: Path, unreadable: list[OSError], prefix: str
) -> Iterator[Transcript]:
    """An agent's transcripts. Whatever goes wrong in its adapter costs no other agent."""
    try:
        adapter = agent(name)
        if adapter.has_clock_ids and may_begin_alias(prefix):
            every = adapter.find(root, unreadable, "")
            yield from (one for one in every if named_by(prefix, [one.session]))
        else:
            yield from adapter.find(root, unreadable, prefix)
    except OSError as error:
        error.filename = error.filename or str(root)
        unreadable.append(error)
    except Exception as error:
        # Only the exception's name is given, because its message may quote a transcript.
        cause = f"it is not laid out as expected ({type(error).__name__})"
        unreadable.append(UnknownFormat(cause, str(root)))


def usual_roots() -> list[Path]:
    """Where the agents would keep sessions if they were started from this shell."""
    roots = []
    for name, registered in AGENTS.items():
        roots += agent(name).roots() if registered.is_installed() else registered.folders()[:1]
    return roots


def roots_to_read(name: str, known: list[KnownRoot]) -> list[Path]:
    """An agent's roots that exist: this shell's, those of apps, and those of other profiles."""
    data_dir = str(paths.data_dir())
    others = [Path(one.root) for one in known if one.agent == name and one.data_dir == data_dir]
    if not (AGENTS[name].is_installed() or any(map(os.path.lexists, others))):
        return []
    adapter = agent(name)
    roots = adapter.roots()
    if not adapter.reads_only_roots():
        roots = [*roots, *adapter.app_roots(), *others]
    by_real_path: dict[str, Path] = {}
    for root in filter(adapter.has_root, dict.fromkeys(roots)):
        by_real_path.setdefault(os.path.realpath(root), root)
    return list(by_real_path.values())


def remember_profiles() -> None:
    """Note this shell's roots, so that later runs read them too, whatever their variables."""
    roots = []
    for name, registered in AGENTS.items():
        if not registered.is_installed():
            continue
        adapter = agent(name)
        data_dir = "" if adapter.reads_only_roots() else str(paths.data_dir())
        if any(map(adapter.has_root, adapter.roots())):
            own = [*adapter.roots(), *filter(adapter.has_root, adapter.app_roots())]
            roots += [KnownRoot(name, str(root), data_dir) for root in own]
    profiles.remember(roots)


def surviving_sessions(found: Found) -> set[str] | None:
    """The ids that have a transcript in `found`, or in a known root that this run did not read.

    What is cached about any other session can go. It is None if some folder could not be read,
    since then no session is known to be gone.
    """
    if found.errors or not found.roots:
        return None
    sessions = set(found.sessions)
    unreadable: list[OSError] = []
    for name, root in {(known.agent, known.root) for known in profiles.known_roots()}:
        if name in AGENTS and root and root not in found.roots and os.path.lexists(root):
            sessions.update(one.session for one in _found_under(name, Path(root), unreadable, ""))
    return None if unreadable else sessions


def _wrongly_chosen(name: str) -> list[Problem]:
    """The problem, if a variable says where an agent's sessions are and nothing is there."""
    chosen_by = AGENTS[name].chosen_by()
    if chosen_by and not any(map(agent(name).has_root, agent(name).roots())):
        return [_no_folder(agent(name).roots(), f"check {' and '.join(chosen_by)}")]
    return []


def _no_folder(roots: Iterable[Path], cure: str) -> Problem:
    return problem("found no transcript folder", looked_for(roots), cure)


def looked_for(roots: Iterable[Path | str]) -> str:
    """Where no session was found. A folder for every agent would fill the screen."""
    folders = list(map(str, roots))
    rest = f" and {len(folders) - _MOST_NAMED} more" if len(folders) > _MOST_NAMED else ""
    return f"looked for {', '.join(folders[:_MOST_NAMED])}{rest}"
