"""Finding the sessions of an agent whose folder can be moved by one or more variables."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from openloops.adapters import paths
from openloops.adapters.agents import Transcript
from openloops.adapters.files import version


class SessionsFolder(NamedTuple):
    usual: str  # Its path from the home folder.
    # Its path from the folder that each variable names. The first variable that is set wins.
    moved_by: dict[str, str]

    def roots(self) -> list[Path]:
        root, chosen = self._from_this_shell()
        # An agent makes the folder with its first session. Until then the chosen folder itself
        # counts as the root, so that an empty one is no error and a mistyped one is.
        return [chosen if chosen and not os.path.lexists(root) else root]

    def _from_this_shell(self) -> tuple[Path, Path | None]:
        for variable, below in self.moved_by.items():
            if chosen := paths.named(variable):
                return chosen / below, chosen
        return Path.home() / self.usual, None

    def environment_for(self, root: str) -> dict[str, str]:
        """The variables with which the agent finds the sessions under `root`, as `Launch` has."""
        chosen = {name: str(path) for name in self.moved_by if (path := paths.named(name))}
        if Path(root) == self._from_this_shell()[0]:
            return chosen
        unset = dict.fromkeys(chosen, "")
        if Path(root) != Path.home() / self.usual:
            # The last variable moves the most, and so also brings that profile's settings.
            for variable, below in reversed(self.moved_by.items()):
                if Path(root).as_posix().endswith(f"/{below}" if below else ""):
                    return {**unset, variable: root[: len(root) - len(below)].rstrip("/\\")}
        return unset


def file_transcript(session: str, agent: str, root: Path, path: str, *beside: str) -> Transcript:
    """A session in one file. `beside` are the files and folders whose changes count as its own."""
    status = os.stat(path)
    versions = " ".join([version(status), *map(_version_if_any, beside)])
    return Transcript(
        session, agent, path, status.st_size, status.st_mtime, versions, root=str(root)
    )


def _version_if_any(path: str) -> str:
    try:
        return version(os.stat(path))
    except OSError:
        return "-"


@contextmanager
def noting(unreadable: list[OSError]) -> Iterator[None]:
    """Pass over a file that is not there, and note one that cannot be read."""
    try:
        yield
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:
        unreadable.append(error)
