"""Cues that work was left over or was still under way."""

from openloops.core.closing.cues.english.guards import (
    bygone,
    described,
    excused,
    needs_no_checks,
    negated,
    supposed,
)
from openloops.core.closing.guards import done_later, work_done
from openloops.core.closing.table import AT_END, IN_BODY, IN_BRIEF, IN_PROSE, Cue

WORK_CUES = (
    Cue(
        "leftovers",
        "deferred",
        "must",
        """
        @start .. next step|steps|action|actions|task|tasks|up|move|phase @label|is|are|would|for
        @start up? next :|—|$|is
        ^|; next , !@we|the|it|*ed
        ^|; next , @we will|need|should|can|am|are
        @start what is next|left|remaining|missing|outstanding|pending|still
        @start what remains
        @start todo|todos|fixme|remaining|outstanding|pending|deferred|postponed|leftovers @label
        @start still? to do @label
        @start still? to be done
        @start left|still|yet to do|be|go|@deliver|@order
        @start still open|missing|needed|outstanding|pending|left|todo
        @start .. follow-up|follow-ups @label|work|items|tasks|needed
        @start known|open|outstanding|remaining|unresolved .. @fault|@work @label
        @start action items
        @start future|further work|improvements|enhancements
        ^|❌|⚠|⏳ not done|included|covered|addressed|fixed|started|implemented|handled
        ^ blocked|blocker|blockers @label
        remaining|outstanding|leftover|open @work|@fault|todo|todos is|are|:|$
        @work|@fault|@some|#|rest|todos remain|remains @stop|to|is|are|for
        @work|@fault|@some|#|rest|todos remaining|left|outstanding @stop|to|is|are|for
        all that is? left|remains
        only .. left|remaining|remains @stop|is|to|are
        remain|remains|left|yet to be|do|@deliver|@order
        remain|remains|still|left open|outstanding|pending|@undone|todo
        still have|has|need|needs to|*ing
        loose end|ends
        that leaves
        @work|@fault|@some|# is|are still? outstanding|unresolved|unfixed|unaddressed
        ^ the remaining|other # ... still|later|another|need|needs
        last|final|only|remaining step|thing|piece|bit|task is|:|left|would
        !easy|easier|hard|harder|simple|simpler to follow|come @stop|later|next|in|once|soon
        @is still to come|do|be
        coming next|soon|later
        proper|real|permanent|long-term|full|right fix|solution is|would|needs|will
        the rest|others|remainder will|can|need|needs|still|should|have
        the other|remaining .. still|need|needs
        @is next $|,|;|—|up
        @is still on the list
        to pick up next
        @is the next|remaining piece|thing|job|chunk|part|stage|task
        @start next step when|if|once|after
        comes|come later|next $|,|;|—
        is|are outstanding|pending $|,|;|—
        with one|two|an|a exception|exceptions
        there is|are #|@some more
        known limitation|limitations @label
        @start progress :
        next thing to try|do|check
        ^ open|remaining|outstanding .. comments|threads|@fault|@work :|$
        """,
        reason="the reply listed work that remained",
        sure=IN_BODY,
        unless=(negated, bygone),
    ),
    Cue(
        "not-done",
        "deferred",
        "must",
        """
        not yet
        ^|;|—|i|we have|did not @checked|@deliver|@delivered
        i ... but|and have|did not @checked|@deliver|@delivered
        ^ @shipped ... but|and have|did not @checked|@deliver|@delivered
        @clause|i|we have not been able
        ^|:|—|;|❌|⚠|⏳ not @checked|@delivered
        @check|changes|change is|are|was|were|has|have? not been? run|tested|verified
        fix|it|this|that is|are|was|were|has|have? not been? run|tested|verified
        no changes|code|files|edits|fix have|were|was|has? been? made|applied|changed|written yet
        no tests|checks were? run
        nothing is|was|has been? committed|pushed|applied|deployed|tested|merged
        not all|everything|quite|entirely is? done|finished|complete|there|working|green|fixed
        not safe to
        not ready to|for merge|ship|deploy|close|release|production|review
        @is|left @undone
        @start @undone @stop|on|in|against
        partially|partly|mostly|almost|nearly|half|halfway done|complete|fixed|implemented|there
        ran|run out of time|context|budget|tokens
        but|though|although i did|have not
        @is|was|were untouched|unchanged|unedited|untranslated so far
        before stopping
        nothing was|got built|installed|run|created|written|sent|uploaded|saved
        no code? changes|edits made|applied $
        nothing is|was implemented|built|wired
        which|that i have|did not
        everywhere|everything|all except
        """,
        reason="the reply said that part of the work was not done",
        sure=IN_PROSE,
        unless=(supposed, bygone, needs_no_checks),
    ),
    Cue(
        "not-done",
        "deferred",
        "must",
        """
        done|complete|finished|works|working|pass|passes|passing|green|fixed|set ,|—? except
        done|complete|finished|works ,|—? apart|aside|other from|than
        working|pass|passes|green|fixed ,|—? apart|aside|other from|than
        all|everything .. except|but for? the|one|two|CODE|#|@some
        """,
        reason="the reply said that the work was done but for a part",
        sure=IN_PROSE,
        unless=(supposed, bygone, excused),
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
        no code|files|changes has|have|was|were been? changed|modified|made|touched $|yet
        neither .. is|are|has in|@delivered|been
        """,
        reason="the reply said that something had not happened",
        sure=AT_END,
        doubt=IN_BODY,
        unless=(supposed, bygone, described),
    ),
    Cue(
        "findings",
        "deferred",
        "must",
        """
        found|spotted|identified|see|noticed|flagged @some|#|a|an .. @fault
        there|here are @some|# .. @fault
        @some|# .. @fault found|identified|stand|worth
        @start @some|#? critical|major|minor|blocking|important @fault !fix|fixes|fixed
        ^ high|medium priority|severity
        @start findings|issues|problems|bugs|concerns|nits|gaps found? @label
        ^ p0|p1|p2|p3 !$
        ^ high|medium|critical|blocker|nit :|—
        turned up @some|#|a .. things|@fault
        @start @fault|things to fix|address|resolve
        @start important|minor|critical ( # items|issues
        """,
        reason="the reply listed faults and reported no fix",
        sure=IN_PROSE,
        unless=(negated, described, excused, done_later),
    ),
    Cue(
        "put-off",
        "deferred",
        "must",
        """
        come|circle|get|go back to .. later|tomorrow|after|when|once
        for|until later|tomorrow|follow-up @stop|and|but|so|since|because
        for|in|as|to|into a|the|another later|future|follow-up|next pr|pass|session|ticket|iteration
        for|in|as|to a follow-up
        for|in another|next session|day|time|pass|pr
        left|leave|leaving|skipped|skipping|disabled|hardcoded|hard-coded|stubbed ... for now
        @we have|am|are? deferred|postponed|punted|parked|shelved|skipped|deferring|skipping
        @we have|am|are? held|holding|hold off|back
        @we have|am|are? stopped|paused|stopping|pausing here|at|before|after|there|short|because
        @start stopping|pausing|stopped|paused here|at|before|for|after|there
        @is|was|were postponed|parked|shelved|deferred @stop|to|until|for
        on hold
        left|added|with|marked a|as|some|@some? todo|todos|fixme
        @is still a|an? placeholder|placeholders|stub|stubs|mocked|hardcoded|hard-coded|todo
        can|could wait @stop|until|for
        @is a? stub|stubs|placeholder|stubbed|mocked|hardcoded|disabled for now
        as a stopgap|stop-gap|band-aid
        @we can|could ... tomorrow|later|next $|time|week
        stopping point
        i skipped ... for now
        i have? stubbed|commented out
        for this round|pass|iteration
        to .. another time|day $
        is|as a separate job|task|piece|effort|project
        ^ skipped|missing @label
        """,
        reason="the reply put work off",
        sure=AT_END,
        unless=(negated, excused),
    ),
    Cue(
        "advice",
        "deferred",
        "optional",
        """
        i would? strongly|still? recommend|suggest|propose|advise
        @we should|must|ought still|now? !@talk|$
        @we still|now? need to
        worth a|an|another|@some
        worth re-running|rerunning|validating|confirming|investigating
        worth checking|adding|fixing|doing|filing|testing|trying|running|verifying|considering
        @start|, consider *ing|@det|whether
        would be good|nice|worth|better|wise|safer|cleaner|prudent|best to
        good idea to
        @start my|one|minor|final? recommendation|recommendations|suggestion|suggestions @label|is
        @start suggested|recommended|proposed|possible|potential .. fix|fixes|changes|plan|order
        @start must|should|needs|need fix|address|changes|work
        next step|steps|thing would|is|will|are
        would fix|solve|resolve this|it|that
        real|underlying|actual cause|problem|bug is
        ^ the|one|simplest|easiest|cleanest? fix|solution : @order|use|replace
        @start possible|potential|suggested mitigation|mitigations|solution|solutions @label
        couple|few|two|three|some|several of? suggestions|recommendations @label
        you|we would need|have to
        """,
        reason="the reply recommended work that it had not carried out",
        sure=AT_END,
        doubt=IN_BODY,
        unless=(negated, bygone, supposed),
    ),
    Cue(
        "unapplied",
        "deferred",
        "must",
        """
        fix|solution|remedy|workaround|cure would|will|should|needs
        fix|solution is !working|complete|in|done|live|correct|sound|good|now|already|*ed
        remedy|workaround|cure is !working|complete|in|done|live|correct|now|already|*ed
        to fix|resolve|address|solve this|it|that|these
        would|should|will fix|solve|resolve|address|eliminate|prevent
        here is the|my|a .. plan|proposal|approach|outline|fix
        @start the|my? implementation|proposed|migration? plan|proposal @label|is
        @start phase|step 1 @label
        is a|an real|genuine|valid|actual|legitimate? bug|regression|problem|concern
        the|root .. cause|culprit|bug|problem|issue is|:
        @start root cause
        found it|the
        @start primary|main|probable root? cause|causes @label
        is caused by
        is|are due to
        """,
        reason="the reply gave a diagnosis or a plan, and reported no fix",
        sure=IN_BRIEF,
        doubt=IN_BODY,
        unless=(negated, work_done),
    ),
    Cue(
        "waiting",
        "waiting",
        "must",
        """
        @start|am|is|are|still|now|,|and waiting on|for|to|until|$
        @start|is|are|am|still|now awaiting
        @we will wait
        standing by
        stay|hang|sit tuned|tight
        bear with me
        have not heard back
        @is still @running|going
        @start still @running|going|working
        @check|agent|agents|review|reviews|reviewers|task|training|it|they is|are now? @running
        @is|has|have been? now? queued|underway|ongoing|pending|propagating|in-flight|in-progress
        @is|@start|still in progress|flight
        @is|@start under way
        @running|started|launched|kicked|spawned|dispatched ... in the? background
        kicked off
        @we will be|get notified|pinged|told|woken|a
        will report|check|circle|follow|get back|up|in
        @we will ... when|once|after|as ... @ends
        once|when|after|as ... @ends ... @we will|can
        should|will finish|complete|land|arrive|be done|ready? in|within|by|around|shortly|soon
        @start eta
        minutes|hours|min|minute|hour left|remaining
        minutes|hours|min|minute|hour|more|# to go $|,
        no|nothing .. response|reply|result|results|output|word yet
        nothing yet
        now? we wait
        nothing .. do until
        will land|merge|deploy|publish|ship|finish|go .. once|when|after
        @check|request|it|job queued|triggered|started|submitted|dispatched @stop|behind|for|at|on
        @we have? launched|spawned|dispatched|started .. agent|agents|subagent|subagents
        @we have? launched|spawned|dispatched|started .. job|jobs|task|tasks
        no answer|response|reply|result|results so far
        ^ holding|pausing|sleeping until|for|while
        in the merge? queue $
        and will continue|report|resume|follow|check|update
        @we have? started the|a ... suite|job|run|build|training|import|migration|deploy|benchmark
        sweep|script|import|backfill|benchmark|scan|download|export is now? @running
        let us see|wait
        is|are coming|spinning|starting|booting up
        """,
        reason="the reply was waiting for something to finish",
        sure=IN_PROSE,
        unless=(negated, supposed, bygone),
    ),
    Cue(
        "promise",
        "waiting",
        "must",
        """
        @we will confirm|say|know|see|tell|note|call|show
        @we will !@talk|leave|use|treat|follow|stop|make|$
        @we will keep|be|make *ing|an|you|@det
        @we am|are now? going|about to
        i am now|still? @doing|*ing
        @clause|: let me|us !know|@talk|provide|give|present|walk|break
        @we plan|intend|want to
        @start will @deliver|@order|@urge|continue|resume|revisit|pick|tackle|handle|follow
        @start now|next|then ,? @doing
        ^ @doing ... now|next|first|again $
        ^ @doing @det|CODE|on|to|into|with|for .. $|:|,|—|to|and|for
        ^ now for|to|on|onto
        ^ time|on to
        one moment|sec|second|minute $|,|—|while
        is|are being *ed|built|run
        and am *ing
        """,
        reason="the reply announced more work",
        sure=AT_END,
        doubt=IN_PROSE,
        unless=(done_later,),
    ),
    Cue("marked-pending", "waiting", "must", "⏳", sure=IN_PROSE),
)
