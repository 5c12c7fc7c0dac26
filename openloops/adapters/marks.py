"""The marks on disk: a file of JSON lines for each source, so that two machines never collide."""

from pathlib import Path
from typing import NamedTuple

from openloops.adapters import paths
from openloops.adapters.files import entries, write_whole
from openloops.core.digest import marks
from openloops.core.digest.marks import Mark


class Stored(NamedTuple):
    latest: dict[str, Mark]  # by session, from every source
    unreadable: list[str]  # as file:line


def _folder() -> Path:
    return paths.data_dir() / "marks"


def load() -> Stored:
    found, unreadable = [], []
    for entry in entries(_folder()):
        if entry.name.endswith(".jsonl") and not entry.name.startswith(".") and entry.is_file():
            text = Path(entry.path).read_text("utf-8-sig", "replace")
            for number, line in enumerate(text.split("\n"), 1):
                if mark := marks.from_line(line):
                    found.append(mark)
                elif line.strip():
                    unreadable.append(f"{entry.path}:{number}")
    return Stored(marks.latest(found), unreadable)


def add(source: str, new: list[Mark]) -> None:
    """All of them or none. The lines already there stay as they are, readable or not."""
    path = _folder() / f"{source}.jsonl"
    before = path.read_bytes() if path.exists() else b""
    if before and not before.endswith(b"\n"):
        before += b"\n"
    write_whole(path, before + "".join(map(marks.as_line, new)).encode())
