"""The rows for sentences that state a loop or hint at one. They are weighed as in English."""

from openloops.core.closing.cues._european.guards import (
    Guards,
    in_list_of_changes,
)
from openloops.core.closing.cues._european.requests import request_rows
from openloops.core.closing.cues._european.unfinished import unfinished_rows
from openloops.core.closing.cues._european.wording import Wording
from openloops.core.closing.guards import (
    in_manual,
)
from openloops.core.closing.table import IN_BODY, NOWHERE, Cue

# The rules whose patterns only name a step, each with the topic that those patterns also give.
ACTS = {
    "rotate-secret": "secret",
    "migrate": "migrate",
    "redeploy": "deploy",
}


def statement_rows(wording: Wording, guards: Guards) -> list[Cue]:
    rows = [*request_rows(guards), *unfinished_rows(guards)]
    worded = [row._replace(**wording.statement(row.rule)._asdict()) for row in rows]
    return [*worded, *(_as_hint(row, guards) for row in worded if row.rule in ACTS)]


def _as_hint(act: Cue, guards: Guards) -> Cue:
    """A weighty step is ground for doubt even if it is asked for in words that the table lacks."""
    return act._replace(
        rule="maybe-instruction",
        weight="optional",
        sure=NOWHERE,
        doubt=IN_BODY,
        unless=(
            guards.negated,
            guards.states_purpose,
            guards.answers_question,
            in_list_of_changes,
            in_manual,
        ),
    )
