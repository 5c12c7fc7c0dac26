"""The table for English. Its patterns are in the notation of `patterns.py`."""

from openloops.core.closing.cues.english.courtesy import COURTESY
from openloops.core.closing.cues.english.done import DONE_CUES
from openloops.core.closing.cues.english.doubt import DOUBT_CUES
from openloops.core.closing.cues.english.failing import FAILING_CUES
from openloops.core.closing.cues.english.headings import HEADINGS
from openloops.core.closing.cues.english.lexicon import CLASSES
from openloops.core.closing.cues.english.substance import explains, is_vague
from openloops.core.closing.cues.english.topics import TOPICS
from openloops.core.closing.cues.english.user import USER_CUES
from openloops.core.closing.cues.english.work import WORK_CUES
from openloops.core.closing.table import Language

LANGUAGE = Language(
    cues=(*USER_CUES, *WORK_CUES, *FAILING_CUES, *DOUBT_CUES),
    headings=HEADINGS,
    done=(*DONE_CUES, COURTESY),
    topics=TOPICS,
    optional="optional|optionally",
    personal="i|you|your|me|shall\n^ want|should|ok|okay|ready",
    nothing="^ none|nothing|n/a @stop",
    notes="""
        ^ _? note|notes|caveat|caveats|important|warning|heads|limitations|however|but|concerns
        ^ _? observations|status|verification|validation|testing
    """,
    manuals="^ .. usage|use|works|flow|example|examples|features|behavior|behaviour|checks|logic",
    choice="which|option|options|either|pick|choose|prefer|approach|approaches|alternatives|ways",
    answer="^ yes|no|because|nope @stop|it|the",
    dangling="the|a|an|to|and|but|of|be|is|because|that $",
    status_column="^ status|state|result|action|resolution|outcome|done|progress $",
    open_status="""
        ^ ❌|⏳|⚠|pending|todo|deferred|blocked|failing|failed|fail|fails|running|waiting|skipped
        ^ open|missing|partial|not|needs|queued|untested|postponed
        ^ in progress
    """,
    is_vague=is_vague,
    explains=explains,
    classes=CLASSES,
)
