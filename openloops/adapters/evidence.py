"""The evidence on disk. Each source has its own file of JSON lines, so machines never collide.

It is a record and no cache: it outlives the clone that it came from, and reaches other machines.
"""

from collections.abc import Iterable
from pathlib import Path
from time import time
from typing import NamedTuple

from openloops.adapters import files, paths, source_files
from openloops.adapters.locks import locked
from openloops.core.errors import Problem
from openloops.core.ids import OPEN
from openloops.core.loops.evidence import LATER_SESSION, Evidence, as_line, from_line
from openloops.core.loops.session_lines import SessionLines
from openloops.core.times import stamp


class StoredEvidence(NamedTuple):
    by_session: SessionLines[Evidence]
    errors: list[Problem]  # The files that could not be read. Their loops stay open.


def folder() -> Path:
    return paths.data_dir() / "evidence"


def lock_file() -> Path:
    return paths.state_dir() / "evidence.lock"


def load() -> StoredEvidence:
    """Read every source's evidence. A bad line or file costs only itself."""
    texts, errors = source_files.read_all(folder(), "settled loops may be listed as open")
    return StoredEvidence(SessionLines(texts.values(), from_line), errors)


def record(source: str, seen: Iterable[Evidence]) -> None:
    """Store what a check found. Its sentences must be scrubbed already.

    Evidence that a loop was dealt with is never removed. A note on a loop that stays open replaces
    the same rule's last note on it, and one with no sentence only removes that note. Evidence
    from later sessions is replaced and removed as a note is.
    """
    new = {_subject(evidence): evidence for evidence in seen}
    if not new:
        return
    path = source_files.path_of(folder(), source)
    with locked(lock_file()):
        before = source_files.read_own(path).decode(errors="surrogateescape")
        lines = []
        for line in filter(None, before.split("\n")):
            old = from_line(line)
            if old and _subject(old) in new:
                can_change = old.state == OPEN or old.rule == LATER_SESSION
                if can_change and old._replace(seen_at="") != new[_subject(old)]:
                    continue
                del new[_subject(old)]
            lines.append(f"{line}\n")
        now = stamp(time())
        lines += [as_line(one._replace(seen_at=now)) for one in new.values() if one.sentence]
        if (after := "".join(lines)) != before:
            files.write_whole(path, after.encode(errors="surrogateescape"))


def _subject(evidence: Evidence) -> tuple[str, str, str, str]:
    return evidence.session, evidence.loop, evidence.said_at, evidence.rule
