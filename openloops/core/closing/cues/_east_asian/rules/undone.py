"""Rules for work that remains."""

from openloops.core.closing.cues._east_asian.grammar import RowRule
from openloops.core.closing.cues._east_asian.guards import (
    answers_how_to,
    answers_question,
    no_fault_reported,
)
from openloops.core.closing.guards import done_later, fixed_later, repaired_later, work_done
from openloops.core.closing.table import AT_END, IN_BODY, IN_PROSE, Cue

SECURITY = RowRule(
    Cue(
        "security",
        "deferred",
        "must",
        "",
        topic="security",
        firm=True,
        unless=(repaired_later, answers_question),
    ),
    void_if=("negated", "supposed", "bygone", "described"),
)
NOT_BUILT = RowRule(
    Cue("not-built", "deferred", "must", "", topic="not-built", unless=(answers_question,)),
    void_if=("supposed", "bygone", "excused", "described"),
)
NOT_DONE = RowRule(
    Cue(
        "not-done",
        "deferred",
        "must",
        "",
        sure=IN_PROSE,
        doubt=IN_BODY,
        unless=(fixed_later, answers_question),
    ),
    void_if=("supposed", "bygone", "excused", "described"),
)
LEFTOVERS = RowRule(
    Cue(
        "leftovers", "deferred", "must", "", sure=IN_BODY, itemises=True, unless=(answers_question,)
    ),
    void_if=("negated", "supposed", "bygone", "excused"),
)
NEXT_STEP = RowRule(
    Cue(
        "next-steps",
        "deferred",
        "must",
        "",
        topic="proceed",
        after_work="optional",
        sure=IN_BODY,
        doubt=IN_BODY,
        itemises=True,
        unless=(answers_how_to,),
    ),
    void_if=("negated", "bygone"),
)
UNTESTED = RowRule(
    Cue("untested", "deferred", "routine", "", topic="tests", sure=IN_BODY, doubt=IN_BODY),
    void_if=("supposed", "bygone", "needless"),
)
NOT_SHIPPED = RowRule(
    Cue("not-shipped", "deferred", "routine", "", sure=IN_BODY), void_if=("supposed", "bygone")
)
NOT_YET = RowRule(
    Cue("not-yet", "deferred", "must", "", sure=AT_END, doubt=IN_BODY, unless=(answers_question,)),
    void_if=("supposed", "bygone", "excused", "described"),
)
REQUIREMENT = RowRule(
    Cue(
        "requirement",
        "deferred",
        "must",
        "",
        after_work="routine",
        sure=AT_END,
        doubt=IN_PROSE,
        unless=(done_later, answers_question),
    ),
    void_if=("negated", "supposed", "bygone", "described"),
)
FOLLOW_UP = RowRule(
    Cue(
        "follow-up",
        "deferred",
        "optional",
        "",
        sure=IN_PROSE,
        doubt=IN_BODY,
        unless=(answers_question,),
    ),
    void_if=("negated",),
)
FINDINGS = RowRule(
    Cue(
        "findings",
        "deferred",
        "must",
        "",
        after_work="optional",
        sure=IN_PROSE,
        itemises=True,
        unless=(done_later,),
    ),
    void_if=("negated", "supposed", "excused"),
)
UNFIXED = RowRule(
    Cue(
        "unfixed",
        "deferred",
        "must",
        "",
        topic="proceed",
        sure=IN_BODY,
        doubt=IN_BODY,
        unless=(work_done, done_later, no_fault_reported),
    ),
    void_if=("negated",),
)
ADVICE = RowRule(
    Cue(
        "advice",
        "deferred",
        "optional",
        "",
        sure=AT_END,
        doubt=IN_PROSE,
        unless=(answers_question,),
    ),
    void_if=("negated", "bygone"),
)
