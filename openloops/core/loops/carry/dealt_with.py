"""The ways in which a later step of the session deals with a loop."""

from collections.abc import Callable

from openloops.core.loops.carry import commands
from openloops.core.loops.carry.clauses import Clause
from openloops.core.loops.carry.matters import (
    DECISION,
    DEPLOYMENT,
    PREREQUISITE,
    RISK,
    ROTATION,
    UNBUILT,
)
from openloops.core.loops.carry.stated import Stated
from openloops.core.loops.carry.steps import Step
from openloops.core.loops.loop import MUST
from openloops.core.text import regex

_OPENING = 3  # A prompt's reaction to the last reply is within this many clauses.
_NUMBERED = r"(?m)(?:^|\s)\W{0,3}(\d{1,2})[.):、]"


def how_dealt_with(stated: Stated, step: Step) -> str:
    """The name of the first rule by which this step ends the loop, or ""."""
    return next((name for name, rule in _RULES.items() if rule(stated, step)), "")


def answers(clauses: list[Clause]) -> bool:
    """Whether a prompt opens as an answer does, whatever the question was."""
    for clause in clauses[:2]:
        if not clause.asks and clause.language.pattern("answers").match(clause.text):
            return True
    return _proceeds(clauses) or any(clause.text.isdigit() for clause in clauses[:1])


def _answered(stated: Stated, step: Step) -> bool:
    if stated.loop.kind != "question":
        return False
    clauses = step.prompt_clauses(stated.language)
    if not stated.is_fresh:
        return stated.matter is DECISION and any(
            not clause.asks and stated.is_named_by(clause) for clause in clauses
        )
    numbers, item = regex(_NUMBERED).findall(step.prompt), regex(_NUMBERED).match(stated.source)
    if numbers and item:
        if item[1] in numbers:
            return True
    elif answers(clauses):
        # Agreeing that the agent should do something does not get it done.
        return stated.matter is DECISION or _was_carried_out(step)
    return stated.matter is DECISION and any(
        not clause.asks and clause.subject() & stated.subject for clause in clauses
    )


def _declined(stated: Stated, step: Step) -> bool:
    for place, clause in enumerate(step.prompt_clauses(stated.language)):
        if clause.has("skipping") and not clause.asks:
            if stated.is_meant_by(clause, "skipping"):
                return True
            if stated.is_fresh and place < _OPENING and _names_nothing(stated, clause, "skipping"):
                return True
    return False


def _user_did_it(stated: Stated, step: Step) -> bool:
    clauses = step.prompt_clauses(stated.language)
    if stated.is_fresh and stated.matter not in (UNBUILT, DECISION):
        for clause in clauses[:_OPENING]:
            if not clause.asks and clause.language.pattern("finished").fullmatch(clause.text):
                return True
    loose = ("completing", "changing") if stated.matter.noun == "secrets" else ("completing",)
    return any(
        _reports_it(stated, clause, *loose) and _does_it(stated, clause, stated.is_fresh, *loose)
        for clause in clauses
    )


def _user_saw_the_result(stated: Stated, step: Step) -> bool:
    """What could not work without the step is seen to work. An old key works too, though."""
    if not stated.is_fresh or stated.matter in (ROTATION, RISK, UNBUILT, DECISION):
        return False
    clauses = step.prompt_clauses(stated.language)
    if stated.matter is DEPLOYMENT and any(clause.has("fails") for clause in clauses):
        return True
    return not stated.words.has("production") and any(
        clause.has("works") and clause.affirms for clause in clauses[:_OPENING]
    )


def _agent_was_told_to(stated: Stated, step: Step) -> bool:
    clauses = step.prompt_clauses(stated.language)
    told = any(
        _does_it(stated, clause, stated.is_fresh)
        and (clause.has("fixing") or _is_specific(stated, clause))
        for clause in clauses
    )
    if not told and stated.loop.kind != "handoff" and stated.matter in (UNBUILT, RISK, PREREQUISITE):
        told = (stated.is_fresh or stated.matter is UNBUILT) and _proceeds(clauses)
    return told and _was_carried_out(step)


def _agent_reported_it(stated: Stated, step: Step) -> bool:
    return any(
        _reports_it(stated, clause) and _does_it(stated, clause, False) and _is_specific(stated, clause)
        for clause in step.reply_clauses(stated.language)
    )


def _tool_did_it(stated: Stated, step: Step) -> bool:
    return any(commands.does(deed, stated) for deed in step.deeds)


def _made_pointless(stated: Stated, step: Step) -> bool:
    """The work that called for it was taken out. A credential that leaked stays leaked."""
    for clause in step.reply_clauses(stated.language):
        if clause.has("skipping") and not clause.asks and stated.is_named_by(clause, "skipping"):
            if _is_specific(stated, clause):
                return True
    if stated.matter is ROTATION:
        return False
    for clause in step.prompt_clauses(stated.language)[:_OPENING]:
        if clause.has("removing") and clause.affirms:
            undoes_all = stated.is_fresh and _names_nothing(stated, clause, "removing")
            if undoes_all or stated.is_meant_by(clause, "removing"):
                return _was_carried_out(step)
    return False


def _reports_it(stated: Stated, clause: Clause, *verbs: str) -> bool:
    return clause.reports(stated.matter.verb, *verbs) if stated.matter.verb else clause.has("done")


def _does_it(stated: Stated, clause: Clause, is_fresh: bool, *verbs: str) -> bool:
    """Whether a clause speaks of doing the very thing, as a report or as an order.

    `verbs` are fields whose words will do in place of the loop's own verb.
    """
    matter = stated.matter
    if matter.verb and not clause.has(matter.verb, *verbs):
        return False
    if matter is RISK and not clause.has("fixing", *verbs):
        return False
    if stated.is_meant_by(clause, "fixing", *verbs):
        return clause.affirms and stated.covers_variables(clause)
    # "I rotated it" can mean only one thing at any time, and "I added it" only at once.
    is_plain = is_fresh or (matter is ROTATION and clause.has("rotating"))
    has_verb = clause.has(matter.verb or "fixing")
    return is_plain and has_verb and _names_nothing(stated, clause, "fixing") and clause.affirms


def _is_specific(stated: Stated, clause: Clause) -> bool:
    """A reply has many clauses, so one word in common with a long loop is mere chance."""
    if stated.matter.verb:
        return True
    shared = stated.subject & clause.subject(*stated.known)
    return len(shared) >= min(len(stated.subject), max(2, len(stated.subject) // 4))


def _names_nothing(stated: Stated, clause: Clause, *known: str) -> bool:
    return not clause.subject(*known, *filter(None, [stated.matter.verb]))


def _proceeds(clauses: list[Clause]) -> bool:
    return any(
        clause.has("proceeding") and clause.affirms and len(clause.subject("proceeding")) <= 1
        for clause in clauses[:_OPENING]
    )


def _was_carried_out(step: Step) -> bool:
    """Whether the agent came to the end of what it was told to do, and reported no failure."""
    failed = any(said.kind == "failing" and said.weight == MUST for said in step.said)
    return bool(step.reply) and not failed


_RULES: dict[str, Callable[[Stated, Step], bool]] = {
    "answered": _answered,
    "declined": _declined,
    "user-did-it": _user_did_it,
    "result-seen": _user_saw_the_result,
    "tool-did-it": _tool_did_it,
    "agent-was-told": _agent_was_told_to,
    "agent-reported-it": _agent_reported_it,
    "pointless": _made_pointless,
}
