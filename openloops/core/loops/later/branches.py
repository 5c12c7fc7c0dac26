"""Later work on a branch, which overtakes the routine follow-through of earlier work on it."""

from collections.abc import Iterator

from openloops.core.loops.evidence import CONTINUED
from openloops.core.loops.later.parts import SIDE_TOPICS, LeftLoop, Outcome, Rule, StoredSession
from openloops.core.loops.loop import ROUTINE


def _place(branch: str, session: StoredSession) -> str:
    """Outside git, and on a detached head, the folder stands for the branch."""
    return session.row["cwd"] if branch in ("", "HEAD") else branch


def _keys_of_loop(left: LeftLoop) -> Iterator[str]:
    if left.loop.weight == ROUTINE and left.loop.topic not in SIDE_TOPICS:
        yield _place(left.branch, left.session)


def _keys_of_session(later: StoredSession) -> Iterator[str]:
    return (_place(branch, later) for branch in later.branches or [""])


def _work_went_on(left: LeftLoop, later: StoredSession) -> Outcome | None:
    """A session that was open already is work beside the loop's, and a script's is nobody's."""
    if later.started <= left.time or (later.row["scripted"] and not left.session.row["scripted"]):
        return None
    if not later.row["model"] and later.row["rule"] in ("api-error", "unanswered-prompt"):
        return None  # It never got an answer.
    where = "in the same folder" if left.branch in ("", "HEAD") else f"on {left.branch}"
    return Outcome(CONTINUED, f"Work {where} went on in session {later.name}.")


SAME_BRANCH = Rule("branch", _keys_of_loop, _keys_of_session, _work_went_on)
