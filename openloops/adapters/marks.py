"""The marks on disk. Each source has its own file of JSON lines, so machines never collide."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from openloops.adapters import files, paths, source_files
from openloops.core.errors import Problem
from openloops.core.loops import annotations, mark_files
from openloops.core.loops.annotations import Annotations
from openloops.core.loops.mark_files import Decision
from openloops.core.loops.marks import Marks


class StoredMarks(NamedTuple):
    marks: Marks
    annotations: Annotations
    texts: dict[str, str]  # By path.
    errors: list[Problem]  # The files that could not be read at all.

    @property
    def unreadable(self) -> list[str]:
        """The lines that make no sense, as `file:line`."""
        return [
            f"{path}:{number}"
            for path, text in self.texts.items()
            for number, line in enumerate(text.split("\n"), 1)
            if line.strip() and not mark_files.from_line(line)
        ]


def folder() -> Path:
    return paths.data_dir() / "marks"


def lock_file() -> Path:
    return paths.state_dir() / "marks.lock"


def load() -> StoredMarks:
    """Read every source's marks, and any conflict copies of them. A bad file costs only itself."""
    texts, errors = source_files.read_all(folder(), "marks may be missing")
    annotated = Annotations(annotations.found_in(texts.values()))
    return StoredMarks(Marks(texts.values()), annotated, texts, errors)


def add(source: str, new: Sequence[Decision]) -> None:
    """Store all of them or none. The lines already there stay as they are, readable or not."""
    path = source_files.path_of(folder(), source)
    lines = "".join(map(mark_files.as_line, new))
    files.write_whole(path, source_files.read_own(path) + lines.encode())


def take_back(source: str, action: str = "") -> list[Decision]:
    """Remove one action from a source's file, by default its last, and return what it decided."""
    path = source_files.path_of(folder(), source)
    text = source_files.read_own(path).decode("utf-8-sig", "surrogateescape")
    rest, taken = mark_files.take_back(text, action)
    if taken:
        files.write_whole(path, rest.encode(errors="surrogateescape"))
    return taken
