"""Cues too faint to name a loop. They are broad on purpose: all they do is forbid archive."""

from openloops.core.closing.cues.english.guards.context import (
    as_it_should_be,
    bygone,
    described,
    excused,
    habitual,
    negated,
    supposed,
    whole,
)
from openloops.core.closing.cues.english.guards.lookalikes import (
    tells_effect,
)
from openloops.core.closing.table import AT_END, IN_BODY, IN_PROSE, NOWHERE, Cue

DOUBT_CUES = (
    Cue(
        "hedge",
        "unfinished",
        "optional",
        """
        should now? fix|resolve|help|do|solve|stop|address
        hopefully
        fingers crossed
        might|may not? fix|help|work|still|break|fail|cause
        not sure|certain|convinced|confident|clear
        unclear|unsure|uncertain|suspect|guess|guessed|hypothesis|speculative
        i do not know|have|see|understand
        i assumed|assume
        """,
        """
        That should fix the flicker.
        Hopefully that clears it.
        Fingers crossed.
        This might help.
        I'm not certain this is the only cause.
        I suspect the driver, but haven't confirmed it.
        I don't have access to that bucket.
        I assumed UTC; if that's wrong the report is off by a day.
        """,
        reason="the reply was unsure of its own result",
        sure=NOWHERE,
        doubt=AT_END,
        unless=(bygone, tells_effect),
    ),
    Cue(
        "caveat",
        "unfinished",
        "optional",
        """
        @start|known|@some caveat|caveats|warning|caution @label
        @start|known|@some heads-up|gotcha|limitation|limitations @label
        @start heads up
        ⚠
        one|two|few|another|last|final .. thing|things|catch|snag|wrinkle|concern|caveat :|to|i|—
        for later
        for the moment|time
        temporarily|workaround|stopgap|placeholder|placeholders|interim
        @is|left|still uncommitted|unstaged|unsaved @stop|in|on|for|so|and
        untested|unverified|unfinished|unimplemented|unresolved|unaddressed|stubbed|wip|tbd
        first pass|draft|half|batch|part|cut
        phase|step|part|batch|stage|milestone|task #|one is? done|complete|finished
        separate|own|follow-up|future pr|issue|ticket|task|change|fix|improvement
        is|are|as|was|were|@start out of scope
        i have? left|skipped|omitted|ignored !a|an|CODE
        i did|have not !touch|touched|change|changed|modify|modified|alter|find|found|need|see|have
        @start|it|this|that|they could|should be *ed
        worth !at|of|flagging|knowing|noting|mentioning|calling|being|it|the|$
        ^ skipped|omitted|deferred !:
        still applies|apply|hold|holds|stands|stand|unfixed
        basic|initial|minimal|rough|bare structure|skeleton|version|implementation|scaffold|draft
        steps|phases|parts|items|tasks # ... of the plan
        written|wrote|drafted|saved|created|updated the|a|an .. plan @stop|to|in|at|for|with
        and|but ignored|skipped|left|omitted
        with lorem ipsum where
        exposed|uncovered|revealed|surfaced|noticed|spotted a|an|another|@some .. @fault
        next step|steps
        ^ in the meantime
        ^ the? implementation? plan .. saved|posted|written|ready|opened
        two|three|few|several .. options|alternatives :
        ^ .. options :
        is a gap
        could either
        potential|possible .. improvement|improvements|fix|issue|problem
        ^ @shipped two|three|four|five|some|most|# of the
        in|to|on the backlog
        @fault is|are still there
        below|under the # gate|threshold|target
        every .. i tried
        ,|—|is|are|still|remains pending
        """,
        r"""
        Caveat: it is slow.
        Known limitation: entries are never invalidated when a user is deleted.
        Heads up: Cloudflare caches 301s, so purge the cache after deploying.
        ⚠️ The order in step 2 matters.
        One thing I noticed but didn't fix is the unescaped title.
        That is one for later.
        Error handling is bare for the time being.
        The DSN in `.env.example` is a placeholder.
        The changes are still uncommitted.
        There is unfinished work on the branch.
        Done with the first draft of the README.
        Phase 1 is complete.
        That will have to be a separate change.
        Rate limiting was out of scope for this pass and is left as a follow-up.
        I left the two hard conflicts for you.
        I did not create a commit.
        It should be re-enabled once the race is fixed.
        It is worth adding a cache.
        Skipped the mobile layout.
        The invoices table still holds the duplicates.
        I added the basic structure.
        I've completed steps 1-3 of the plan:
        I've written the plan to `docs/plan.md`.
        I fixed the two high-severity findings and ignored the low ones for this round.
        The landing page is built with lorem ipsum where the testimonials go.
        Fixing that surfaced another error further down.
        Next step if it recurs is a trace.
        In the meantime the old page is up.
        The plan file is saved for you to apply.
        There are two other options:\n- A queue
        Our options:\n- A queue
        There's a gap in the credit card data from 12 May to 11 June.
        It could either poll or push.
        One possible improvement is a cache.
        Fixed three of the review comments.
        I've noted the caching idea in the backlog for after the release.
        The Safari bug is still there.
        Coverage is 71%, below the 80% gate.
        The registry answers 401 to every token I tried.
        The request is pending with IT.
        """,
        reason="the reply ended on a caveat",
        sure=NOWHERE,
        doubt=IN_PROSE,
        unless=(negated, bygone, excused, as_it_should_be),
    ),
    # Finished work is so seldom worded like this that it counts in the middle of a long report.
    Cue(
        "lingering",
        "deferred",
        "optional",
        """
        for now
        so far
        yet $|,|;|—|to
        at the moment $|,|;|—|and|so
        still has|is|does|shows|says|contains|references|points|appears|happens|holds|on
        still use|uses|using|ahead|hardcoded|manual
        still need|needs|lack|lacks|require|requires
        is|are still !@passes|*ing|*ed|valid|correct|green|fine|there|the|in|*ble|*ful|to|under|CODE
        is|are only a|an? outline|stub|stubs|skeleton|sketch|draft|placeholder|scaffold|start
        can not ... until
        ^|;|— they|those|these|it need|needs !to|no|only
        last|final|other part|piece|bit|half ... your|you|yours
        ,|— minus the
        has|have to be|move|go|come|change|happen|wait|start
        need|needs|lacks a|an|more|your|some
        was|were skipped|omitted $|,|because|since|for|due
        was|were left at|out|for
        short of the|what|your
        the|that|this other|second|remaining half|part|chunk|piece|two-thirds
        @is|left a? todo|placeholder|stub|stopgap
        @is untouched and|so
        i do not know|understand
        i can|could not !find|see|think|tell|say|recommend|stress|be
        @start however|unfortunately|sadly ,? i|we
        does|do|did not meet|converge|help|finish|compile|scale|hold
        neither .. helped|worked
        is|are still *ing
        neither ... nor ... *ed|brought|got|made
        never ran|saw|managed|got
        in theory
        residual risk|risks
        as far as i got
        """,
        """
        It returns mock data for now.
        The tablet layout is untouched so far.
        Nothing has been posted or closed yet.
        Checks are yellow at the moment.
        I rolled back, so you're still on 8.6.
        The port is still hardcoded.
        The push handler still needs to be fixed.
        The third is only an outline.
        I can't go on until the VPN is back.
        It needs replacing with PHPMailer.
        The last part happens at your registrar: add a CNAME record for `www`.
        The report is generated, minus the Q4 figures, which weren't in the export.
        `MAPS_KEY` has to be set on the server.
        You will need a developer account.
        Invoices were skipped because of bad foreign keys.
        Integration tests were left out because Docker is unavailable.
        That's short of the 80% you asked for.
        That's the remaining chunk of this task.
        I left a TODO where the retry belongs.
        I don't know why that happens.
        However, I wasn't able to verify it against the real API.
        The quantized model doesn't meet the bar.
        Neither fix helped.
        The tests are still failing on Windows.
        Neither the patch nor the pin helped.
        The sandbox has no network, so the tests never ran.
        In theory this fixes it.
        Residual risk: the concurrent path has no coverage.
        That's as far as I got.
        """,
        reason="the reply spoke of something that was not finished",
        sure=NOWHERE,
        doubt=IN_BODY,
        unless=(negated, bygone, excused, supposed, described, as_it_should_be, habitual),
    ),
    Cue(
        "tally",
        "deferred",
        "optional",
        """
        # of the? #
        # out of #
        """,
        """
        After the change, 41 of 44 tests pass.
        Ported 3 out of 5 pages.
        """,
        reason="the reply counted only part of a whole",
        sure=NOWHERE,
        doubt=IN_BODY,
        unless=(bygone, excused, whole),
    ),
)
