"""Taking a transcript file through the one pass, from its checkpoint where there is one."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from openloops.adapters import paths
from openloops.adapters.transcripts import checkpoints
from openloops.adapters.transcripts.chunks import Chunk, chunks, open_transcript
from openloops.adapters.transcripts.find import Transcript, agent
from openloops.core.ids import as_label
from openloops.core.repeats.case import DEFAULT_THRESHOLD, Case
from openloops.core.repeats.detector import Detector
from openloops.core.transcript.one_pass import Pass


class Plan(NamedTuple):
    """How to read a session's files."""

    checkpoints: Path | None = None  # the folder for this session's; None reads everything
    every: int = 0  # fewer new bytes than this are read again sooner than a checkpoint is written
    afresh: bool = False  # write checkpoints, but trust none
    threshold: int = DEFAULT_THRESHOLD


def read_file(
    transcript: Transcript,
    path: str,
    plan: Plan,
    *,
    fold: Any = None,
    start: int = 0,
    before_reading: Callable[[int], None] | None = None,
) -> Pass[Any, Any]:
    """Read one of a session's files from `start`. `before_reading` is told how many bytes."""
    reader = agent(transcript.agent).reader()
    state: Pass[Any, Any] = Pass(reader(), fold, Detector(threshold=plan.threshold))
    aliases = paths.home_aliases()
    purpose = f"{plan.threshold}.{start}"
    place = saved = None
    with open_transcript(path) as file:
        size = transcript.size if path == transcript.path else os.path.getsize(path)
        if plan.checkpoints and size >= plan.every and not path.endswith(".zst"):
            place = plan.checkpoints / os.path.basename(path)
            shape = Pass[reader, type(fold)]  # type: ignore[valid-type, misc]
            if not plan.afresh and (saved := checkpoints.load(place, purpose, file, shape)):
                start, state = saved
        if not saved:
            _catch_up(state, transcript, path, start)
        if before_reading:
            before_reading(size - start)
        file.seek(start)
        offset, unended = start, Chunk(None, 0)
        for run in chunks(file):
            if run.ended:
                state.feed(run.lines, aliases)
                offset += run.size
            else:
                unended = run  # it may still be being written, so the checkpoint comes first
        if place and offset - start >= plan.every and state.scrub_state(aliases):
            checkpoints.save(place, purpose, file, offset, state)
    if unended.size:
        state.feed(unended.lines, aliases)
    return state


def cases_of(state: Pass[Any, Any], transcript: Transcript, path: str) -> list[Case]:
    """A subagent's are never the main agent's, even if its records do not say whose they are."""
    cases = state.detector.cases()
    for case in cases if path != transcript.path else ():
        if case["agent"] in ("main", "sidechain"):
            case["agent"] = as_label(Path(path).stem.removeprefix("agent-"))
    return cases


def _catch_up(state: Pass[Any, Any], transcript: Transcript, path: str, start: int) -> None:
    """Give a new pass what lies before the place where it begins."""
    if start:
        with open_transcript(path) as file:  # the first record can say how to read the rest
            state.reader.read(next(chunks(file), Chunk(None, 0)).lines or b"")
    elif path == transcript.path:
        for earlier in transcript.earlier:
            with open_transcript(earlier) as file:
                for run in chunks(file):
                    state.feed(run.lines, paths.home_aliases())
