"""English headings whose items are loops. The first row that fits a heading decides."""

from openloops.core.closing.cues.english.guards import negated
from openloops.core.closing.table import Cue

HEADINGS = (
    Cue(
        "decisions",
        "question",
        "must",
        """
        question|questions|decision|decisions for you
        ^ open|clarifying|outstanding question|questions|decision|decisions
        """,
        topic="decision",
        unless=(negated,),
    ),
    Cue(
        "remaining",
        "deferred",
        "must",
        """
        ^ todo|todos|remaining|outstanding|pending|deferred work|items|tasks? $
        ^ remaining
        ^ not done|implemented $
        """,
    ),
    Cue("next-steps", "deferred", "must", "^ next step|steps $", after_work="routine"),
)
