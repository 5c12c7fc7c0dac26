"""English headings whose items are loops. The first row that fits a heading decides."""

from openloops.core.closing.cues.english.guards.context import (
    negated,
)
from openloops.core.closing.cues.english.guards.lookalikes import (
    labels_a_sentence,
    lists_repairs,
    needs_no_checks,
    no_boxes_follow,
    only_counts,
    settled_title,
)
from openloops.core.closing.cues.english.guards.prompt import (
    answers_how_to,
    answers_question,
)
from openloops.core.closing.guards import (
    done_later,
    fixed_later,
)
from openloops.core.closing.table import IN_PROSE, NOWHERE, Cue

HEADINGS = (
    Cue(
        "optional-work",
        "deferred",
        "optional",
        """
        optional|optionally|future|possible|potential|further .. @work|improvements|enhancements
        ^ _? optional|nice-to-have|nice-to-haves|nits|nitpicks|suggestions|ideas $
        ^ _? optional|possible|potential|suggested follow-up|follow-ups|extras|additions
        next|follow-up|follow-ups ... optional
        ^ nice to have|haves
        ^ _? minor|low @fault|nits|priority|observations|notes|suggestions
        ^ _? known limitation|limitations
        ^ _? out of scope
        """,
        firm=True,
        unless=(negated, settled_title, answers_question),
        reason="the reply listed work beyond what was asked",
    ),
    Cue(
        "decisions",
        "question",
        "must",
        """
        question|questions|decision|decisions for you
        open|clarifying|outstanding|pending|unresolved .. question|questions|decision|decisions $|(
        decision|decisions|input|clarification|clarifications|answers needed|required
        ^ _? decision|decisions to make
        need|needs|needing|awaiting your @answer
        ^ _? questions $
        ^ to decide $
        ^ .. confirmation|clarification|quick|follow-up question|questions
        ^ _? @some|# .. questions|decisions|things to decide|confirm
        """,
        topic="decision",
        firm=True,
        unless=(negated, settled_title),
    ),
    Cue(
        "before-shipping",
        "handoff",
        "must",
        """
        ^ _? before you? deploy|deploying|merging|ship|shipping|release|releasing|going|launch
        ^ _? before you merge
        """,
        firm=True,
        unless=(answers_how_to,),
        reason="the reply listed what had to be done before shipping",
    ),
    Cue(
        "your-steps",
        "handoff",
        "must",
        """
        action|actions|attention|setup|configuration|step|steps required|needed
        ^ _? required .. variables|vars|secrets|setup|configuration|config|steps|keys|action|actions
        you will? still? need|have to do|set|configure|run|add $|next|now|first|before
        ^ _? manual|human step|steps|action|actions|setup
        ^ _? your checklist|tasks|todo|todos|steps|actions|homework|part|turn
        ^ _? needs|need you $|(
        things|items|steps|left for you $|to
        ^ _? what i need
        ^ _? action items $|for
        must be configured|set
        ^ _? to finish|complete|activate the? setup? $
        """,
        unless=(negated, settled_title, answers_how_to),
    ),
    Cue(
        "untested",
        "deferred",
        "routine",
        """
        ^ _? still? untested|unverified
        ^ _? not yet? run|tested|verified $|(
        ^ _? manual verification|testing|checks .. needed|required|remaining|pending
        """,
        topic="tests",
        firm=True,
        together=True,
        unless=(needs_no_checks,),
        reason="the reply said that the work was not checked",
    ),
    Cue(
        "checklist",
        "handoff",
        "routine",
        """
        verification|testing|checks|checklist|qa|verify
        test plan
        """,
        topic="try",
        firm=True,
        together=True,
        unless=(no_boxes_follow,),
        reason="the reply left a list of checks for the user",
    ),
    Cue(
        "blocked",
        "failing",
        "must",
        """
        ^ _? blocked|blocker|blockers $|(|on|by
        ^ _? still failing|broken
        """,
        together=True,
        unless=(negated, settled_title, fixed_later),
    ),
    Cue(
        "remaining",
        "deferred",
        "must",
        """
        ^ _? todo|todos|fixme|remaining|outstanding|pending|leftovers|unfinished|incomplete $|(
        ^ _? remaining|outstanding|pending|unresolved|open .. @work|@fault|todos|comments $|(|from
        ^ _? remaining from|for|before|to
        ^ _? still? to do $
        ^ _? still open|missing|needed|outstanding|pending|left|todo
        ^ _? what is left|remaining|missing|outstanding|pending|still
        ^ _? what remains
        ^ _? left to do
        ^ _? ready for tomorrow|next
        """,
        unless=(negated, settled_title),
        reason="the reply listed work that remained",
    ),
    Cue(
        "not-done",
        "deferred",
        "must",
        """
        ^ _? not yet? done|included|covered|addressed|fixed|started|implemented|handled|built
        ^ _? what i did|have not do|done|get|finish|implement|build
        ^ _? what is|was not done|implemented|finished
        ^ _? deferred|postponed|stubbed work|items|tasks? $|(
        ^ _? left out|undone
        """,
        topic="not-built",
        unless=(only_counts,),
        reason="the reply listed what it had not done",
    ),
    Cue(
        "findings",
        "deferred",
        "must",
        """
        ^ _? critical|major|blocking|important @fault $|(|found
        ^ _? critical|major|important|high|medium ( #|should|must
        ^ _? high|medium priority|severity
        ^ high|critical|blocker $
        ^ _? must|should fix|address $|(|before
        ^ _? @fault|things to fix|address|resolve
        ^ _? findings|issues|problems|bugs|concerns|gaps found? $
        ^ _? known @fault $
        """,
        after_work="optional",
        unless=(negated, settled_title, done_later, lists_repairs),
        reason="the reply listed faults and reported no fix",
    ),
    Cue(
        "next-steps",
        "deferred",
        "must",
        """
        ^ .. next .. step|steps|action|actions|task|tasks|move|moves|phase $|(|for|to|if|you
        ^ _? up? next up|ready? $
        ^ _? what is next
        ^ _? follow-up|follow-ups work|items|tasks|needed? $|(
        """,
        after_work="optional",
        unless=(negated, settled_title),
        reason="the reply named what came next",
    ),
    Cue(
        "waiting",
        "waiting",
        "must",
        """
        ^ _? still? running|waiting $|on|for
        ^ _? in progress|flight $
        """,
        unless=(only_counts,),
    ),
    Cue(
        "try-it",
        "handoff",
        "routine",
        """
        ^ _? to verify|test|confirm it|this|the? fix|changes? $
        ^ _? please test|verify|check
        ^ _? test|try it now? $
        """,
        topic="try",
        together=True,
        sure=IN_PROSE,
        doubt=IN_PROSE,
        unless=(answers_how_to,),
        reason="the reply told the user how to check the work",
    ),
    Cue(
        "steps",
        "handoff",
        "must",
        """
        ^ _? steps to fix|resolve|deploy|apply|follow $
        ^ _? steps $
        ^ cleanest|simplest|quickest|quick|easiest fix
        ^ _? what to do $|now|next
        """,
        after_work="routine",
        together=True,
        sure=IN_PROSE,
        doubt=IN_PROSE,
        unless=(answers_question,),
        reason="the reply gave the user steps to follow",
    ),
    Cue(
        "advice",
        "deferred",
        "optional",
        """
        ^ .. recommendation|recommendations $
        ^ _? suggested|recommended|proposed .. fix|fixes|changes|plan|order|solution|mitigation
        """,
        together=True,
        unless=(done_later,),
        sure=IN_PROSE,
        reason="the reply recommended work that it had not carried out",
    ),
    Cue(
        "title",
        "deferred",
        "optional",
        """
        todo|outstanding|unresolved|unfinished|deferred|blockers|roadmap|yet
        ^ remaining !CODE
        ^ _? setup|prerequisites $
        """,
        sure=NOWHERE,
        unless=(negated, settled_title, labels_a_sentence),
        reason="a heading in the reply spoke of work left over",
    ),
)
