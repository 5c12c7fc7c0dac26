"""Repeated failures in a session that may still be running."""

import json
import os
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path

from openloops.adapters import paths
from openloops.adapters.agents import Transcript, agent
from openloops.adapters.files import write_whole
from openloops.adapters.locks import locked
from openloops.adapters.transcripts import profiles
from openloops.adapters.transcripts.chunks import chunks
from openloops.core.repeats.case import Case

# A status line asks after every event, so a checkpoint is saved after only this many new bytes.
CHECKPOINT_EVERY = 2**18
# A read of more bytes than this takes a lock, so that status lines do not all make it at once.
LONG_READ = 16 * 2**20


def folder_of(session: str) -> Path:
    """The folder of a session's cache. A sync deletes it once the transcript is gone."""
    return paths.state_dir() / "live" / session


def cases_in(
    transcript: Transcript, threshold: int, *, subagents: bool, wait: bool = True, keep: bool = True
) -> list[Case]:
    """The repeated failures since the last reset.

    Without `wait`, it raises `Busy` instead of repeating a long read that another process is
    making. Without `keep`, it saves no checkpoint.
    """
    from openloops.adapters.transcripts.read import Plan, read_cases

    folder = folder_of(transcript.session)
    plan = Plan(folder / str(threshold) if keep else None, CHECKPOINT_EVERY, threshold=threshold)
    with ExitStack() as stack:

        @cache  # The lock is taken once, however many of the session's files are long.
        def take_lock() -> None:
            stack.enter_context(locked(folder / "lock", wait=0))

        def before_reading(size: int) -> None:
            if size > LONG_READ and not wait:
                take_lock()

        starts = resets(transcript.session)
        return read_cases(
            transcript, plan, subagents=subagents, starts=starts, before_reading=before_reading
        )


def reset(transcript: Transcript) -> None:
    """Make later reads begin at the present end of each of the session's files."""
    files = [transcript.path, *agent(transcript.agent).subagent_files(transcript)]
    sizes = {os.path.basename(path): _end_of(transcript, path) for path in files}
    # A sync of another profile would otherwise take the session for gone, and delete the reset.
    profiles.remember([profiles.KnownRoot(transcript.agent, transcript.root, data_dir="")])
    write_whole(folder_of(transcript.session) / "reset.json", json.dumps(sizes).encode())


def _end_of(transcript: Transcript, path: str) -> int:
    """The size of a file that only grows, and the number of calls in any other."""
    from openloops.core.repeats.detector import Detector

    adapter = agent(transcript.agent)
    if adapter.only_grows(path):
        return os.path.getsize(path)
    reader, detector = adapter.reader()(), Detector()
    with adapter.open(transcript, path) as file:
        for chunk in chunks(file):
            detector.feed(reader.read(chunk.lines or b""), {})
    return detector.calls


def resets(session: str) -> dict[str, int]:
    """Where reading begins since the last reset, as `_end_of` gives it, by file name."""
    with suppress(OSError, ValueError, TypeError, AttributeError):
        sizes = json.loads((folder_of(session) / "reset.json").read_bytes())
        return {name: max(0, int(size)) for name, size in sizes.items()}
    return {}
