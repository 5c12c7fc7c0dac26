"""The memo of the last search of later sessions. Deleting it only makes the next one slower."""

import json
from contextlib import suppress
from pathlib import Path

from openloops.adapters.code_version import code_version
from openloops.adapters.files import write_whole
from openloops.core.loops.later.memo import LoopMemo, Memo, SessionMemo

FILE_NAME = "later-sessions.json"


def load(folder: Path) -> Memo:
    """A cache that is corrupt, or from other code, is empty."""
    with suppress(OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        stored = json.loads((folder / FILE_NAME).read_bytes())
        if stored["rules"] == code_version():
            return {
                session: SessionMemo(version, {name: _loop(*one) for name, one in loops.items()})
                for session, (version, loops) in stored["sessions"].items()
            }
    return {}


def _loop(version: int, time: float, witness: str, keys: str) -> LoopMemo:
    """The file may hold any JSON, so each value is converted."""
    return LoopMemo(version, float(time), str(witness), str(keys))


def save(folder: Path, memo: Memo) -> None:
    stored = {"rules": code_version(), "sessions": memo}
    with suppress(OSError):
        write_whole(folder / FILE_NAME, json.dumps(stored).encode(), durable=False)
