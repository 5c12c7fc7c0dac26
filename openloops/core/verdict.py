"""Deciding whether a session is open or belongs in the archive.

The rules in `_RULES` look at the structure of its ending, and the first that fits decides. If none
fits, its closing words do. docs/verdicts.md lists them in the same order.
"""

import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any

from openloops.core.closing import Reading, read_closing, read_recap, reports_fixed
from openloops.core.ids import ARCHIVE, OPEN
from openloops.core.repeats.case import Case
from openloops.core.text import counted, one_line
from openloops.core.times import moment
from openloops.core.transcript.markup import is_json
from openloops.core.transcript.session import Session

# A last sentence with fewer characters than this is shown together with the one before it.
SHORT_SENTENCE = 50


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
    """How the session's own ending reads. Nothing is checked against the world."""
    closing = _read(session.last_assistant_text)
    verdict = _first_that_fits(session, closing)
    if verdict.state == ARCHIVE and session.damaged_at_end:
        reason = "the end of its transcript could not be read, so a later turn may be missing"
        verdict = _open("cut-off", "damaged-end", reason, verdict.sentence, "unreadable bytes")
        verdict = replace(verdict, confidence="low")
    sentence = verdict.sentence or session.last_user_prompt or session.last_assistant_text
    return replace(verdict, at=session.last_turn_at or session.ended_at, sentence=sentence)


def _first_that_fits(session: Session, closing: Verdict) -> Verdict:
    for rule in _RULES:
        if verdict := rule(session, closing):
            return verdict
    return closing


def recap_is_current(session: Session) -> bool:
    return not session.recap_stale and moment(session.recap_at) >= moment(session.last_turn_at)


def _open(kind: str, rule: str, reason: str, sentence: str, *cues: str) -> Verdict:
    return Verdict(OPEN, reason, cues, kind=kind, rule=rule, sentence=sentence)


def _from_words(reading: Reading) -> Verdict:
    return Verdict(**reading._asdict())


def _read(reply: str) -> Verdict:
    if is_json(reply):
        reason = "its last reply is only data for a program"
        return Verdict(ARCHIVE, reason, ("JSON",), rule="json-reply")
    return _from_words(read_closing(reply))


def _not_its_own(session: Session, closing: Verdict) -> Verdict | None:
    """Whatever these left open is listed under another session."""
    if session.imported:
        reason = "it is a copy of another agent's session, and has no turn of its own"
        return Verdict(ARCHIVE, reason, rule="imported")
    if session.teammate:
        return Verdict(ARCHIVE, "it worked in a team, and answers to the lead", rule="teammate")
    return None


def _no_turns(session: Session, closing: Verdict) -> Verdict | None:
    if not session.has_no_turns:
        return None
    return Verdict(ARCHIVE, "it has no turn that was not undone", rule="no-turns")


def _cut_off(session: Session, closing: Verdict) -> Verdict | None:
    if not session.ended_with_error:
        return None
    notice = _readable(session.error or session.last_assistant_text)
    return _open("cut-off", "api-error", "an error or a limit ended it", notice, "error notice")


def _readable(notice: str) -> str:
    """A client's error notice, with the API's JSON reduced to its message and no raw timestamp."""
    before, brace, answer = notice.partition('{"')
    if brace and (message := re.search(r'"message": ?"([^"]+)"', brace + answer)):
        return before + message[1]
    return re.sub(r"\|\d+$", "", notice)


def _asked_by_tool(session: Session, closing: Verdict) -> Verdict | None:
    if not session.pending_question:
        return None
    reason = "it put a question or a plan to you, and recorded no answer"
    question = session.pending_question.partition("\n\n")[0]
    return _open("question", "unanswered-ask", reason, question, "no answer")


def _prompt_unanswered(session: Session, closing: Verdict) -> Verdict | None:
    if session.queued_prompt:
        reason = "a prompt was queued and never delivered"
        return _open("unfinished", "queued-prompt", reason, session.queued_prompt, "queued")
    if session.prompt_unanswered:
        reason = "its last prompt got no reply"
        return _open(
            "unfinished", "unanswered-prompt", reason, session.last_user_prompt, "no reply"
        )
    return None


def _closing_question(session: Session, closing: Verdict) -> Verdict | None:
    """Of all that can be open at once, a question says best what to do next."""
    asked = closing.kind == "question" and closing.confidence == "high"
    return closing if asked and not session.ended_mid_turn else None


def _failing(session: Session, closing: Verdict) -> Verdict | None:
    for case in reversed(session.cases):
        if case["agent"] != "main" or case["status"] != "active" or case["kind"] == "waiting":
            continue
        if _seems_fixed(case, session):
            continue
        sentence = f"`{case['command']}` failed {case['count']} times: {case['failure']}"
        reason = "the same failure kept coming back, and nothing later showed it gone"
        return _open("failing", "repeated-failure", reason, sentence, case["kind"])
    return None


def _seems_fixed(case: Case, session: Session) -> bool:
    """Whether a later run passed, or an edit was followed by a reply that reports it fixed."""
    if case["passed_since"]:
        return True
    replied_since = moment(session.last_text_at) >= moment(case["last_at"])
    return case["edited_since"] and replied_since and reports_fixed(session.last_assistant_text)


def _mid_turn(session: Session, closing: Verdict) -> Verdict | None:
    if not session.ended_mid_turn:
        return None
    spoke = session.spoke_since_prompt
    sentence = _last_sentences(session.last_assistant_text) if spoke else session.last_user_prompt
    if session.interrupted:
        return _open("cut-off", "interrupted", "its last turn was interrupted", sentence, "Esc")
    reason = "its transcript stops in the middle of a turn"
    return _open("cut-off", "mid-turn", reason, sentence, "no final reply")


def _background(session: Session, closing: Verdict) -> Verdict | None:
    if not (agents := session.background_agents):
        return None
    running = counted(len(agents), "background agent")
    reason = f"{running} had not reported"
    sentence = "; ".join(filter(None, agents)) or reason
    return _open("waiting", "background-agent", reason, sentence, running)


def _background_work(session: Session, closing: Verdict) -> Verdict | None:
    if not (work := session.background_work):
        return None
    running = counted(len(work), "background task")
    reason = f"it set {running} going, and never heard back"
    sentence = "; ".join(filter(None, work)) or reason
    return _open("waiting", "background-task", reason, sentence, running)


def _tasks(session: Session, closing: Verdict) -> Verdict | None:
    if not (tasks := session.unfinished_tasks):
        return None
    left = counted(len(tasks), "unfinished task")
    return _open("unfinished", "unfinished-tasks", f"its list had {left}", "; ".join(tasks), left)


def _asked_earlier(session: Session, closing: Verdict) -> Verdict | None:
    """A later reply, such as to a timer, does not take back what was put to the user before it."""
    names_a_new_loop = closing.state == OPEN and closing.confidence == "high"
    if names_a_new_loop and closing.kind != "waiting":
        return None
    for words in reversed(session.earlier_words):
        reading = _read(words)
        if reading.kind in ("question", "handoff") and reading.confidence == "high":
            return reading
    return None


def _recap(session: Session, closing: Verdict) -> Verdict | None:
    if closing.confidence == "high" or not session.recap or not recap_is_current(session):
        return None
    reading = read_recap(session.recap)
    if reading.confidence != "high":
        return None
    said = "reported it finished" if reading.state == ARCHIVE else "named something left"
    reason = f"its closing words did not decide it, and the recap written after them {said}"
    return replace(_from_words(reading), rule="recap", reason=reason)


def _last_sentences(text: str) -> str:
    """The end of a reply, which is where the agent says what it is about to do."""
    paragraph = one_line(text.rstrip().rpartition("\n\n")[2]).replace("**", "").strip("#>: ")
    *before, last = re.split(r"(?<=[.!]) ", paragraph)
    if before and len(last) < SHORT_SENTENCE:
        return f"{before[-1]} {last}"
    return last


_RULES: tuple[Callable[[Session, Verdict], Verdict | None], ...] = (
    _not_its_own,
    _cut_off,
    _asked_by_tool,
    _prompt_unanswered,
    _no_turns,
    _closing_question,
    _failing,
    _mid_turn,
    _asked_earlier,
    _background,
    _background_work,
    _tasks,
    _recap,
)
