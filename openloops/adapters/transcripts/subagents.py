"""What each subagent's file gave when it was last read, in one cache file for the session.

A session can have hundreds of these files. Most are too small for a checkpoint of their own, and
nearly all are finished, so a new turn should not cost a reading of each.
"""

from contextlib import suppress
from pathlib import Path

import msgspec

from openloops.adapters.code_version import code_version
from openloops.adapters.files import write_whole
from openloops.adapters.transcripts.checkpoints import Learnt
from openloops.core.repeats.case import Case

FILE_NAME = "subagents.json"


class SubagentResult(msgspec.Struct):
    version: str  # The file's version and the reading's settings. If either differs, it is stale.
    cases: list[Case]
    learnt: Learnt


class _Stored(msgspec.Struct):
    code_version: int
    results: dict[str, SubagentResult]  # By the file's name.


def load(folder: Path) -> dict[str, SubagentResult]:
    with suppress(OSError, ValueError, RecursionError):
        stored = msgspec.json.decode((folder / FILE_NAME).read_bytes(), type=_Stored)
        if stored.code_version == code_version():
            return stored.results
    return {}


def save(folder: Path, results: dict[str, SubagentResult]) -> None:
    data = msgspec.json.encode(_Stored(code_version(), results))
    write_whole(folder / FILE_NAME, data, durable=False)
