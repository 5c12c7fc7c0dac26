"""English headings over work that is left. They are tried after those of `headings.py`."""

from openloops.core.closing.cues.english.guards.context import (
    negated,
)
from openloops.core.closing.cues.english.guards.lookalikes import (
    labels_a_sentence,
    lists_repairs,
    only_counts,
    settled_title,
)
from openloops.core.closing.cues.english.guards.prompt import (
    answers_how_to,
    answers_question,
)
from openloops.core.closing.guards import (
    done_later,
)
from openloops.core.closing.table import IN_PROSE, NOWHERE, Cue

WORK_HEADINGS = (
    Cue(
        "remaining",
        "deferred",
        "must",
        """
        ^ _? todo|todos|fixme|remaining|outstanding|pending|leftovers|unfinished|incomplete $|(
        ^ _? remaining|outstanding|pending|unresolved|open .. @work|@fault|todos|comments $|(|from
        ^ _? remaining from|for|before|to
        ^ _? current|active @fault $
        ^ _? known issue|issues|bug|bugs $
        ^ _? follow-up|follow-ups needed|required $
        ^ !what? still? to do $
        ^ _? still open|missing|needed|outstanding|pending|left|todo
        ^ _? what is left|remaining|missing|outstanding|pending|still
        ^ _? what remains
        ^ _? left to do
        ^ _? ready for tomorrow|next
        """,
        r"""
        Outstanding: changelog and version bump.
        Open item: who owns the alert.
        Remaining from the audit and its annex:\n- A cache
        Left to do:\n- The export
        Still outstanding:\n- The export
        What's left:\n- The export
        What remains:\n- The export
        Ready for tomorrow:\n- The export
        ## Known Issues\n- Streaming stops early
        ## Current Issues\n- The sidebar overlaps
        ## Follow-up needed\n- Remove the flag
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
        r"""
        Not covered here: webhooks and refunds.
        What I did not do:\n- The export
        What is not done:\n- The export
        Deferred:\n- The export
        Left out:\n- The export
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
        ^ !key|main|research? findings|issues|problems|bugs|concerns|gaps found? $
        ^ _? known gap|gaps|risk|risks|problems $
        """,
        r"""
        Critical issues:\n- A leak
        Critical (2):\n- A leak
        High priority:\n- A leak
        Critical:\n- The export
        🟡 Should fix:\n- The export
        Things to fix:\n- A leak
        Known gap: the modal traps focus.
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
        r"""
        Natural next steps:\n- The export
        Next: run `pnpm build` to confirm.
        What's next:\n- The export
        Follow-ups:\n- The export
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
        r"""
        Still running:\n- The export
        In progress:\n- The export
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
        r"""
        To test:\n- The export
        Please verify:\n- The page loads
        Try it:\n- Open the page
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
        r"""
        Steps to fix:\n1. Clear the cache
        Steps:\n- The export
        Simplest fix: sort the list.
        What to do now:\n1. Clear the cache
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
        r"""
        Recommendation:\n- A cache
        Recommended fixes:\n- The export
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
        r"""
        On the roadmap:\n- A cache
        Remaining quirks:\n- A cache
        Firebase setup:\n- The export
        """,
        sure=NOWHERE,
        unless=(negated, settled_title, labels_a_sentence),
        reason="a heading in the reply spoke of work left over",
    ),
)
