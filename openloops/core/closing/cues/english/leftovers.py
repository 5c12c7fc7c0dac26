"""Cues that work was left over."""

from openloops.core.closing.cues.english.guards.context import (
    bygone,
    described,
    excused,
    negated,
    supposed,
)
from openloops.core.closing.cues.english.guards.lookalikes import (
    needs_no_checks,
)
from openloops.core.closing.cues.english.guards.prompt import (
    answers_how_to,
    answers_question,
)
from openloops.core.closing.table import AT_END, IN_BODY, IN_BRIEF, IN_PROSE, Cue

LEFTOVER_CUES = (
    Cue(
        "leftovers",
        "deferred",
        "must",
        """
        @start what is left|remaining|missing|outstanding|pending|still
        @start what remains
        ^ todo|todos|fixme
        @start still? to be done
        @start left|still|yet to do|be|go|@deliver|@order
        @start still open|missing|needed|outstanding|pending|left|todo
        ^|❌|⚠|⏳ not done|included|covered|addressed|fixed|started|implemented|handled
        remaining|outstanding|leftover @work|@fault|todo|todos is|are|:|$
        @work|@fault|@some|#|rest|todos remain|remains @stop|to|is|are|for
        @work|@fault|@some|#|rest|todos remaining|left|outstanding @stop|to|is|are|for
        all that is? left|remains
        only .. left|remaining|remains @stop|is|to|are
        remain|remains|left|yet to be|do|@deliver|@order
        remain|remains|still open|outstanding|pending|@undone|todo|unchecked
        still have|has|need|needs to|*ing
        loose end|ends
        that leaves
        @work|@fault|@some|# is|are still? outstanding|unresolved|unfixed|unaddressed
        there is|are outstanding|unfinished|remaining
        ^ the remaining|other # ... still|later|another|need|needs
        last|final|only|remaining step|thing|piece|bit|task is|:|left|would
        @is still to come|do|be
        the rest|others|remainder will|need|needs|still
        the other|remaining .. still|need|needs
        @is still on the list
        comes|come later|next $|,|;|—
        @is the next|remaining piece|thing|job|chunk|part|stage|task
        @is next $|,|;|—|up
        !easy|easier|hard|harder|simple|simpler to follow|come $|,|;|later|next|once|soon
        is|are outstanding|pending $|,|;|—
        with one|two|an|a exception|exceptions
        there is|are #|@some more
        @work|@fault to address|fix|resolve before
        ^ address|fix|resolve the .. @work|@fault
        """,
        sure=IN_BODY,
        unless=(negated, bygone, excused),
        itemises=True,
        reason="the reply listed work that remained",
    ),
    Cue(
        "next-steps",
        "deferred",
        "must",
        """
        @start .. next step|steps|action|actions|task|tasks|up|move|phase is|are|would|for|will
        @start up? next —|$|is
        ^|; next , !@we|the|it|*ed
        ^|; next , @we will|need|should|can|am|are
        coming next|soon|later
        to pick up next
        @start next step when|if|once|after
        ready for|to .. @stage #
        ready for|to .. next @stage
        ready to|for implement|implementation|proceed|continue|begin
        we can now? proceed|continue|move
        """,
        topic="proceed",
        after_work="routine",
        sure=IN_BODY,
        unless=(negated, bygone),
        itemises=True,
        reason="the reply named what came next",
    ),
    Cue(
        "not-done",
        "deferred",
        "must",
        """
        not yet !@checked
        ^|;|—|i|we have|did not @deliver|@delivered
        i ... but|and have|did not @deliver|@delivered
        ^ @shipped ... but|and have|did not @deliver|@delivered
        @clause|i|we have not been able
        i have|did not ... yet
        ^|:|—|;|❌|⚠|⏳ not @delivered
        no changes|code|files|edits|fix have|were|was|has? been? made|applied|changed|written yet
        nothing is|was|has been? applied|deployed
        not all|everything|quite|entirely is? done|finished|complete|there|working|green|fixed
        not safe to
        not ready to|for merge|ship|deploy|close|release|production|review
        @is|left unimplemented|unfinished|unresolved|unaddressed|unfixed|incomplete|unapplied
        @is|left undecided|half-done|half-finished|wip|tbd|unanswered
        partially|partly|mostly|almost|nearly|half|halfway done|complete|fixed|implemented|there
        ran|run out of time|context|budget|tokens
        but|though|although i did|have not !@checked|touch|change|find|need|see
        @is|was|were untouched|unchanged|unedited|untranslated so far
        before stopping
        ^ no code? changes|edits made|applied $
        which|that i have|did not
        @start progress : #
        nothing was|got built|installed|run|created|written|sent|uploaded|saved
        nothing is|was implemented|built|wired
        everywhere|everything|all except
        done|complete|finished|works|working|pass|passes|passing|green|fixed|set ,|—? except
        done|complete|finished|works ,|—? apart|aside|other from|than
        working|pass|passes|green|fixed ,|—? apart|aside|other from|than
        all|everything .. except|but for? the|one|two|CODE|#|@some
        """,
        sure=IN_PROSE,
        unless=(supposed, bygone, excused),
        reason="the reply said that part of the work was not done",
    ),
    Cue(
        "untested",
        "deferred",
        "routine",
        """
        ^|;|—|i|we|but|and have|did not yet? @checked
        ^|:|—|;|(|❌|⚠|⏳ not yet? @checked
        @check|changes|change is|are|was|were|has|have? not yet? been? run|tested|verified|executed
        fix|it|this|that|CODE is|are|was|were|has|have? not yet? been? run|tested|verified
        no .. tests|checks were? run|executed
        nothing is|was|has been? tested
        @is|left|@start|still untested|unverified|unconfirmed|unproven|unvalidated
        i|^|but can|could not @checked
        i|^|but am|was? unable to @checked
        i|^|but am|was? not able to @checked
        """,
        topic="tests",
        sure=IN_PROSE,
        doubt=IN_BODY,
        unless=(supposed, bygone, needs_no_checks),
        reason="the reply said that the work was not checked",
    ),
    Cue(
        "not-shipped",
        "deferred",
        "routine",
        """
        i|it|^|but|and have|did|has not yet? commit|committed|push|pushed|merge|merged
        nothing is|was|has been? committed|pushed|merged
        no commit|commits|push was|were? made|created|performed|yet
        no commit , push|no
        i did|have not create|make|created|made a|any commit|commits
        @start|but not pushed|committed $|yet|to|,
        branch|CODE is still? ahead
        changes|change|work|edits|commits|commit|fix .. not yet? been? committed|pushed|merged
        changes|work|edits|commits|it|everything is|are|remain|remains still? uncommitted|unpushed
        changes|commits|commit is|are still? local @stop|only|and
        """,
        sure=IN_BODY,
        unless=(supposed, bygone),
        reason="the reply said that the work was not committed, pushed or merged",
    ),
    Cue(
        "not-yet",
        "deferred",
        "must",
        """
        @no ... yet @stop|and|but|so|because|since
        has|have not been *ed|run|made|built @stop
        is|are|has|have not been? @delivered @stop|up|or|to|in|on|anywhere|because|since|and
        ^ only the first ... been|is|are|so
        is|are not connected|hooked|wired to|up|in
        but not @delivered
        neither .. is|are|has in|@delivered|been
        no code has|was been? changed|written $|yet
        """,
        sure=AT_END,
        doubt=IN_BODY,
        unless=(supposed, bygone, described),
        reason="the reply said that something had not happened",
    ),
    Cue(
        "requirement",
        "deferred",
        "must",
        """
        still|will need|needs|require|requires
        will|still have|has to
        need|needs|has|have to be *ed|@delivered|@past|set|run|made|put|rebuilt
        must|should be reviewed|restarted|run|rerun|verified|tested|confirmed|revisited
        must|should be @delivered|added|removed|replaced|changed|set ... before|first
        needs|need *ing|review|approval|attention|verification|confirmation|work|fixes|re-auth
        will not ... until|unless
        is|are still required|needed|necessary !for|by|because
        until ... is|are run|set|added|applied|restarted|merged|configured|dispatched|fixed
        is|are still .. until
        is|are not set|configured|installed|enabled in|on|$
        """,
        sure=AT_END,
        doubt=IN_BODY,
        unless=(negated, bygone, supposed, described, answers_how_to),
        reason="the reply named something that had yet to be done",
    ),
    Cue(
        "requirement",
        "deferred",
        "routine",
        """
        you need @det|CODE
        may|might need|require
        must be *ed|set|run|made
        needs|need a|an|another|more|further|some|its
        only .. after|once a|the|you ... restart|restarted|redeploy|deploy|deployed|merged
        live|up|effect|apply|applies .. on|after|at the? next
        will ... once this|it|that|the ... merged|deployed|restarted|released|published
        only _ once|after ... is|are|has|have
        until you|someone
        once|after you !@modal|see|know|understand|realize|realise|notice
        """,
        sure=IN_BRIEF,
        doubt=IN_BODY,
        unless=(negated, bygone, supposed, described, answers_question),
        reason="the reply named something that had yet to happen",
    ),
    Cue(
        "put-off",
        "deferred",
        "must",
        """
        come|circle|get|go back to .. later|tomorrow|after|when|once
        for|until later|tomorrow @stop|and|but|so|since|because
        for|in another|next session|day|time|pass
        @we have|am|are? deferred|postponed|punted|parked|shelved|skipped|deferring|skipping
        @we have|am|are? held|holding|hold off|back
        @we have|am|are? stopped|paused|stopping|pausing here|at|before|after|there|short|because
        @start stopping|pausing|stopped|paused here|at|before|for|after|there
        @is|was|were|and|plan postponed|parked|shelved|deferred @stop|to|until|for|at
        on hold
        left|added|with|marked a|as|some|@some? todo|todos|fixme
        @is still hardcoded|hard-coded
        as a stopgap|stop-gap|band-aid
        @we can|could ... tomorrow|later|next $|time|week
        stopping point
        to .. another time|day $
        ^ skipped|missing @label
        """,
        topic="not-built",
        sure=AT_END,
        unless=(negated, excused),
        reason="the reply put work off",
    ),
    Cue(
        "follow-up",
        "deferred",
        "optional",
        """
        for|in|as|to|into a|the|another later|future|follow-up|next pr|pass|session|ticket|iteration
        for|in|as|to a follow-up
        can|could wait @stop|until|for
        for this round|pass|iteration
        is|as a separate job|task|piece|effort|project
        proper|real|permanent|long-term|full|right fix|solution is|would|needs|will
        next thing to try|do|check
        """,
        sure=AT_END,
        unless=(negated, excused),
        reason="the reply left something for a later change",
    ),
)
