"""Rules for waiting, failure and doubt."""

from openloops.core.closing.cues._east_asian.grammar import RowRule
from openloops.core.closing.cues._east_asian.guards import (
    answers_question,
    recovered,
)
from openloops.core.closing.guards import done_later, fixed_later, in_heading, in_manual, work_done
from openloops.core.closing.table import AT_END, IN_BODY, IN_PROSE, NOWHERE, Cue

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
