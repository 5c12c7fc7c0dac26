"""Sessions that were made out of another: by a plan, a resume, a branch or a digest."""

from collections.abc import Iterator

from openloops.core.digest import header
from openloops.core.loops.evidence import CONTINUED
from openloops.core.loops.later.activity import APPROVED, ASKED
from openloops.core.loops.later.parts import (
    CUT_SHORT,
    IN_HAND,
    SIDE_TOPICS,
    LeftLoop,
    Outcome,
    Rule,
    StoredSession,
)
from openloops.core.loops.loop import MUST, WEIGHTS, Loop
from openloops.core.times import moment

# The client opens the new session milliseconds before or after the old one's end. In seconds.
HANDOVER = 2

_PLAN_QUESTION = "Approve this plan?"
_TITLE_COMPARED = 60  # In characters. The two digests cut a long title in different places.


def _plan_title(loop: Loop) -> str:
    is_plan = loop.rule == "unanswered-ask" and loop.text.startswith(_PLAN_QUESTION)
    return loop.text.removeprefix(_PLAN_QUESTION).strip()[:_TITLE_COMPARED] if is_plan else ""


def _plan_keys_of_loop(left: LeftLoop) -> Iterator[str]:
    session = left.session
    if left.loop.rule not in (*CUT_SHORT, *IN_HAND) and left.loop.topic != "proceed":
        return
    yield session.id
    yield from filter(None, map(_plan_title, session.loops))
    yield from (str(int(session.ended // HANDOVER) + step) for step in (-1, 0, 1))


def _plan_keys_of_session(later: StoredSession) -> Iterator[str]:
    for plan in later.acts(APPROVED):
        yield later.row.get("planned_in", "")
        yield plan.text[:_TITLE_COMPARED]
        yield str(int(plan.time // HANDOVER))


def _plan_approved(left: LeftLoop, later: StoredSession) -> Outcome | None:
    if _is_of_last_turn(left) and _was_planned_in(left.session, later):
        return Outcome(CONTINUED, f"Its plan was approved, and went on in session {later.name}.")
    return None


def _was_planned_in(session: StoredSession, later: StoredSession) -> bool:
    """The old transcript's name can be lost, as when a tool has anonymised the new one."""
    plans = [plan for plan in later.acts(APPROVED) if plan.time > session.ended - HANDOVER]
    if not plans:
        return False
    if later.row.get("planned_in"):
        return later.row["planned_in"] == session.id
    if titles := set(filter(None, map(_plan_title, session.loops))):
        return any(plan.text[:_TITLE_COMPARED] in titles for plan in plans)
    was_stopped = any(loop.rule in ("unanswered-ask", "interrupted") for loop in session.loops)
    is_at_once = plans[0].time - session.ended < HANDOVER
    return was_stopped and is_at_once and session.row["cwd"] == later.row["cwd"]


def _is_of_last_turn(left: LeftLoop) -> bool:
    return not left.acts_since(left.session, ASKED, APPROVED)


def _resume_keys_of_loop(left: LeftLoop) -> Iterator[str]:
    yield left.session.row.get("went_on_in", "")
    yield left.session.row.get("turn_id", "")


def _resume_keys_of_session(later: StoredSession) -> Iterator[str]:
    yield later.id
    yield from later.activity.turn_ends


def _resumed(left: LeftLoop, later: StoredSession) -> Outcome | None:
    loop = left.loop
    if not _goes_on_in(left.session, later):
        return None
    # The copy's next prompt answers a question or a go-ahead, and does nothing else that must be.
    is_answered = loop.kind == "question" or loop.topic == "proceed"
    is_taken_up = (
        loop.rule in (*CUT_SHORT, *IN_HAND)
        or loop.weight != MUST
        or (is_answered and loop.topic not in SIDE_TOPICS and _is_of_last_turn(left))
        or _holds(later, loop)
    )
    return Outcome(CONTINUED, f"It went on as session {later.name}.") if is_taken_up else None


def _goes_on_in(session: StoredSession, later: StoredSession) -> bool:
    row, copy = session.row, later.row
    if row.get("went_on_in") == later.id:
        return later.ended >= session.ended
    return (
        row.get("turn_id") in later.activity.turn_ends
        and row["started"] == copy["started"]
        and later.ended > session.ended
        and header.number(copy, "messages") > header.number(row, "messages")
        # A branch of a branch holds the first session's records too, and leaves it open as well.
        and copy.get("branched_from") in (None, row.get("branched_from"))
    )


def _holds(session: StoredSession, loop: Loop) -> bool:
    """Whether a session lists that very loop, from a turn that the two sessions share."""
    said = moment(loop.first_at or loop.at)
    return any(
        (moment(one.first_at or one.at) == said and one.text == loop.text)
        and WEIGHTS.index(one.weight) <= WEIGHTS.index(loop.weight)
        for one in session.loops
    )


def _inherited(left: LeftLoop, parent: StoredSession) -> Outcome | None:
    """A branch copies its parent's loops. The parent stays open, so its row is the one to keep."""
    is_parent = left.session.row.get("branched_from") == parent.id
    if is_parent and not _is_of_last_turn(left) and _holds(parent, left.loop):
        return Outcome(CONTINUED, f"Session {parent.name}, which it was branched from, lists it.")
    return None


def _begun_from_digest(left: LeftLoop, later: StoredSession) -> Outcome | None:
    """Being shown a question does not answer it, so only the work in hand goes on."""
    is_in_hand = left.loop.rule in (*CUT_SHORT, *IN_HAND) and left.loop.kind != "question"
    if is_in_hand and later.started > left.session.ended:
        return Outcome(CONTINUED, f"Session {later.name} was started from its digest.")
    return None


PLAN_APPROVED = Rule("plan-approved", _plan_keys_of_loop, _plan_keys_of_session, _plan_approved)
RESUMED = Rule("resumed", _resume_keys_of_loop, _resume_keys_of_session, _resumed)
INHERITED = Rule(
    "inherited",
    lambda left: [left.session.row.get("branched_from", "")],
    lambda parent: [parent.id],
    _inherited,
)
FROM_DIGEST = Rule(
    "from-digest",
    lambda left: [left.session.id],
    lambda later: [later.row.get("begun_from", "")],
    _begun_from_digest,
)
