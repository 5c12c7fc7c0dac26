"""Transcripts as `Session`s, and as the digests that are made from them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from time import time
from typing import NamedTuple

from openloops.adapters import paths, privacy
from openloops.adapters.agents import Transcript, agent, resume_command
from openloops.adapters.files import StrPath, cure_for, explain
from openloops.adapters.kept.bookmark import Bookmark
from openloops.adapters.kept.draft import Draft
from openloops.adapters.transcripts import checkpoints, live, unchecked
from openloops.adapters.transcripts.outside import with_outside_facts
from openloops.adapters.transcripts.read import Plan, SessionReading
from openloops.core.digest import header
from openloops.core.digest.render import Digest, make_digest
from openloops.core.digest.replace import best_of_copies
from openloops.core.errors import Problem, problem
from openloops.core.loops.later.recording import without_checksums
from openloops.core.scrub.withholding import SessionSecrets
from openloops.core.times import DAY
from openloops.core.transcript.fold import Fold
from openloops.core.transcript.fold_result import session_from
from openloops.core.transcript.script import ScriptPlace
from openloops.core.transcript.session import Session

# A smaller file is read whole in about ten milliseconds, so it needs no checkpoint.
CHECKPOINT_EVERY = 4 * 2**20


class DigestAttempt(NamedTuple):
    """What came of reading one session."""

    session: str
    digest: Digest | None = None  # None if it holds no conversation, or could not be read.
    # Its credentials, which must also be kept out of its earlier digests.
    secrets: SessionSecrets | None = None
    damaged: bool = False
    imported: bool = False  # It is another agent's session, and has no turn of its own yet.
    forgotten: bool = False
    failure: Problem | None = None
    drafts: tuple[Draft, ...] = ()  # Its conversation from each of its files, if that is kept.


def read_session(transcript: Transcript, plan: Plan) -> Session:
    """The session with its text as recorded, not yet scrubbed."""
    return _session(SessionReading(transcript, plan), transcript)


def _session(
    reading: SessionReading, transcript: Transcript, draft: Draft | None = None
) -> Session:
    state = reading.read_main(Fold(), draft)
    cases = reading.read_subagents() + state.detector.cases()
    session = session_from(
        state.fold, transcript.session, transcript.agent, state.reader.latest, cases
    )
    return with_outside_facts(session, transcript)


def digest_files(
    copies: list[Transcript],
    source: str,
    checkpoint_root: Path,
    afresh: bool,
    kept: Bookmark | None = None,
) -> DigestAttempt:
    """The digest of a session, from the one or more files that have its id.

    `kept` is where its kept conversation ends, or None if that is not to be kept.
    """
    session = copies[0].session
    folder = checkpoint_root / session

    def attempt(after: ScriptPlace | None) -> DigestAttempt:
        # A checkpoint holds no messages, so a conversation's start takes a reading from the start.
        from_start = afresh or after == ScriptPlace()
        # Checkpoints are named after their files, and copies may all have one name.
        plan = Plan(folder, CHECKPOINT_EVERY, from_start) if len(copies) == 1 else Plan()
        readings = {copy: SessionReading(copy, plan) for copy in copies}
        made = _from_readings(session, readings, source, after)
        if not all(draft.follows_on for draft in made.drafts):
            return attempt(ScriptPlace())  # The transcript has done something else than grow.
        unchecked.note(folder, is_unchecked=any(one.resumed for one in readings.values()))
        if made.secrets and made.secrets.origins:
            checkpoints.delete_those_holding(live.folder_of(session).glob("*/*"), made.secrets)
        return made

    after = kept and ScriptPlace(kept.messages, kept.checksum)
    if after and (afresh or len(copies) > 1):
        after = ScriptPlace()
    return _guarded(session, lambda: attempt(after))


def digest_given(
    sessions: Mapping[str, Session], key: str, source: str, keep: bool = False
) -> DigestAttempt:
    """The digest of a session from a caller's mapping."""

    def attempt() -> DigestAttempt:
        # A caller's subclass may change the sessions that it gives, and then they count.
        is_unchanged = type(sessions).__getitem__ is AgentTranscripts.__getitem__
        if isinstance(sessions, AgentTranscripts) and is_unchanged:
            # Only the whole file shows which words in a `Session` are credentials.
            transcript = sessions.transcript(key)
            readings = {transcript: SessionReading(transcript, Plan())}
            return _from_readings(key, readings, source, ScriptPlace() if keep else None)
        secrets = SessionSecrets(paths.home_aliases(), privacy.load().redactions)
        return _from_sessions(key, [replace(sessions[key], key=key)], secrets, source)

    return _guarded(key, attempt)


def _guarded(session: str, attempt: Callable[[], DigestAttempt]) -> DigestAttempt:
    """Run the attempt, and turn any exception into a problem, so that other sessions go on."""
    try:
        records = privacy.load()
    except OSError as error:
        what = "could not read what was redacted or forgotten"
        failure = problem(what, explain(error), cure_for(error), session=session)
        return DigestAttempt(session, failure=failure)
    if records.is_forgotten(session):
        return DigestAttempt(session, forgotten=True)
    try:
        return attempt()
    except OSError as error:
        # The path is left out: it would put the home folder in the record of the last sync.
        cause = error.strerror or "I/O error"
        failure = problem("could not read its transcript", cause, cure_for(error), session=session)
    except Exception as error:
        # Only the exception's name is given, because its message may quote the transcript.
        what = "could not make sense of its transcript"
        failure = problem(what, type(error).__name__, "please report this", session=session)
    return DigestAttempt(session, failure=failure)


def _from_readings(
    key: str, readings: dict[Transcript, SessionReading], source: str, after: ScriptPlace | None
) -> DigestAttempt:
    """With `after`, the messages past that place are drafted for the kept conversation."""
    secrets = next(iter(readings.values())).secrets
    drafts = {copy: Draft(source, key, secrets, after) for copy in readings} if after else {}
    sessions = [_session(reading, copy, drafts.get(copy)) for copy, reading in readings.items()]
    for reading in readings.values():
        secrets.merge(reading.secrets)
    made = _from_sessions(key, sessions, secrets, source)
    for copy, reading in readings.items():
        has_learnt = bool(made.digest and reading.look_up(_quoted_in(made.digest)))
        if draft := drafts.get(copy):
            has_learnt |= reading.look_up(draft.latest_text())
            has_learnt |= reading.look_up(draft.earlier_text(), only_new=True)
        if has_learnt:
            secrets.merge(reading.secrets)
            made = _from_sessions(key, sessions, secrets, source)
        reading.save()
    return made._replace(drafts=tuple(drafts.values()))


def _quoted_in(digest: Digest) -> str:
    """The text of a digest that can have come from its transcript."""
    return without_checksums(header.split(digest.text)[1])


def _from_sessions(
    key: str, sessions: list[Session], secrets: SessionSecrets, source: str
) -> DigestAttempt:
    digests = [
        make_digest(
            session,
            source=source,
            aliases=secrets.aliases,
            secrets=secrets,
            resume_command=resume_command(session.agent),
        )
        for session in sessions
        if session.messages != 0
    ]
    return DigestAttempt(
        key,
        best_of_copies(digests) if digests else None,
        secrets,
        damaged=any(session.damaged for session in sessions),
        imported=all(session.imported for session in sessions),
    )


class AgentTranscripts(Mapping[str, Session]):
    """One agent's sessions under a root, by id. Each is read when it is asked for."""

    agent_name: str

    def __init__(self, root: StrPath | None = None, *, since_days: float | None = None) -> None:
        self._roots = [Path(root).expanduser()] if root else agent(self.agent_name).roots()
        self._oldest = time() - since_days * DAY if since_days and since_days > 0 else 0
        self._found = self._find()

    def _find(self) -> dict[str, Transcript]:
        unreadable: list[OSError] = []
        found: list[Transcript] = []
        for root in self._roots:
            found += agent(self.agent_name).find(root, unreadable, "")
        if unreadable:
            raise unreadable[0]
        # Of several files with one id, the last is kept: the largest that is still in use.
        found.sort(key=lambda one: (not one.set_aside, one.size))
        return {one.session: one for one in found if one.modified >= self._oldest}

    def __iter__(self) -> Iterator[str]:
        self._found = self._find()
        return iter(sorted(self._found))

    def __len__(self) -> int:
        return len(self._found)

    def __contains__(self, key: object) -> bool:
        return key in self._found

    def __getitem__(self, key: str) -> Session:
        return read_session(self._found[key], Plan())

    def transcript(self, key: str) -> Transcript:
        return self._found[key]

    def path_of(self, key: str) -> Path:
        return Path(self._found[key].path)

    def revision(self, key: str) -> str:
        """A short text that differs after any write to the session's files."""
        return self._found[key].version
