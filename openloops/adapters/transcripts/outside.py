"""Adding to a session what is known of it only from outside its transcript."""

from dataclasses import replace

from openloops.adapters.agents import Transcript, agent
from openloops.adapters.worktrees import project_on_disk
from openloops.core.transcript.session import Session


def with_outside_facts(session: Session, transcript: Transcript) -> Session:
    """The session with the title that its agent keeps elsewhere, and its worktree's repository."""
    session = agent(transcript.agent).with_facts_beside(session, transcript)
    return replace(
        session,
        title=transcript.title or session.title,
        project=project_on_disk(session.cwd) or session.project,
    )
