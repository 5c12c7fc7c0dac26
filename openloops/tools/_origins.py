"""Where a sync gets its sessions: the transcripts on disk, or a mapping that the caller brings.

Both have `versions`, which gives each session a text that changes whenever the session does, and
`digest`, which reads the sessions that it is given.
"""

from collections.abc import Iterable, Iterator, Mapping
from time import time
from typing import TYPE_CHECKING

from openloops.adapters.agents import agent
from openloops.adapters.cache import Cache
from openloops.adapters.kept.bookmark import Bookmark
from openloops.adapters.transcripts.find import Found, find_transcripts
from openloops.core.times import DAY

if TYPE_CHECKING:
    from openloops.adapters.transcripts.sessions import DigestAttempt
    from openloops.core.transcript.session import Session

Sessions = Mapping[str, "Session"]
# Where the kept conversation of each session ends. One that is not named is not to be kept.
Bookmarks = Mapping[str, Bookmark]


class OnDisk:
    """The transcript files that were found, or those of them that changed in the last days."""

    def __init__(self, found: Found, since_days: float | None = None) -> None:
        self.found = found
        oldest = time() - since_days * DAY if since_days and since_days > 0 else float("-inf")
        self.versions = {}
        for session, copies in found.sessions.items():
            if len(copies) == 1 and copies[0].modified >= oldest:  # As nearly all are.
                self.versions[session] = copies[0].version
            elif any(copy.modified >= oldest for copy in copies):
                self.versions[session] = " ".join(sorted(copy.version for copy in copies))

    def parents_of(self, sessions: Iterable[str]) -> set[str]:
        """The sessions that these are subagents of, at any depth.

        A subagent's failures go into its parent's digest, so when it changes the parent is stale.
        """
        parents: set[str] = set()
        waiting = list(sessions)
        while waiting:
            transcript = self.found.largest(waiting.pop())
            parent = agent(transcript.agent).parent_of(transcript)
            if parent in self.found.sessions and parent not in parents:
                parents.add(parent)
                waiting.append(parent)
        return parents

    def digest(
        self, sessions: list[str], source: str, cache: Cache, afresh: bool, kept: Bookmarks
    ) -> Iterator[tuple[str, "DigestAttempt"]]:
        """Each session with its digest, in any order. With `afresh`, no checkpoint is trusted."""
        from openloops.adapters.transcripts.workers import digest_all

        jobs = [
            (self.found.sessions[one], source, cache.checkpoints, afresh, kept.get(one))
            for one in sessions
        ]
        return ((sessions[number], attempt) for number, attempt in digest_all(jobs))


class FromCaller:
    """The mapping that was given as `transcript_source`."""

    def __init__(self, sessions: Sessions) -> None:
        self.found = Found({}, [], [], [])
        self._sessions = sessions
        self.versions = {session: self._version(session) for session in list(sessions)}

    def parents_of(self, sessions: Iterable[str]) -> set[str]:
        return set()

    def _version(self, session: str) -> str:
        from hashlib import sha256

        revision = getattr(self._sessions, "revision", self._sessions.__getitem__)
        try:
            return sha256(ascii(revision(session)).encode()).hexdigest()[:24]
        except Exception:
            # A new version makes the sync read the session, and the error is reported then.
            return str(time())

    def digest(
        self, sessions: list[str], source: str, cache: Cache, afresh: bool, kept: Bookmarks
    ) -> Iterator[tuple[str, "DigestAttempt"]]:
        from openloops.adapters.transcripts.sessions import digest_given

        return ((one, digest_given(self._sessions, one, source, one in kept)) for one in sessions)


Origin = OnDisk | FromCaller


def origin_of(sessions: Sessions | None, since_days: float | None = None) -> Origin:
    return OnDisk(find_transcripts(), since_days) if sessions is None else FromCaller(sessions)
