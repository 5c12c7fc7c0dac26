"""The marks on disk. Each source has its own file of JSON lines, so machines never collide."""

from pathlib import Path
from typing import NamedTuple

from openloops.adapters import files, paths, source_files
from openloops.core.errors import Problem
from openloops.core.loops.marks import Mark, Marks, as_line, from_line


class StoredMarks(NamedTuple):
    marks: Marks
    unreadable: list[str]  # The lines that make no sense, as `file:line`.
    errors: list[Problem]  # The files that could not be read at all.


def folder() -> Path:
    return paths.data_dir() / "marks"


def lock_file() -> Path:
    return paths.state_dir() / "marks.lock"


def load() -> StoredMarks:
    """Read every source's marks, and any conflict copies of them. A bad file costs only itself."""
    found, unreadable = [], []
    texts, errors = source_files.read_all(folder(), "marks may be missing")
    for path, text in texts.items():
        for number, line in enumerate(text.split("\n"), 1):
            if mark := from_line(line):
                found.append(mark)
            elif line.strip():
                unreadable.append(f"{path}:{number}")
    return StoredMarks(Marks(found), unreadable, errors)


def add(source: str, new: list[Mark]) -> None:
    """Store all of the marks or none. The lines already there stay as they are, readable or not."""
    path = source_files.path_of(folder(), source)
    files.write_whole(path, source_files.read_own(path) + "".join(map(as_line, new)).encode())
