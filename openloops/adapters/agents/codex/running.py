"""Which threads Codex is in the middle of a turn of.

Codex locks `<home>/thread-writer-locks/<thread id>.lock` for as long as it has a thread open. The
file outlives a process that is killed, but the lock does not.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from openloops.adapters.agents import Transcript
from openloops.adapters.agents.codex import files
from openloops.adapters.agents.listing import entries_or_note
from openloops.adapters.liveness import is_locked
from openloops.core.text import regex

_TURN_EVENT = r'"type": ?"(?:task|turn)_(started|complete|aborted)"'
# If no turn starts or ends within this many bytes of a rollout's end, a long one is going on.
_TAIL_BYTES = 2**18


def threads_in_a_turn(root: Path) -> Iterator[str]:
    locks = entries_or_note(str(root.parent / "thread-writer-locks"), [])
    open_threads = {lock.name.removesuffix(".lock") for lock in locks if is_locked(lock.path)}
    if open_threads:
        for transcript in files.find(root, [], ""):
            if transcript.session in open_threads and _is_in_a_turn(transcript):
                yield transcript.session


def _is_in_a_turn(transcript: Transcript) -> bool:
    with suppress(OSError), open(transcript.path, "rb") as file:
        file.seek(max(0, transcript.size - _TAIL_BYTES))
        events = regex(_TURN_EVENT).findall(file.read().decode("latin-1"))
        return not events or events[-1] == "started"
    return False
