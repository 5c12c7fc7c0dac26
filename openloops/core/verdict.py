"""Whether a session is open or belongs in the archive. It is open if it left any loop."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from openloops.core.closing import read_closing
from openloops.core.ids import ARCHIVE, OPEN
from openloops.core.loops.find import loops_of_session
from openloops.core.loops.last_turn import deciding_recap
from openloops.core.loops.loop import Loop
from openloops.core.transcript.markup import is_json
from openloops.core.transcript.session import Session


@dataclass(frozen=True)
class Verdict:
    state: str
    reason: str
    cues: tuple[str, ...] = ()
    at: str = ""
    confidence: str = "high"
    kind: str = ""
    rule: str = ""
    sentence: str = ""  # The session's own words that the verdict rests on.

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


def classify(session: Session) -> Verdict:
    """How the session's own words read. Nothing is checked against the world."""
    return verdict_from(session, loops_of_session(session))


def verdict_from(session: Session, loops: Sequence[Loop]) -> Verdict:
    """The verdict on a session whose loops are known. The first is the heaviest."""
    verdict = _left_open(loops[0]) if loops else _finished(session)
    sentence = verdict.sentence or session.last_user_prompt or session.last_assistant_text
    return replace(verdict, at=session.last_turn_at or session.ended_at, sentence=sentence)


def _left_open(loop: Loop) -> Verdict:
    return Verdict(
        state=OPEN,
        reason=loop.reason,
        cues=loop.cues,
        confidence="high" if loop.sure else "low",
        kind=loop.kind,
        rule=loop.rule,
        sentence=loop.text,
    )


def _finished(session: Session) -> Verdict:
    """Say why a session has no loop."""
    if session.imported:
        reason = "it is a copy of another agent's session, and has no turn of its own"
        return Verdict(ARCHIVE, reason, rule="imported")
    if session.teammate:
        return Verdict(ARCHIVE, "it worked in a team, and answers to the lead", rule="teammate")
    if session.put_away:
        return Verdict(ARCHIVE, "you archived it in its agent", rule="put-away")
    if session.has_no_turns:
        return Verdict(ARCHIVE, "it has no turn that was not undone", rule="no-turns")
    if is_json(session.last_assistant_text):
        reason = "its last reply is only data for a program"
        return Verdict(ARCHIVE, reason, ("JSON",), rule="json-reply")
    reading = read_closing(session.last_assistant_text, session.last_user_prompt)
    if reading.state == OPEN and (recap := deciding_recap(session)):
        reason = (
            "its closing words did not decide it, and the recap after them reported it finished"
        )
        reading = recap._replace(rule="recap", reason=reason)
    return Verdict(
        ARCHIVE, reading.reason, reading.cues, rule=reading.rule, sentence=reading.sentence
    )
