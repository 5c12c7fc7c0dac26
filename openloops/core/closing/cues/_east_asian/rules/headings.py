"""Rules for headings whose items are loops."""

from openloops.core.closing.cues._east_asian.grammar import RowRule
from openloops.core.closing.cues._east_asian.guards import (
    answers_how_to,
    answers_question,
    lists_a_change,
)
from openloops.core.closing.guards import done_later, fixed_later
from openloops.core.closing.table import IN_BODY, IN_PROSE, Cue

OPTIONAL = RowRule(
    Cue("optional-work", "deferred", "optional", "", firm=True, unless=(answers_question,)),
    void_if=("settled",),
)
DECISIONS = RowRule(
    Cue("decisions", "question", "must", "", topic="decision", firm=True), void_if=("settled",)
)
SECRETS = RowRule(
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
BEFORE_SHIPPING = RowRule(
    Cue("before-shipping", "handoff", "must", "", firm=True, unless=(answers_how_to,)),
    void_if=("settled",),
)
YOUR_STEPS = RowRule(
    Cue("your-steps", "handoff", "must", "", unless=(answers_how_to,)), void_if=("settled",)
)
UNTESTED = RowRule(
    Cue("untested", "deferred", "routine", "", topic="tests", firm=True, together=True),
    void_if=("needless",),
)
BLOCKED = RowRule(
    Cue("blocked", "failing", "must", "", together=True, unless=(fixed_later,)),
    void_if=("settled",),
)
REMAINING = RowRule(Cue("remaining", "deferred", "must", ""), void_if=("settled",))
FINDINGS = RowRule(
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
STEPS = RowRule(
    Cue(
        "steps",
        "handoff",
        "must",
        "",
        after_work="routine",
        sure=IN_BODY,
        doubt=IN_BODY,
        together=True,
        unless=(answers_question,),
    ),
    void_if=("settled",),
)
NEXT_STEPS = RowRule(
    Cue("next-steps", "deferred", "must", "", after_work="optional"), void_if=("settled",)
)
WAITING = RowRule(Cue("waiting", "waiting", "must", ""), void_if=("settled",))
TRY_IT = RowRule(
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
ADVICE = RowRule(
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
