"""Rules for questions, offers and steps for the user."""

from openloops.core.closing.cues._east_asian.grammar import RowRule
from openloops.core.closing.cues._east_asian.guards import (
    answers_how_to,
    answers_question,
    called_optional,
    names_no_setting,
)
from openloops.core.closing.guards import in_manual
from openloops.core.closing.table import AT_END, IN_BODY, IN_PROSE, Cue

ASKS = RowRule(
    Cue("asks", "question", "must", "", topic="decision", sure=IN_BODY), void_if=("negated",)
)
GO_AHEAD = RowRule(
    Cue("go-ahead", "question", "must", "", topic="proceed", sure=IN_BODY, firm=True)
)
AWAITS_GO_AHEAD = RowRule(
    Cue("go-ahead", "question", "must", "", topic="proceed", after_work="routine", sure=IN_BODY),
    void_if=("negated",),
)
OFFER = RowRule(
    Cue("offer", "question", "must", "", topic="proceed", after_work="optional", sure=IN_BODY)
)
SUGGESTION = RowRule(Cue("suggestion", "question", "optional", "", sure=IN_BODY, doubt=IN_BODY))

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
    )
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
