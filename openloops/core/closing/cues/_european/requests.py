"""The rows for sentences that ask the user for an answer or a step."""

from openloops.core.closing.cues._european.guards import (
    Guards,
    in_list_of_changes,
)
from openloops.core.closing.guards import (
    in_manual,
)
from openloops.core.closing.table import AT_END, IN_BODY, IN_PROSE, Cue


def request_rows(guards: Guards) -> list[Cue]:
    return [*_prerequisites(guards), *_questions(guards), *_handoffs(guards)]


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
