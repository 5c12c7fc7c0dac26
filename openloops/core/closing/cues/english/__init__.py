"""The table for English. Its patterns are in the notation of `patterns.py`."""

from openloops.core.closing.cues.english.advice import ADVICE_CUES
from openloops.core.closing.cues.english.asides import ASIDE_CUES
from openloops.core.closing.cues.english.asking import ASKING_CUES
from openloops.core.closing.cues.english.courtesy import COURTESY
from openloops.core.closing.cues.english.done import DONE_CUES
from openloops.core.closing.cues.english.doubt import DOUBT_CUES
from openloops.core.closing.cues.english.failing import FAILING_CUES
from openloops.core.closing.cues.english.handoffs import HANDOFF_CUES
from openloops.core.closing.cues.english.headings import HEADINGS
from openloops.core.closing.cues.english.instructions import INSTRUCTION_CUES
from openloops.core.closing.cues.english.leftovers import LEFTOVER_CUES
from openloops.core.closing.cues.english.lexicon import CLASSES
from openloops.core.closing.cues.english.parting_doubt import PARTING_DOUBT_CUES
from openloops.core.closing.cues.english.substance import explains, is_vague
from openloops.core.closing.cues.english.topics import TOPICS
from openloops.core.closing.cues.english.undone import UNDONE_CUES
from openloops.core.closing.cues.english.waiting import WAITING_CUES
from openloops.core.closing.cues.english.work_headings import WORK_HEADINGS
from openloops.core.closing.table import Language

LANGUAGE = Language(
    cues=(
        *ASIDE_CUES,
        *ASKING_CUES,
        *HANDOFF_CUES,
        *INSTRUCTION_CUES,
        *LEFTOVER_CUES,
        *UNDONE_CUES,
        *ADVICE_CUES,
        *WAITING_CUES,
        *FAILING_CUES,
        *DOUBT_CUES,
        *PARTING_DOUBT_CUES,
    ),
    headings=(*HEADINGS, *WORK_HEADINGS),
    done=(*DONE_CUES, COURTESY),
    topics=TOPICS,
    optional="""
        optional|optionally|nice-to-have|non-blocking|harmless|cosmetic
        if|should you would? want|like|prefer|wish|ever !me
        if|should you would? want|like|prefer|wish me to !proceed|continue|start|begin|go
        if|should you would? want|like|prefer|wish $
        if needed|desired|necessary|useful|helpful|wanted
        not urgent|blocking|required|critical
        no rush
        ^ if you|anything|something .. see|hit|run|breaks|paste|share|encounter|notice|have|need
        ^ consider
        ^ if it|this|that is? still|ever|persists|recurs
    """,
    owed="""
        remaining|outstanding|failing|unfinished|unresolved|broken
        the rest|other
        move on
        i|to implement|apply|tackle|land the|these|those|them|all|#
        work through
        ^ configure|register|enable|create|add|set ... dashboard|console|portal|settings
        investigate|look ... why
        next phase|stage|milestone|task|story|batch|sub-task|subtask|item
        phase|stage|milestone|sub-task|subtask #
        continue|proceed with? *ing|the|these|this
        start|begin *ing
        the same for|to|in
        fix|resolve|address .. @fault
    """,
    groundwork="""
        @shipped ... plan|plans|plan.md|todo.md|proposal|roadmap|analysis @stop|in|at|to|for|with
        ^ i have? verified|analyzed|analysed|reviewed|confirmed|investigated @det
        review|audit|analysis|research|investigation|plan is? complete|completed|done|ready|finished
        completed|finished a|the|my .. review|audit|analysis|research|investigation
    """,
    inspection="""
        ^ _? can|could? you? please? review|audit|analyze|analyse|assess|critique
    """,
    personal="""
        i|you|your|me|shall
        ^ want|should|ok|okay|ready
        ^ next|last|first|one? question :
    """,
    nothing="^ none|nothing|n/a|zero @stop",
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
