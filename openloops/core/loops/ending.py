"""The loops that lie in the structure of a session's ending, whatever its words say.

docs/loops.md lists these rules, with their weights.
"""

import re
from collections.abc import Iterator

from openloops.core.closing import reports_fixed
from openloops.core.loops.loop import MUST, ROUTINE, Loop
from openloops.core.repeats.case import Case
from openloops.core.text import counted, one_line
from openloops.core.times import moment
from openloops.core.transcript.session import Session

# A last sentence with fewer characters than this is shown together with the one before it.
SHORT_SENTENCE = 50


def _loop(session: Session, rule: str, kind: str, weight: str, text: str) -> Loop:
    """A loop of the last turn. Its id stays the same until there is a new prompt."""
    return Loop(
        kind=kind,
        weight=weight,
        text=text or session.last_user_prompt or session.last_assistant_text,
        at=session.last_turn_at or session.ended_at,
        rule=rule,
        branch=session.last_branch,
        anchor=f"{rule} {session.last_prompt_at} {session.turn_count}",
    )


def unanswered(session: Session) -> Iterator[Loop]:
    """An error that ended the session, or a question or a prompt that got no answer."""
    if session.ended_with_error:
        notice = _readable(session.error or session.last_assistant_text)
        loop = _loop(session, "api-error", "cut-off", MUST, notice)
        yield loop._replace(reason="an error or a limit ended it", cues=("error notice",))
    if session.pending_question:
        question = session.pending_question.partition("\n\n")[0]
        yield _loop(session, "unanswered-ask", "question", MUST, question)._replace(
            anchor=f"asked {session.last_prompt_at} {question}",
            reason="it put a question or a plan to you, and recorded no answer",
            cues=("no answer",),
        )
    if session.queued_prompt:
        yield _loop(session, "queued-prompt", "unfinished", MUST, session.queued_prompt)._replace(
            anchor=f"queued {session.last_prompt_at} {session.queued_prompt}",
            reason="a prompt was queued and never delivered",
            cues=("queued",),
        )
    if session.prompt_unanswered:
        loop = _loop(session, "unanswered-prompt", "unfinished", MUST, session.last_user_prompt)
        yield loop._replace(reason="its last prompt got no reply", cues=("no reply",))


def _readable(notice: str) -> str:
    """A client's error notice, with the API's JSON reduced to its message and no raw timestamp."""
    before, brace, answer = notice.partition('{"')
    if brace and (message := re.search(r'"message": ?"([^"]+)"', brace + answer)):
        return before + message[1]
    return re.sub(r"\|\d+$", "", notice)


def repeated_failures(session: Session) -> Iterator[Loop]:
    """Each command of the main agent that was still failing in the same way, the latest first."""
    commands = set()
    for case in reversed(session.cases):
        if case["agent"] != "main" or case["status"] != "active" or case["kind"] == "waiting":
            continue
        if case["command"] in commands or _seems_fixed(case, session):
            continue
        commands.add(case["command"])
        text = f"`{case['command']}` failed {case['count']} times: {case['failure']}"
        yield _loop(session, "repeated-failure", "failing", MUST, text)._replace(
            at=case["last_at"] or session.last_turn_at,
            first_at=case["first_at"],
            topic="tests",
            anchor=f"failed {case['first_at']} {case['command']}",
            reason="the same failure kept coming back, and nothing later showed it gone",
            cues=(case["kind"],),
        )


def _seems_fixed(case: Case, session: Session) -> bool:
    """Whether a later run passed, or an edit was followed by a reply that reports it fixed."""
    if case["passed_since"]:
        return True
    replied_since = moment(session.last_text_at) >= moment(case["last_at"])
    return case["edited_since"] and replied_since and reports_fixed(session.last_assistant_text)


def stopped_mid_turn(session: Session) -> Iterator[Loop]:
    # An unanswered question or prompt says better why the turn never ended.
    if not session.ended_mid_turn or session.pending_question or session.prompt_unanswered:
        return
    text = session.last_user_prompt
    if session.spoke_since_prompt:
        text = _last_sentences(session.last_assistant_text)
    if session.interrupted:
        # The user stopped it on purpose and then left, so this is no news to them.
        loop = _loop(session, "interrupted", "cut-off", ROUTINE, text)
        yield loop._replace(reason="its last turn was interrupted", cues=("Esc",))
    else:
        yield _loop(session, "mid-turn", "cut-off", MUST, text)._replace(
            reason="its transcript stops in the middle of a turn", cues=("no final reply",)
        )


def _last_sentences(text: str) -> str:
    """The end of a reply, which is where the agent says what it is about to do."""
    paragraph = one_line(text.rstrip().rpartition("\n\n")[2]).replace("**", "").strip("#>: ")
    *before, last = re.split(r"(?<=[.!]) ", paragraph)
    if before and len(last) < SHORT_SENTENCE:
        return f"{before[-1]} {last}"
    return last


def unfinished_work(session: Session) -> Iterator[Loop]:
    """What the session set going and never heard from, and the tasks that it left on its list."""
    if agents := session.background_agents:
        amount = counted(len(agents), "background agent")
        reason = f"{amount} had not reported"
        yield _list_loop(session, "background-agent", agents, reason, amount)
    if work := session.background_work:
        amount = counted(len(work), "background task")
        reason = f"it set {amount} going, and never heard back"
        yield _list_loop(session, "background-task", work, reason, amount)
    if tasks := session.unfinished_tasks:
        amount = counted(len(tasks), "unfinished task")
        loop = _list_loop(session, "unfinished-tasks", tasks, f"its list had {amount}", amount)
        yield loop._replace(kind="unfinished", weight=MUST)


def _list_loop(session: Session, rule: str, items: tuple[str, ...], reason: str, cue: str) -> Loop:
    """One loop for a whole list, since its items are dealt with by resuming the session once.

    Its id comes from the last item, so it stays while earlier items are finished, and changes when
    the list grows.
    """
    text = "; ".join(filter(None, items)) or reason
    return _loop(session, rule, "waiting", ROUTINE, text)._replace(
        anchor=f"{rule} {items[-1]}", reason=reason, cues=(cue,)
    )


def unreadable_end(session: Session) -> Iterator[Loop]:
    if session.damaged_at_end:
        loop = _loop(session, "damaged-end", "cut-off", ROUTINE, session.last_assistant_text)
        yield loop._replace(
            sure=False,
            reason="the end of its transcript could not be read, so a later turn may be missing",
            cues=("unreadable bytes",),
        )
