"""The loops that a session's last turn put into words."""

from collections.abc import Iterator

from openloops.core.closing import Reading, ReplyLoop, loops_in, read_recap
from openloops.core.loops.loop import Loop
from openloops.core.times import moment
from openloops.core.transcript.markup import is_json
from openloops.core.transcript.session import Session


def from_reply(said: ReplyLoop, *, prompt_at: str, at: str, branch: str) -> Loop:
    """A reply's loop as a session's loop.

    Its id comes from the turn's prompt and from the line that states it. Neither changes when the
    session goes on, or when a later release words or weighs the loop otherwise.
    """
    return Loop(
        kind=said.kind,
        weight=said.weight,
        text=said.text,
        at=at,
        rule=said.rule,
        topic=said.topic,
        sure=said.sure,
        branch=branch,
        anchor=f"{prompt_at} {''.join(filter(str.isalnum, said.source))}",
        reason=said.reason,
        cues=said.cues,
    )


def has_final_reply(session: Session) -> bool:
    """If it has none, its last words are only narration, or belong to an earlier turn."""
    return not session.ended_mid_turn and not session.ended_with_error


def recap_is_current(session: Session) -> bool:
    return not session.recap_stale and moment(session.recap_at) >= moment(session.last_turn_at)


def deciding_recap(session: Session) -> Reading | None:
    """The reading of the client's recap, if that came after the last reply and leaves no doubt."""
    if not session.recap or not recap_is_current(session):
        return None
    reading = read_recap(session.recap)
    return reading if reading.confidence == "high" else None


def in_final_reply(session: Session) -> list[Loop]:
    reply = session.last_assistant_text
    if not has_final_reply(session) or is_json(reply):
        return []
    at = session.last_text_at or session.last_turn_at or session.ended_at
    loops = [_of_this_turn(said, session, at) for said in loops_in(reply, session.last_user_prompt)]
    is_only_doubt = loops and not any(loop.sure for loop in loops)
    if is_only_doubt and (recap := deciding_recap(session)):
        return list(_in_recap(recap, session, at))
    return loops


def _in_recap(recap: Reading, session: Session, at: str) -> Iterator[Loop]:
    if recap.state == "archive":
        return
    reason = "its closing words did not decide it, and the recap after them named something left"
    for said in loops_in(session.recap):
        yield _of_this_turn(said, session, at)._replace(rule="recap", reason=reason)


def before_wake_ups(session: Session) -> Iterator[Loop]:
    """A later reply, such as to a timer, does not take back what was put to the user before it.

    What those replies waited for or were about to do is overtaken, so only their requests stay.
    """
    # The times of these replies are not kept, and the last turn's time moves with every wake-up.
    at = session.last_prompt_at or session.last_turn_at
    for reply in reversed(session.earlier_words):
        for said in loops_in(reply, session.last_user_prompt):
            if said.sure and said.kind in ("question", "handoff"):
                yield _of_this_turn(said, session, at)


def _of_this_turn(said: ReplyLoop, session: Session, at: str) -> Loop:
    return from_reply(said, prompt_at=session.last_prompt_at, at=at, branch=session.last_branch)
