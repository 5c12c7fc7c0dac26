"""Transcripts as `Session`s, and as the digests made from them."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from time import time
from typing import NamedTuple

from openloops.adapters import paths
from openloops.adapters.agents import claude
from openloops.adapters.files import StrPath
from openloops.adapters.transcripts.find import Transcript, agent
from openloops.adapters.transcripts.read import Plan, cases_of, read_file
from openloops.core.digest.header import number
from openloops.core.digest.render import Digest, make_digest
from openloops.core.ids import OPEN
from openloops.core.times import DAY
from openloops.core.transcript.fold import Fold
from openloops.core.transcript.session import Session

# Below this, a whole file is read in about ten milliseconds.
CHECKPOINT_EVERY = 4 * 2**20


class DigestAttempt(NamedTuple):
    digest: Digest | None = None  # None for a file that holds no conversation
    damaged: bool = False
    failure: str = ""


def read_session(transcript: Transcript, plan: Plan) -> Session:
    state = read_file(transcript, transcript.path, plan, fold=Fold())
    cases = []
    for path in agent(transcript.agent).subagent_files(transcript):
        with suppress(OSError):  # it costs that subagent's cases, not the session
            cases += cases_of(read_file(transcript, path, plan), transcript, path)
    session: Session = state.fold.session(
        transcript.session, transcript.agent, state.reader.latest, cases + state.detector.cases()
    )
    return session


def digest_files(
    copies: list[Transcript], source: str, checkpoints: Path, afresh: bool
) -> DigestAttempt:
    plan = Plan(checkpoints / copies[0].session, CHECKPOINT_EVERY, afresh)
    return _outcome((read_session(copy, Plan() if copies[1:] else plan) for copy in copies), source)


def digest_given(sessions: Mapping[str, Session], key: str, source: str) -> DigestAttempt:
    return _outcome((replace(sessions[one], key=one) for one in [key]), source)


def _outcome(copies: Iterator[Session], source: str) -> DigestAttempt:
    """The digest of one session, read as it is iterated. What goes wrong costs no other."""
    try:
        sessions = list(copies)
        digests = [
            make_digest(session, source=source, aliases=paths.home_aliases())
            for session in sessions
            if session.messages != 0
        ]
    except OSError as error:
        return DigestAttempt(
            failure=f"could not read its transcript ({error.strerror or 'I/O error'})"
        )
    except Exception as error:  # only the name: the message may quote the transcript
        return DigestAttempt(
            failure=f"could not make sense of its transcript ({type(error).__name__})"
        )
    return DigestAttempt(_best(digests) if digests else None, any(one.damaged for one in sessions))


def _best(digests: list[Digest]) -> Digest:
    """Of several files with one id, the fullest; but an open one that is as full, or is later."""
    most = max(number(one.fields, "messages") for one in digests)
    in_order = sorted(digests, key=lambda one: (one.fields["ended"], one.text), reverse=True)
    fullest = [one for one in in_order if number(one.fields, "messages") == most]
    opened = (one for one in (in_order[0], *fullest) if one.fields["state"] == OPEN)
    return next(opened, fullest[0])


class ClaudeCodeTranscripts(Mapping[str, Session]):
    """The sessions under a `projects` folder, by id. Each is read when it is asked for."""

    def __init__(self, root: StrPath | None = None, *, since_days: float | None = None) -> None:
        self._roots = [Path(root).expanduser()] if root else claude.roots()
        self._oldest = time() - since_days * DAY if since_days and since_days > 0 else 0
        self._found = self._look()

    def _look(self) -> dict[str, Transcript]:
        unreadable: list[OSError] = []
        found = [one for root in self._roots for one in claude.find(root, unreadable, "")]
        if unreadable:
            raise unreadable[0]
        found.sort(key=lambda one: one.size)
        return {one.session: one for one in found if one.modified >= self._oldest}

    def __iter__(self) -> Iterator[str]:
        self._found = self._look()
        return iter(sorted(self._found))

    def __len__(self) -> int:
        return len(self._found)

    def __contains__(self, key: object) -> bool:
        return key in self._found

    def __getitem__(self, key: str) -> Session:
        return read_session(self._found[key], Plan())

    def path_of(self, key: str) -> Path:
        return Path(self._found[key].path)

    def revision(self, key: str) -> str:
        return self._found[key].version
