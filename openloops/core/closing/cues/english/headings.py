"""English headings over what is asked of the user. The first row that fits a heading decides."""

from openloops.core.closing.cues.english.guards.context import (
    negated,
)
from openloops.core.closing.cues.english.guards.lookalikes import (
    needs_no_checks,
    no_boxes_follow,
    settled_title,
)
from openloops.core.closing.cues.english.guards.prompt import (
    answers_how_to,
    answers_question,
)
from openloops.core.closing.guards import (
    fixed_later,
)
from openloops.core.closing.table import Cue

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
        low|minor severity|priority
        """,
        r"""
        Future improvements:\n- A cache
        Suggestions:\n- A cache
        Suggested follow-up: add a test for the empty case.
        Next steps (optional):\n- A cache
        Nice to have:\n- A cache
        Minor issues:\n- A typo
        Known limitation: entries are never invalidated when a user is deleted.
        Out of scope:\n- A cache
        Remaining low severity items:\n- A typo
        """,
        firm=True,
        unless=(negated, settled_title, answers_question),
        reason="the reply listed work beyond what was asked",
    ),
    Cue(
        "decision",
        "question",
        "must",
        """
        decision needed|required
        """,
        r"""
        One decision needed:\n- Keep the table\n- Drop the table
        """,
        topic="decision",
        firm=True,
        together=True,
        unless=(negated,),
    ),
    Cue(
        "set-secret",
        "handoff",
        "must",
        """
        ^ _? required .. variables|vars|secrets|keys
        """,
        r"""
        Required secrets:\n- `MAPS_KEY`\n- `MAIL_KEY`
        """,
        topic="secret",
        firm=True,
        together=True,
        unless=(negated, answers_question),
        reason="the reply said that a credential or a setting had to be set",
    ),
    Cue(
        "decisions",
        "question",
        "must",
        """
        question|questions|decision|decisions for you
        open|clarifying|outstanding|pending|unresolved .. question|questions|decision|decisions $|(
        decisions|input|clarification|clarifications|answers needed|required
        ^ _? decision|decisions to make
        need|needs|needing|awaiting your @answer
        ^ questions $
        ^ to decide $
        ^ .. confirmation|clarification|quick|follow-up question|questions
        ^ _? @some|# .. questions|decisions|things to decide|confirm
        """,
        r"""
        Decisions for you:\n- The export
        Open questions:\n- The name
        Decisions needed:\n- The name
        Decisions to make:\n- The name
        Needs your input:\n- The name
        Questions:\n- The name
        To decide:\n- The name
        Quick questions:\n- The name
        Two things to confirm:\n- The name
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
        r"""
        ⚠️ Before you deploy:\n- The export
        Before you merge:\n- Tell support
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
        ^ _? required .. setup|configuration|config|steps|action|actions
        you will? still? need|have to do|set|configure|run|add $|next|now|first|before
        ^ _? manual|human step|steps|action|actions|setup
        ^ _? your checklist|tasks|todo|todos|steps|actions|homework|part|turn
        ^ _? needs|need you $|(
        things|items|steps|left|action|actions for you $|to
        ^ _? what i need
        ^ _? action items $|for
        must be configured|set
        ^ _? to finish|complete|activate the? setup? $
        """,
        r"""
        ⚠️ Setup required:\n- The export
        You need to run:\n- The export
        Manual steps:\n- The export
        Your turn: open the app on a real phone and check that the haptics fire.
        Needs you:\n- The licence
        Steps for you:\n- The export
        What I need you to check:\n- The export
        Required setup:\n- The licence
        Action items:\n- The licence
        Secrets (must be configured):\n- `MAPS_KEY`
        To finish the setup:\n- The export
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
        r"""
        Still untested:\n- Android
        Not run: the integration suite, which needs a database.
        Manual testing needed:\n- Android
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
        r"""
        Verification:\n- [ ] The page loads
        Test plan:\n- [ ] The page loads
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
        ^ _? failing tests|checks? $|(
        ^ _? what is not working yet? $
        """,
        r"""
        Blocked: no write access to the repo.
        Still failing:\n- The export
        ### Failing\n- `auth.spec.ts`
        What's not working yet:\n- File uploads
        """,
        together=True,
        unless=(negated, settled_title, fixed_later),
    ),
)
