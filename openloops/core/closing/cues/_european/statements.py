"""The rows for sentences that state a loop or hint at one. They are weighed as in English."""

from openloops.core.closing.cues._european.guards import (
    Guards,
    ends_in_question,
    in_list_of_changes,
)
from openloops.core.closing.cues._european.wording import Wording
from openloops.core.closing.guards import (
    done_later,
    fixed_later,
    in_heading,
    in_manual,
    no_work_done,
    work_done,
)
from openloops.core.closing.table import AT_END, IN_BODY, IN_PROSE, NOWHERE, Cue

# The rules whose patterns only name a step, each with the topic that those patterns also give.
ACTS = {
    "rotate-secret": "secret",
    "migrate": "migrate",
    "redeploy": "deploy",
}


def statement_rows(wording: Wording, guards: Guards) -> list[Cue]:
    groups = (_prerequisites, _questions, _handoffs, _work_left, _waits, _failures, _hints)
    rows = [row for group in groups for row in group(guards)]
    worded = [row._replace(**wording.statement(row.rule)._asdict()) for row in rows]
    return [*worded, *(_as_hint(row, guards) for row in worded if row.rule in ACTS)]


def _as_hint(act: Cue, guards: Guards) -> Cue:
    """A weighty step is ground for doubt even if it is asked for in words that the table lacks."""
    return act._replace(
        rule="maybe-instruction",
        weight="optional",
        sure=NOWHERE,
        doubt=IN_BODY,
        unless=(guards.negated, guards.answers_question, in_list_of_changes, in_manual),
    )


def _prerequisites(guards: Guards) -> list[Cue]:
    """What counts wherever it stands."""
    not_asked = (guards.not_requested, guards.called_optional, guards.answers_how_to, in_manual)
    not_so = (guards.negated, guards.supposed, guards.bygone)
    return [
        Cue(
            "set-secret",
            "handoff",
            "must",
            "",
            topic="secret",
            firm=True,
            unless=(guards.names_no_secret, *not_asked),
        ),
        Cue(
            "rotate-secret",
            "handoff",
            "must",
            "",
            topic="secret",
            firm=True,
            unless=(guards.not_requested, guards.answers_how_to, in_manual),
        ),
        Cue("migrate", "handoff", "must", "", topic="migrate", firm=True, unless=not_asked),
        Cue(
            "redeploy",
            "handoff",
            "must",
            "",
            topic="deploy",
            firm=True,
            unless=(*not_asked, in_list_of_changes),
        ),
        Cue(
            "prerequisite",
            "handoff",
            "must",
            "",
            firm=True,
            unless=(*not_asked, guards.answers_question, in_list_of_changes),
        ),
        Cue(
            "security",
            "deferred",
            "must",
            "",
            topic="security",
            firm=True,
            unless=(*not_so, guards.repaired),
        ),
        Cue(
            "not-built",
            "deferred",
            "must",
            "",
            topic="not-built",
            unless=(guards.supposed, guards.bygone, guards.excused),
        ),
    ]


def _questions(guards: Guards) -> list[Cue]:
    return [
        Cue("asks", "question", "must", "", topic="decision", sure=IN_BODY),
        Cue(
            "decisions",
            "question",
            "must",
            "",
            topic="decision",
            sure=IN_BODY,
            firm=True,
            itemises=True,
            unless=(guards.negated,),
        ),
        Cue("go-ahead", "question", "must", "", topic="proceed", sure=IN_BODY, firm=True),
        Cue("offer", "question", "must", "", topic="proceed", after_work="optional", sure=IN_BODY),
        Cue(
            "suggestion",
            "question",
            "optional",
            "",
            sure=IN_BODY,
            doubt=IN_BODY,
            unless=(guards.negated,),
        ),
    ]


def _handoffs(guards: Guards) -> list[Cue]:
    only_usage = (guards.answers_how_to, in_manual)
    return [
        Cue(
            "needs-user",
            "handoff",
            "must",
            "",
            sure=IN_PROSE,
            unless=(guards.negated, guards.supposed, *only_usage),
        ),
        Cue(
            "instruction",
            "handoff",
            "must",
            "",
            after_work="routine",
            sure=IN_PROSE,
            doubt=IN_BODY,
            unless=(*only_usage, in_list_of_changes),
        ),
        Cue(
            "report-back",
            "handoff",
            "routine",
            "",
            topic="try",
            sure=IN_PROSE,
            doubt=IN_BODY,
            unless=only_usage,
        ),
        Cue(
            "ready",
            "handoff",
            "routine",
            "",
            sure=AT_END,
            doubt=IN_PROSE,
            unless=(guards.negated, guards.supposed),
        ),
    ]


def _work_left(guards: Guards) -> list[Cue]:
    not_now = (guards.supposed, guards.bygone)
    not_so = (guards.negated, *not_now)
    return [
        Cue(
            "leftovers",
            "deferred",
            "must",
            "",
            sure=IN_BODY,
            itemises=True,
            unless=(*not_so, guards.excused),
        ),
        Cue(
            "next-steps",
            "deferred",
            "must",
            "",
            topic="proceed",
            after_work="routine",
            sure=IN_BODY,
            itemises=True,
            unless=(guards.negated, guards.bygone),
        ),
        Cue("not-done", "deferred", "must", "", sure=IN_PROSE, unless=(*not_now, guards.excused)),
        Cue(
            "untested",
            "deferred",
            "routine",
            "",
            topic="tests",
            sure=IN_BODY,
            firm=True,
            unless=(*not_now, guards.needs_no_checks),
        ),
        Cue("not-shipped", "deferred", "routine", "", sure=IN_BODY, unless=not_now),
        Cue("not-yet", "deferred", "must", "", sure=IN_PROSE, doubt=IN_BODY, unless=not_now),
        Cue(
            "requirement",
            "deferred",
            "must",
            "",
            sure=AT_END,
            doubt=IN_BODY,
            unless=(*not_so, guards.answers_question, in_manual),
        ),
        Cue(
            "follow-up",
            "deferred",
            "optional",
            "",
            sure=AT_END,
            doubt=IN_BODY,
            unless=(guards.negated, guards.answers_question),
        ),
        Cue(
            "findings",
            "deferred",
            "must",
            "",
            after_work="optional",
            sure=IN_PROSE,
            itemises=True,
            unless=(guards.negated, guards.repaired, done_later),
        ),
        Cue(
            "unfixed",
            "deferred",
            "must",
            "",
            topic="proceed",
            sure=IN_BODY,
            doubt=IN_BODY,
            unless=(guards.negated, guards.answers_how_to, work_done, done_later, ends_in_question),
        ),
        Cue("advice", "deferred", "optional", "", sure=AT_END, doubt=IN_BODY, unless=not_so),
    ]


def _waits(guards: Guards) -> list[Cue]:
    return [
        Cue(
            "waiting",
            "waiting",
            "must",
            "",
            sure=IN_BODY,
            unless=(guards.negated, guards.supposed, guards.bygone, in_manual),
        ),
        Cue(
            "promise",
            "waiting",
            "must",
            "",
            sure=AT_END,
            doubt=IN_PROSE,
            unless=(done_later, in_heading, in_manual),
        ),
    ]


def _failures(guards: Guards) -> list[Cue]:
    no_fault = (guards.negated, guards.supposed, guards.bygone, guards.excused, guards.repaired)
    return [
        Cue("failed-step", "failing", "must", "", unless=no_fault),
        Cue("failing", "failing", "must", "", sure=IN_PROSE, unless=no_fault),
        Cue(
            "failed-check",
            "failing",
            "must",
            "",
            sure=AT_END,
            doubt=IN_BODY,
            unless=(*no_fault, guards.conditional, fixed_later, guards.answers_question),
        ),
    ]


def _hints(guards: Guards) -> list[Cue]:
    """Words that state no loop, but keep a reply from the archive."""
    not_so = (guards.negated, guards.bygone, guards.excused)
    explained = (guards.supposed, guards.conditional, guards.answers_question)
    return [
        Cue(
            "falls-short",
            "unfinished",
            "optional",
            "",
            sure=NOWHERE,
            doubt=AT_END,
            unless=(guards.bygone, guards.excused, *explained, done_later, no_work_done),
        ),
        Cue("hedge", "unfinished", "optional", "", sure=NOWHERE, doubt=AT_END),
        Cue("caveat", "unfinished", "optional", "", sure=NOWHERE, doubt=IN_PROSE, unless=not_so),
        Cue(
            "contrast",
            "unfinished",
            "optional",
            "",
            sure=NOWHERE,
            doubt=AT_END,
            unless=(guards.excused, guards.answers_question),
        ),
        Cue(
            "trouble",
            "failing",
            "optional",
            "",
            sure=NOWHERE,
            doubt=IN_PROSE,
            unless=(*not_so, *explained, work_done, done_later),
        ),
    ]
