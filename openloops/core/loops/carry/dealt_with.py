"""The ways in which a later step of the session deals with a loop."""

from collections.abc import Callable

from openloops.core.loops.carry import commands
from openloops.core.loops.carry.clauses import Clause, folded, stems
from openloops.core.loops.carry.matters import (
    DECISION,
    DEPLOYMENT,
    PREREQUISITE,
    RISK,
    ROTATION,
    SECRET,
    UNBUILT,
)
from openloops.core.loops.carry.stated import Stated
from openloops.core.loops.carry.steps import TurnStep
from openloops.core.loops.loop import MUST
from openloops.core.text import regex

_OPENING = 3  # A prompt's reaction to the last reply is within this many clauses.
_DETOUR = 2  # After more turns than this, "carry on" no longer means the part that was left out.
_NUMBERED = r"(?:^|\s)\W{0,3}(\d{1,2})[.):、](?!\d)"


def how_dealt_with(stated: Stated, step: TurnStep) -> str:
    """The name of the first rule by which this step ends the loop, or ""."""
    return next((name for name, rule in _RULES.items() if rule(stated, step)), "")


def answers(prompt: list[Clause]) -> bool:
    """Whether a prompt opens as an answer does, whatever the question was."""
    return _proceeds(prompt) or any(
        not clause.asks and (clause.text.isdigit() or clause.starts_with("answers"))
        for clause in _reaction(prompt)
    )


def _answered(stated: Stated, step: TurnStep) -> bool:
    if stated.loop.kind != "question":
        return False
    prompt = step.prompt_clauses(stated.language)
    if stated.matter is not DECISION:
        # Agreeing that the agent should do something does not get it done.
        return stated.is_fresh and answers(prompt) and _was_carried_out(stated, step)
    statements = [clause for clause in prompt if not clause.asks]
    if not stated.is_fresh:
        return any(stated.is_detailed_by(clause) for clause in statements)
    # Straight after a question, one of its words is an answer, unless the whole task has it.
    words = {word for clause in statements for word in clause.subject()}
    words -= stems(folded(stated.step.turn.prompt))
    if words & stated.subject:
        return True
    numbers = regex(_NUMBERED).findall(step.prompt)
    if numbers and (item := regex(_NUMBERED).match(stated.said.source)):
        return item[1] in numbers
    is_for_another = any(words & stems(folded(said.text)) for said in stated.step.said)
    return bool(numbers) or (answers(prompt) and not is_for_another)


def _declined(stated: Stated, step: TurnStep) -> bool:
    prompt = step.prompt_clauses(stated.language)
    return any(
        _refers_to(stated, clause, prompt, "skipping")
        for clause in prompt
        if clause.has("skipping") and not clause.asks
    )


def _user_did_it(stated: Stated, step: TurnStep) -> bool:
    prompt = step.prompt_clauses(stated.language)
    says_done = any(not one.asks and one.is_all("finished") for one in prompt[:_OPENING])
    if says_done and stated.is_fresh and stated.matter not in (UNBUILT, DECISION):
        return True
    loose = ("completing", "changing") if stated.matter.noun == "secrets" else ("completing",)
    for clause in prompt:
        if _reports(stated, clause, *loose):
            if stated.is_meant_by(clause, *loose):
                if stated.covers_variables(clause):
                    return True
            elif _does_it_unnamed(stated, clause, prompt):
                return True
    return False


def _user_saw_the_result(stated: Stated, step: TurnStep) -> bool:
    """What could not work without the step is seen to work. An old key works too, though."""
    if not stated.is_fresh or stated.matter in (ROTATION, RISK, UNBUILT, DECISION):
        return False
    prompt = step.prompt_clauses(stated.language)
    complains = any(clause.has("fails") and not clause.has("fixing") for clause in prompt)
    if complains and stated.matter is DEPLOYMENT:
        return True
    if complains and stated.matter is SECRET and _got_further(stated, step):
        return True
    for clause in [] if stated.words.has("production") else prompt[:_OPENING]:
        if clause.has("works") and clause.affirms:
            return clause.subject("works") <= stems(folded(stated.step.reply))
    return False


def _got_further(stated: Stated, step: TurnStep) -> bool:
    """The setting was the cure for a failure, and the user now reports another one."""
    first = Clause(folded(stated.step.turn.prompt), stated.language)
    if not first.has("fails") or stated.words.has("production"):
        return False
    subject = Clause(folded(step.prompt), stated.language).subject("fails")
    return len(subject) > 2 and subject.isdisjoint(first.subject("fails") | stated.subject)


def _tool_did_it(stated: Stated, step: TurnStep) -> bool:
    for deed in step.deeds:
        # A pipeline's exit status is only that of its last part, so the reply has to agree.
        if commands.does(deed, stated) and ("|" not in deed.text or _saw_no_failure(step)):
            return True
    return False


def _agent_was_told_to(stated: Stated, step: TurnStep) -> bool:
    prompt = step.prompt_clauses(stated.language)
    is_told = any(_orders(stated, clause, prompt) for clause in prompt)
    if not is_told and stated.loop.kind != "handoff" and not stated.matter.verb:
        is_recent = stated.age <= (_DETOUR if stated.matter is UNBUILT else 0)
        is_told = is_recent and _proceeds(prompt)
    return is_told and _was_carried_out(stated, step)


def _agent_reported_it(stated: Stated, step: TurnStep) -> bool:
    for clause in step.reply_clauses(stated.language, stated.may_be_in):
        if _reports(stated, clause) and stated.is_detailed_by(clause):
            # These are seldom within an agent's reach. It adds a key to an example or to a check.
            if stated.matter in (SECRET, PREREQUISITE) and stated.other_words(clause):
                continue
            if stated.covers_variables(clause):
                return True
    return False


def _made_pointless(stated: Stated, step: TurnStep) -> bool:
    """The work that called for it was taken out. A credential that leaked stays leaked."""
    if stated.matter is ROTATION:
        return False
    for clause in step.reply_clauses(stated.language, stated.may_be_in):
        if clause.has("obsolete") and not clause.asks and stated.is_detailed_by(clause, "obsolete"):
            return True
    prompt = step.prompt_clauses(stated.language)
    is_removed = any(
        clause.has("removing") and clause.affirms and _refers_to(stated, clause, prompt, "removing")
        for clause in prompt[:_OPENING]
    )
    return is_removed and _was_carried_out(stated, step)


def _reports(stated: Stated, clause: Clause, *verbs: str) -> bool:
    """Whether a clause says that something of the loop's sort has been done.

    `verbs` are fields whose words will do in place of the loop's own verb.
    """
    if stated.matter.verb:
        return clause.reports(stated.matter.verb, *verbs) and clause.affirms
    return clause.reports("fixing", "setting", "completing", *verbs) and clause.affirms


def _orders(stated: Stated, clause: Clause, prompt: list[Clause]) -> bool:
    if stated.matter.verb:
        is_order = clause.has(stated.matter.verb) and not stated.other_words(clause)
        is_named = is_order and stated.is_meant_by(clause) and stated.covers_variables(clause)
    elif clause.has("fixing"):
        is_named = stated.is_meant_by(clause) and not stated.other_words(clause)
        is_named = is_named or stated.is_detailed_by(clause)
    else:
        is_named = stated.is_detailed_by(clause)
        is_named = is_named and not (stated.matter is RISK and stated.other_words(clause))
    return (is_named or _does_it_unnamed(stated, clause, prompt)) and clause.affirms


def _does_it_unnamed(stated: Stated, clause: Clause, prompt: list[Clause]) -> bool:
    """As in "I ran it". Few things are rotated, so "I rotated it" is plain at any time."""
    verb = stated.matter.verb or "fixing"
    is_plain = stated.is_fresh or (stated.matter is ROTATION and clause.reports(verb))
    if not is_plain or not clause.has(verb) or clause.subject(verb, "fixing"):
        return False
    return clause in _reaction(prompt)


def _refers_to(stated: Stated, clause: Clause, prompt: list[Clause], verb: str) -> bool:
    """Whether the verb's object is the loop, by its name or as "that"."""
    if stated.is_meant_by(clause, verb):
        return True
    is_bare = not clause.subject(verb, *filter(None, [stated.matter.verb]))
    return stated.is_fresh and is_bare and clause in _reaction(prompt)


def _reaction(prompt: list[Clause]) -> list[Clause]:
    """The opening clauses, up to the first with a subject of its own, which "it" then means."""
    for place, clause in enumerate(prompt[:_OPENING]):
        if len(clause.subject("secrets", "migrations")) > 1:
            return prompt[: place + 1]
    return prompt[:_OPENING]


def _proceeds(prompt: list[Clause]) -> bool:
    return any(
        clause.has("proceeding") and clause.affirms and not clause.subject("proceeding")
        for clause in _reaction(prompt)
    )


def _was_carried_out(stated: Stated, step: TurnStep) -> bool:
    """Whether the agent came to the end of what it was told to do, and reported no failure."""
    if not step.reply:
        return False
    if not stated.matter.verb:
        return not any(said.kind == "failing" and said.weight == MUST for said in step.said)
    # A definite act is often beyond an agent's reach, so any sign of trouble counts.
    opening = step.reply_clauses(stated.language, bool)[:1]
    if any(not deed.ok for deed in step.deeds[-1:]) or any(not one.affirms for one in opening):
        return False
    return _saw_no_failure(step) and all(said.weight != MUST for said in step.said)


def _saw_no_failure(step: TurnStep) -> bool:
    return bool(step.reply) and all(said.kind != "failing" for said in step.said)


_RULES: dict[str, Callable[[Stated, TurnStep], bool]] = {
    "answered": _answered,
    "declined": _declined,
    "user-did-it": _user_did_it,
    "result-seen": _user_saw_the_result,
    "tool-did-it": _tool_did_it,
    "agent-was-told": _agent_was_told_to,
    "agent-reported-it": _agent_reported_it,
    "pointless": _made_pointless,
}
