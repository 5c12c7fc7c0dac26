"""Which sessions are about to lose their transcripts, because their agents delete old ones."""

from collections.abc import Iterable

from openloops.adapters.agents import Transcript, agent
from openloops.adapters.transcripts.find import Found


def expiring(found: Found, sessions: Iterable[str], before: float) -> dict[str, float]:
    """Those of `sessions` that may lose their last transcript before a time, each with when."""
    copies = {session: found.sessions[session] for session in sessions if session in found.sessions}
    by_agent: dict[str, list[Transcript]] = {}
    for transcripts in copies.values():
        for transcript in transcripts:
            by_agent.setdefault(transcript.agent, []).append(transcript)
    deletions: dict[str, list[float]] = {}
    for name, transcripts in by_agent.items():
        for transcript, when in agent(name).deletions(transcripts, before):
            deletions.setdefault(transcript.session, []).append(when)
    return {
        session: max(deletions[session])
        for session, transcripts in copies.items()
        if len(deletions.get(session, ())) == len(transcripts)
    }
