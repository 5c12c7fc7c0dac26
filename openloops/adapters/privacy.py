"""The user's lasting decisions on privacy: what was redacted, forgotten or dismissed.

They are records, so they lie in the data folder, in a file of JSON lines for each source. Every
machine reads them all. No line holds a value, or the id of a session that was forgotten.
"""

import json
import os
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from time import time
from typing import Any, NamedTuple

from openloops.adapters import paths
from openloops.adapters.files import (
    evicted_name,
    not_downloaded,
    record_entries,
    version,
    write_whole,
)
from openloops.core.redaction import Redaction, salted_hash
from openloops.core.times import stamp

FORMAT = 1

Record = Mapping[str, object]


class PrivacyRecords(NamedTuple):
    redactions: list[Redaction]
    forgotten: set[str]  # The hashes of session ids.
    reported: set[tuple[str, str]]  # A session, and the notice of a credential in it.
    dismissed: set[tuple[str, str]]
    unreadable: list[str]  # The lines that could not be read, each as `file:line`.

    def is_forgotten(self, session: str) -> bool:
        return bool(self.forgotten) and _hash_of(session) in self.forgotten


NO_RECORDS = PrivacyRecords([], set(), set(), set(), [])


def folder() -> Path:
    return paths.data_dir() / "privacy"


def load() -> PrivacyRecords:
    """The records of every source.

    It raises `OSError` if a file cannot be read, since a sync that went on without it would write
    back what was removed.
    """
    files = []
    for entry in record_entries(folder()):
        if name := evicted_name(entry.name):
            raise not_downloaded(str(folder() / name))
        if entry.name.endswith(".jsonl") and not entry.name.startswith("."):
            files.append((entry.path, version(entry.stat())))
    return _read(tuple(sorted(files)))


@lru_cache(maxsize=1)  # A sync asks again for each session.
def _read(files: tuple[tuple[str, str], ...]) -> PrivacyRecords:
    """`files` gives each path with its version, so that a change is read."""
    records = PrivacyRecords([], set(), set(), set(), [])
    for path, _ in files:
        lines = Path(path).read_text("utf-8-sig", "replace").split("\n")
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    _take(json.loads(line), records)
            except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
                records.unreadable.append(f"{path}:{number}")
    return records


def _take(fields: Any, records: PrivacyRecords) -> None:
    kind = fields["kind"]
    if kind == "redacted":
        length, words = int(fields["length"]), int(fields["words"])
        if not 0 < words <= length < 2**31:
            raise ValueError("no value has that shape")
        redaction = Redaction(str(fields["salt"]), str(fields["sha256"]), length, words)
        records.redactions.append(redaction)
    elif kind == "forgotten":
        records.forgotten.add(str(fields["sha256"]))
    else:
        notices = {"reported": records.reported, "dismissed": records.dismissed}[kind]
        notices.add((str(fields["session"]), str(fields["notice"])))


def new_salt() -> str:
    return os.urandom(16).hex()


def redacted(redaction: Redaction) -> Record:
    return {"kind": "redacted", **redaction._asdict()}


def forgotten(session: str) -> Record:
    return {"kind": "forgotten", "sha256": _hash_of(session)}


def reported(session: str, notice: str) -> Record:
    return {"kind": "reported", "session": session, "notice": notice}


def dismissed(session: str, notice: str) -> Record:
    return {"kind": "dismissed", "session": session, "notice": notice}


def _hash_of(session: str) -> str:
    # An id is random, so it needs no salt of its own.
    return salted_hash("", session)


def add(source: str, records: Sequence[Record]) -> None:
    """Append all of the records or none. The caller holds the sync's lock."""
    if not records:
        return
    path = folder() / f"{source}.jsonl"
    lines = path.read_bytes().splitlines() if path.exists() else []
    for record in records:
        lines.append(json.dumps({"format": FORMAT, "at": stamp(time()), **record}).encode())
    write_whole(path, b"\n".join(lines) + b"\n")
