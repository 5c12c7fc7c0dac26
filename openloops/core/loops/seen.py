"""Loops that were seen on GitHub and that no session stated. They live among the evidence.

A piece of evidence whose rule is one of those below is such a loop, and its sentence is the text.
"""

from collections.abc import Sequence

from openloops.core.loops.evidence import GITHUB_RULE, SETTLED, Evidence
from openloops.core.loops.loop import MUST, Loop
from openloops.core.loops.marks import Mark
from openloops.core.times import moment

FAILED_CHECKS, REQUESTED_CHANGES = "failed-checks", "requested-changes"
KIND_BY_RULE = {FAILED_CHECKS: "failing", REQUESTED_CHANGES: "handoff"}


def is_seen(loop: Loop) -> bool:
    return loop.rule in KIND_BY_RULE


def seen_loops(stored: Sequence[Evidence]) -> list[Loop]:
    """The loops among a session's evidence. One that came back counts as of its latest time."""
    statements = [one for one in stored if one.rule in KIND_BY_RULE]
    statements.sort(key=lambda one: (moment(one.said_at), one.seen_at))
    latest = {one.loop: one for one in statements}
    return [
        Loop(KIND_BY_RULE[one.rule], MUST, one.sentence, one.said_at, one.rule, number=one.loop)
        for one in latest.values()
    ]


def evidence_on_seen(loop: Loop, stored: Sequence[Evidence]) -> list[Evidence]:
    """Only GitHub can say how such a loop stands."""
    subject = (loop.number, loop.at, GITHUB_RULE)
    return [one for one in stored if (one.loop, one.said_at, one.rule) == subject]


def is_settled(loop: Loop, stored: Sequence[Evidence]) -> bool:
    return any(one.state == SETTLED for one in evidence_on_seen(loop, stored))


def marks_on_seen(loop: Loop, stored: Sequence[Evidence], marks: Sequence[Mark]) -> list[Mark]:
    """The marks that were made for this loop.

    Marking a session does not cover trouble that was found later, or that was over and came back.
    """
    came_back = any(
        one.loop == loop.number and one.state == SETTLED and one.said_at != loop.at
        for one in stored
    )
    since = moment(loop.at) if came_back else 0
    return [mark for mark in marks if loop.number in mark.loops and moment(mark.at) >= since]
