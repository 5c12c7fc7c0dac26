"""The rows for words that report finished work, give an answer, or are only polite."""

from openloops.core.closing.cues._european.guards import Guards
from openloops.core.closing.cues._european.wording import Wording
from openloops.core.closing.table import IN_BODY, Done


def report_rows(wording: Wording, guards: Guards) -> list[Done]:
    not_so = (guards.supposed, guards.negated, guards.not_real)
    rows = [
        Done("withdrawn", ""),
        Done("signed-off", "", unless=not_so),
        Done("fixed", "", unless=not_so),
        Done("passing", "", unless=not_so),
        Done("done", "", unless=not_so),
        Done("in-place", "", unless=not_so),
        Done("changed", "", doubt=IN_BODY, unless=(guards.supposed,)),
        Done("all-clear", "", unless=(guards.supposed,)),
        Done("answered", ""),
        Done("courtesy", ""),
    ]
    return [row._replace(**wording.phrases(wording.reports[row.rule])._asdict()) for row in rows]
