"""The marks on disk. Each source has its own file of JSON lines, so machines never collide."""

from pathlib import Path
from typing import NamedTuple

from openloops.adapters import files, paths
from openloops.core.digest import marks
from openloops.core.digest.marks import Mark
from openloops.core.errors import Problem, problem

_SUFFIX = ".jsonl"


class StoredMarks(NamedTuple):
    latest: dict[str, Mark]  # Each session's last mark, from any source.
    unreadable: list[str]  # The lines that make no sense, as `file:line`.
    errors: list[Problem]  # The files that could not be read at all.


def _folder() -> Path:
    return paths.data_dir() / "marks"


def load() -> StoredMarks:
    """Read every source's marks, and any conflict copies of them. A bad file costs only itself."""
    found, unreadable = [], []
    texts, failures = _read_files()
    for path, text in texts.items():
        for number, line in enumerate(text.split("\n"), 1):
            if mark := marks.from_line(line):
                found.append(mark)
            elif line.strip():
                unreadable.append(f"{path}:{number}")
    errors = [
        problem("marks may be missing", files.explain(error), files.cure_for(error))
        for error in failures
    ]
    return StoredMarks(marks.latest(found), unreadable, errors)


def _read_files() -> tuple[dict[str, str], list[OSError]]:
    try:
        entries = files.record_entries(_folder())
    except OSError as error:
        return {}, [error]
    texts, failures = {}, []
    for entry in entries:
        if (name := files.evicted_name(entry.name)).endswith(_SUFFIX):
            failures.append(files.not_downloaded(str(_folder() / name)))
        elif entry.name.endswith(_SUFFIX) and not entry.name.startswith("."):
            try:
                texts[entry.path] = Path(entry.path).read_text("utf-8-sig", "replace")
            except OSError as error:
                failures.append(error)
    return texts, failures


def add(source: str, new: list[Mark]) -> None:
    """Store all of the marks or none. The lines already there stay as they are, readable or not."""
    path = _folder() / f"{source}{_SUFFIX}"
    try:
        before = path.read_bytes()
    except FileNotFoundError:
        # Writing a new file would replace the marks that are only out of reach.
        files.refuse_broken_link(path)
        if path.with_name(f".{path.name}.icloud").exists():
            raise files.not_downloaded(str(path)) from None
        before = b""
    if before and not before.endswith(b"\n"):
        before += b"\n"
    files.write_whole(path, before + "".join(map(marks.as_line, new)).encode())
