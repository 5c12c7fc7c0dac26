"""Repeated failures in a session that may still be running."""

import json
import os
import re
from contextlib import ExitStack, suppress
from pathlib import Path

from openloops.adapters import paths
from openloops.adapters.files import write_whole
from openloops.adapters.locks import locked
from openloops.adapters.transcripts.find import Transcript, agent
from openloops.core.repeats.case import Case

CHECKPOINT_EVERY = 2**18  # a status line asks after every event, so this is kept small
LONG_READ = 16 * 2**20  # past this, callers that cannot wait leave the work to one of them
_START = 2**16  # the first record with a directory lies within this many bytes


def folder_of(session: str) -> Path:
    """For what is cached about a session. It goes when the transcript does."""
    return paths.state_dir() / "live" / session


def cases_in(
    transcript: Transcript, threshold: int, *, subagents: bool, wait: bool = True, keep: bool = True
) -> list[Case]:
    """The cases since the last reset. Without `wait`, raises `Busy` rather than repeat a long
    read that another process is making. Without `keep`, leaves no checkpoint."""
    from openloops.adapters.transcripts.read import Plan, cases_of, read_file

    folder = folder_of(transcript.session)
    plan = Plan(folder / str(threshold) if keep else None, CHECKPOINT_EVERY, threshold=threshold)
    starts, cases = resets(transcript.session), []
    for path in _files(transcript) if subagents else [transcript.path]:
        start = starts.get(os.path.basename(path), 0)
        with ExitStack() as stack:

            def before_reading(size: int, stack: ExitStack = stack) -> None:
                if size > LONG_READ and not wait:
                    stack.enter_context(locked(folder / "lock", wait=0))

            start = start if start <= os.path.getsize(path) else 0
            state = read_file(transcript, path, plan, start=start, before_reading=before_reading)
        cases += cases_of(state, transcript, path)
    return cases


def _files(transcript: Transcript) -> list[str]:
    return [transcript.path, *agent(transcript.agent).subagent_files(transcript)]


def reset(transcript: Transcript) -> None:
    sizes = {os.path.basename(path): os.path.getsize(path) for path in _files(transcript)}
    write_whole(folder_of(transcript.session) / "reset.json", json.dumps(sizes).encode())


def resets(session: str) -> dict[str, int]:
    """For each of a session's files, where the observations begin."""
    with suppress(OSError, ValueError, TypeError, AttributeError):
        sizes = json.loads((folder_of(session) / "reset.json").read_bytes())
        return {name: max(0, int(size)) for name, size in sizes.items()}
    return {}


def latest_in(folder: str, transcripts: list[Transcript]) -> Transcript | None:
    """The most recently written of the sessions that began in `folder`."""
    folder = os.path.realpath(folder)
    named = re.sub("[^A-Za-z0-9]", "-", folder)
    filed = {one for one in transcripts if os.path.basename(os.path.dirname(one.path)) == named}
    # Folder names can collide, and other agents have none, so a record has the last word.
    likely = [one for one in transcripts if not filed or one in filed or one.agent != "claude"]
    likely.sort(key=lambda one: one.modified, reverse=True)
    began_here = (
        one
        for one in likely
        if _began_in(one.path, folder) and not agent(one.agent).is_subagent(one)
    )
    return next(began_here, None) or next((one for one in likely if one in filed), None)


def _began_in(path: str, folder: str) -> bool:
    with suppress(OSError, ValueError), open(path, "rb") as file:
        cwd = re.search(rb'"cwd": ?("(?:[^"\\]|\\.)*")', file.read(_START))
        return cwd is not None and json.loads(cwd[1]) == folder
    return False
