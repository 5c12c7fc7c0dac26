"""The rules that Chinese, Japanese and Korean each put into words, under their English names."""

from openloops.core.closing.cues._east_asian.grammar import RowRule
from openloops.core.closing.cues._east_asian.guards import (
    answers_how_to,
    answers_question,
    called_optional,
    lists_a_change,
    names_no_setting,
    no_fault_reported,
    recovered,
    repaired_later,
)
from openloops.core.closing.guards import done_later, fixed_later, in_heading, in_manual, work_done
from openloops.core.closing.table import AT_END, IN_BODY, IN_PROSE, NOWHERE, Cue

# Questions and offers.
ASKS = RowRule(
    Cue("asks", "question", "must", "", topic="decision", sure=IN_BODY), void_if=("negated",)
)
GO_AHEAD = RowRule(
    Cue("go-ahead", "question", "must", "", topic="proceed", sure=IN_BODY, firm=True), void_if=()
)
AWAITS_GO_AHEAD = RowRule(
    Cue("go-ahead", "question", "must", "", topic="proceed", after_work="routine", sure=IN_BODY),
    void_if=("negated",),
)
OFFER = RowRule(
    Cue("offer", "question", "must", "", topic="proceed", after_work="optional", sure=IN_BODY),
    void_if=(),
)
SUGGESTION = RowRule(
    Cue("suggestion", "question", "optional", "", sure=IN_BODY, doubt=IN_BODY), void_if=()
)

# Steps for the user.
SET_SECRET = RowRule(
    Cue(
        "set-secret",
        "handoff",
        "must",
        "",
        topic="secret",
        firm=True,
        unless=(called_optional, in_manual, answers_how_to),
    ),
    void_if=("negated", "described"),
)
SET_VARIABLE = RowRule(
    Cue(
        "set-secret",
        "handoff",
        "must",
        "",
        topic="secret",
        firm=True,
        unless=(names_no_setting, called_optional, in_manual, answers_how_to),
    ),
    void_if=("negated", "described"),
)
ROTATE_SECRET = RowRule(
    Cue(
        "rotate-secret",
        "handoff",
        "must",
        "",
        topic="secret",
        firm=True,
        unless=(in_manual, answers_how_to),
    ),
    void_if=("negated", "described"),
)
MIGRATE = RowRule(
    Cue(
        "migrate",
        "handoff",
        "must",
        "",
        topic="migrate",
        firm=True,
        unless=(called_optional, in_manual, answers_how_to),
    ),
    void_if=("negated", "described"),
)
REDEPLOY = RowRule(
    Cue(
        "redeploy",
        "handoff",
        "must",
        "",
        topic="deploy",
        firm=True,
        unless=(called_optional, in_manual, answers_question),
    ),
    void_if=("negated",),
)
PREREQUISITE = RowRule(
    Cue(
        "prerequisite",
        "handoff",
        "must",
        "",
        firm=True,
        sure=IN_BODY,
        doubt=IN_BODY,
        unless=(called_optional, in_manual, answers_question),
    ),
    void_if=("negated", "described", "bygone"),
)
NEEDS_USER = RowRule(
    Cue("needs-user", "handoff", "must", "", sure=IN_BODY, unless=(in_manual, answers_question)),
    void_if=("negated", "described", "bygone"),
)
REPORT_BACK = RowRule(
    Cue(
        "report-back",
        "handoff",
        "routine",
        "",
        topic="try",
        sure=IN_PROSE,
        doubt=IN_BODY,
        unless=(answers_how_to,),
    ),
    void_if=(),
)
TRY_IT = RowRule(
    Cue(
        "instruction",
        "handoff",
        "routine",
        "",
        topic="try",
        sure=IN_PROSE,
        doubt=IN_BODY,
        unless=(in_manual, answers_how_to),
    ),
    void_if=("negated", "described"),
)
INSTRUCTION = RowRule(
    Cue(
        "instruction",
        "handoff",
        "must",
        "",
        after_work="routine",
        sure=IN_PROSE,
        doubt=IN_BODY,
        unless=(in_manual, answers_question),
    ),
    void_if=("described",),
)
READY = RowRule(
    Cue("ready", "handoff", "routine", "", sure=AT_END, doubt=IN_PROSE),
    void_if=("negated", "supposed"),
)

# Work that remains.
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

# Waiting and failing.
WAITING = RowRule(
    Cue(
        "waiting",
        "waiting",
        "must",
        "",
        sure=IN_PROSE,
        doubt=IN_BODY,
        unless=(in_manual, answers_question),
    ),
    void_if=("negated", "supposed", "bygone", "described"),
)
PROMISE = RowRule(
    Cue(
        "promise",
        "waiting",
        "must",
        "",
        sure=AT_END,
        doubt=IN_PROSE,
        unless=(done_later, in_heading, in_manual),
    ),
    void_if=("described",),
)
PLAN = RowRule(
    Cue(
        "promise",
        "waiting",
        "must",
        "",
        sure=AT_END,
        doubt=IN_PROSE,
        unless=(work_done, done_later, in_heading, in_manual, answers_question),
    ),
    void_if=("described",),
)
FAILED_STEP = RowRule(
    Cue("failed-step", "failing", "must", "", sure=IN_BODY, unless=(recovered, answers_question)),
    void_if=("negated", "supposed", "bygone", "excused", "described"),
)
FAILING = RowRule(
    Cue("failing", "failing", "must", "", sure=IN_PROSE, doubt=IN_BODY, unless=(answers_question,)),
    void_if=("negated", "supposed", "bygone", "excused", "described"),
)
FAILED_CHECK = RowRule(
    Cue(
        "failed-check",
        "failing",
        "must",
        "",
        sure=AT_END,
        doubt=IN_BODY,
        unless=(fixed_later, answers_question),
    ),
    void_if=("negated", "supposed", "bygone", "excused", "described"),
)

# Hints, which forbid archive and state no loop.
HEDGE = RowRule(
    Cue(
        "hedge",
        "unfinished",
        "optional",
        "",
        sure=NOWHERE,
        doubt=AT_END,
        unless=(answers_question,),
    ),
    void_if=("bygone",),
)
CAVEAT = RowRule(
    Cue(
        "caveat",
        "unfinished",
        "optional",
        "",
        sure=NOWHERE,
        doubt=IN_PROSE,
        unless=(answers_question,),
    ),
    void_if=("negated", "bygone", "excused"),
)
TALLY = RowRule(
    Cue(
        "tally", "deferred", "optional", "", sure=NOWHERE, doubt=IN_BODY, unless=(answers_question,)
    ),
    void_if=("bygone", "excused"),
)
FALLS_SHORT = RowRule(
    Cue(
        "falls-short",
        "unfinished",
        "optional",
        "",
        sure=NOWHERE,
        doubt=AT_END,
        unless=(done_later, answers_question),
    ),
    void_if=("negated", "supposed", "bygone", "excused", "described", "effect"),
)
TROUBLE = RowRule(
    Cue(
        "trouble",
        "failing",
        "optional",
        "",
        sure=NOWHERE,
        doubt=IN_PROSE,
        unless=(work_done, done_later, answers_question),
    ),
    void_if=("negated", "supposed", "bygone", "excused", "described", "effect"),
)

# Headings.
OPTIONAL_HEADING = RowRule(
    Cue("optional-work", "deferred", "optional", "", firm=True, unless=(answers_question,)),
    void_if=("settled",),
)
DECISIONS_HEADING = RowRule(
    Cue("decisions", "question", "must", "", topic="decision", firm=True), void_if=("settled",)
)
SECRETS_HEADING = RowRule(
    Cue(
        "set-secret",
        "handoff",
        "must",
        "",
        topic="secret",
        firm=True,
        together=True,
        unless=(answers_question,),
    ),
    void_if=("settled",),
)
BEFORE_SHIPPING_HEADING = RowRule(
    Cue("before-shipping", "handoff", "must", "", firm=True, unless=(answers_how_to,)),
    void_if=("settled",),
)
YOUR_STEPS_HEADING = RowRule(
    Cue("your-steps", "handoff", "must", "", unless=(answers_how_to,)), void_if=("settled",)
)
UNTESTED_HEADING = RowRule(
    Cue("untested", "deferred", "routine", "", topic="tests", firm=True, together=True),
    void_if=("needless",),
)
BLOCKED_HEADING = RowRule(
    Cue("blocked", "failing", "must", "", together=True, unless=(fixed_later,)),
    void_if=("settled",),
)
REMAINING_HEADING = RowRule(Cue("remaining", "deferred", "must", ""), void_if=("settled",))
FINDINGS_HEADING = RowRule(
    Cue(
        "findings",
        "deferred",
        "must",
        "",
        after_work="optional",
        unless=(done_later, lists_a_change),
    ),
    void_if=("settled",),
)
NEXT_STEPS_HEADING = RowRule(
    Cue("next-steps", "deferred", "must", "", after_work="optional"), void_if=("settled",)
)
WAITING_HEADING = RowRule(Cue("waiting", "waiting", "must", ""), void_if=("settled",))
TRY_IT_HEADING = RowRule(
    Cue(
        "try-it",
        "handoff",
        "routine",
        "",
        topic="try",
        sure=IN_PROSE,
        doubt=IN_PROSE,
        together=True,
        unless=(answers_how_to,),
    ),
    void_if=("settled",),
)
ADVICE_HEADING = RowRule(
    Cue(
        "advice",
        "deferred",
        "optional",
        "",
        sure=IN_PROSE,
        together=True,
        unless=(done_later, answers_question),
    ),
    void_if=("settled",),
)
