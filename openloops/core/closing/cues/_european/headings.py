"""The rows for headings whose items are loops. The first row that fits a heading decides."""

from openloops.core.closing.cues._european.guards import Guards, result_later
from openloops.core.closing.cues._european.wording import Wording
from openloops.core.closing.guards import done_later, fixed_later, work_done
from openloops.core.closing.table import IN_BODY, IN_PROSE, NOWHERE, Cue

# The examples of a heading are only its words. This is put below each of them.
_ITEM = r":\n- `export`"


def heading_rows(wording: Wording, guards: Guards) -> list[Cue]:
    rows = []
    for row in _rows(guards):
        patterns, titles = wording.phrases(wording.headings[row.rule])
        examples = "\n".join(title + _ITEM for title in titles.splitlines())
        rows.append(row._replace(patterns=patterns, examples=examples))
    return rows


def _rows(guards: Guards) -> list[Cue]:
    closed = (guards.negated, guards.settled_title)
    return [
        Cue(
            "optional-work",
            "deferred",
            "optional",
            "",
            firm=True,
            unless=(*closed, guards.answers_question),
        ),
        Cue("decisions", "question", "must", "", topic="decision", firm=True, unless=closed),
        Cue("before-shipping", "handoff", "must", "", firm=True, unless=(guards.answers_how_to,)),
        Cue(
            "untested",
            "deferred",
            "routine",
            "",
            topic="tests",
            firm=True,
            together=True,
            unless=(guards.needs_no_checks,),
        ),
        Cue(
            "try-it",
            "handoff",
            "routine",
            "",
            topic="try",
            sure=IN_BODY,
            doubt=IN_BODY,
            together=True,
            unless=(*closed, guards.answers_how_to),
        ),
        Cue("your-steps", "handoff", "must", "", unless=(*closed, guards.answers_how_to)),
        Cue("blocked", "failing", "must", "", together=True, unless=(*closed, fixed_later)),
        Cue("remaining", "deferred", "must", "", unless=closed),
        Cue("not-done", "deferred", "must", "", topic="not-built"),
        Cue(
            "findings", "deferred", "must", "", after_work="optional", unless=(*closed, done_later)
        ),
        Cue("next-steps", "deferred", "must", "", after_work="optional", unless=closed),
        Cue("waiting", "waiting", "must", ""),
        Cue(
            "steps",
            "handoff",
            "must",
            "",
            sure=IN_PROSE,
            doubt=IN_BODY,
            together=True,
            unless=(*closed, guards.answers_how_to, work_done, done_later, result_later),
        ),
        Cue("advice", "deferred", "optional", "", sure=IN_BODY, together=True, unless=closed),
        Cue("title", "deferred", "optional", "", sure=NOWHERE, unless=closed),
    ]
