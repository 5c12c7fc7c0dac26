"""English headings and signs that agents also use in other languages, as regular expressions.

A table takes these by choice, by adding them to its own rows.
"""

from openloops.core.closing.guards import fixed_later
from openloops.core.closing.table import AT_END, IN_BODY, IN_PROSE, Cue, Done

HEADINGS = (
    Cue(
        "next-steps",
        "deferred",
        "must",
        r"^\W*next (?:steps?|actions?)\W*$",
        r"Next steps:\n- `alerts`",
        after_work="optional",
    ),
    Cue(
        "remaining",
        "deferred",
        "must",
        r"^\W*(?:to-?dos|to-do|fixme|remaining|blockers?|action required)\W*$",
        r"Remaining:\n- `alerts`",
    ),
)
# Not for Spanish or Portuguese, where "todo" means "all".
TODO = Cue("remaining", "deferred", "must", r"^\W*todo\W*$", "TODO: `alerts`")
SIGNS = (
    Cue("marked-pending", "waiting", "must", "⏳", "⏳ `alerts`", sure=IN_PROSE),
    Cue(
        "marked-failed",
        "failing",
        "must",
        "❌",
        "❌ `alerts`",
        sure=AT_END,
        doubt=IN_BODY,
        unless=(fixed_later,),
    ),
)
TICK = Done("in-place", "✅", "✅ `alerts`")
