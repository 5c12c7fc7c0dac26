"""The rows for sentences that tell of work that remains, is under way or has failed."""

from openloops.core.closing.cues._european.guards import (
    Guards,
    ends_in_question,
    tells_result,
)
from openloops.core.closing.guards import (
    done_later,
    fixed_later,
    in_heading,
    in_manual,
    no_work_done,
    work_done,
)
from openloops.core.closing.table import AT_END, IN_BODY, IN_PROSE, NOWHERE, Cue


def unfinished_rows(guards: Guards) -> list[Cue]:
    return [*_work_left(guards), *_waits(guards), *_failures(guards), *_hints(guards)]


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
        Cue("not-shipped", "deferred", "routine", "", sure=IN_BODY, unless=not_now),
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
            unless=(
                guards.bygone,
                guards.excused,
                *explained,
                done_later,
                no_work_done,
                tells_result,
            ),
        ),
        Cue(
            "looks-ahead",
            "unfinished",
            "optional",
            "",
            sure=NOWHERE,
            doubt=AT_END,
            unless=(guards.bygone, guards.answers_question, guards.stays_the_same),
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
