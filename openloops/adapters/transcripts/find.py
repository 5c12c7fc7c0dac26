"""Which transcripts are on this machine. One `stat` a file, and nothing is read."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

from openloops.core.text import visible

if TYPE_CHECKING:
    from openloops.core.transcript.one_pass import Reader

AGENTS = ("claude", "codex")


class Transcript(NamedTuple):
    session: str
    agent: str
    path: str
    size: int
    modified: float
    version: str  # differs after any write to it, or to a subagent's file that belongs to it
    earlier: tuple[str, ...] = ()  # the files that it continues, in order; they never change


class Agent(Protocol):
    """What `adapters/<agent>.py` knows of where that agent keeps its files."""

    def roots(self) -> list[Path]: ...

    def chosen_by(self) -> str:
        """The variable that names a folder which must exist, if one is set."""

    def find(self, root: Path, unreadable: list[OSError], session: str) -> Iterator[Transcript]:
        """Every transcript under `root` whose id starts with `session`."""

    def subagent_files(self, transcript: Transcript) -> list[str]: ...

    def is_subagent(self, transcript: Transcript) -> bool:
        """Whether `find` took a subagent's file for a session's, having only its name."""

    def reader(self) -> "type[Reader]": ...


class Found(NamedTuple):
    sessions: dict[str, list[Transcript]]  # more than one where an id has several files
    roots: list[str]
    problems: list[str]
    unreadable: list[OSError]  # with any, a session that was not found may still be there

    def largest(self, session: str) -> Transcript:
        """The file to go by, where only one of an id's files can be used."""
        return max(self.sessions[session], key=lambda copy: copy.size)


def agent(name: str) -> Agent:
    return cast(Agent, import_module(f"openloops.adapters.agents.{name}"))


def find_transcripts(prefix: str = "") -> Found:
    found = Found({}, [], [], [])
    looked_in: list[Path] = []
    for files in map(agent, AGENTS):
        roots = files.roots()
        looked_in += roots
        present = list({root.resolve(): root for root in roots if _exists(root)}.values())
        if not present and (variable := files.chosen_by()):
            found.problems.append(_nothing_in(roots, f"check {variable}"))
        for root in present:
            found.roots.append(str(root))
            for transcript in files.find(root, found.unreadable, prefix):
                found.sessions.setdefault(transcript.session, []).append(transcript)
    if not found.roots and not found.problems:
        cure = "set CLAUDE_CONFIG_DIR or CODEX_HOME if they are elsewhere, or try `ol demo`"
        found.problems.append(_nothing_in(looked_in, cure))
    found.problems.extend(
        f"could not read {visible(str(error.filename))} ({error.strerror})"
        for error in found.unreadable
    )
    return found


def _exists(root: Path) -> bool:
    try:
        return root.is_dir()
    except OSError:
        return True  # reading it will name the cause


def _nothing_in(roots: Iterable[Path], cure: str) -> str:
    return f"found no transcript folder: looked for {', '.join(map(str, roots))}; {cure}"
