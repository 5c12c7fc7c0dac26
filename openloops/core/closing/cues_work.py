"""Cues that work was left over or was still under way."""

from openloops.core.closing.cues import (
    AT_END,
    BYGONE,
    DONE_LATER,
    EXCUSED,
    FIXED,
    FIXED_LATER,
    IN_PROSE,
    NEGATED,
    NOWHERE,
    SUPPOSED,
    WORK_DONE,
    Cue,
)

WORK_CUES = (
    Cue(
        "leftovers",
        "deferred",
        "the reply listed work that remained",
        """
        @start .. next step|steps|action|actions|task|tasks|up|move|phase @label|is|are|would|for
        @start up? next :|—|$|is
        ^ next , @we|you|@order|@urge
        @start what is next|left|remaining|missing|outstanding|pending|still
        @start what remains
        @start todo|todos|fixme|remaining|outstanding|pending|deferred|postponed|leftovers @label
        @start still? to do|be? @label|done
        @start left|still|yet to do|be|go|@deliver|@order
        @start still open|missing|needed|outstanding|pending|left|todo
        @start .. follow-up|follow-ups @label|work|items|tasks|needed
        @start known|open|outstanding|remaining|unresolved .. @fault|@work @label
        @start action items
        @start future|further work|improvements|enhancements
        @start not done|included|covered|addressed|fixed|started|implemented|handled
        @start skipped|blocked|blocker|blockers|missing @label
        remaining|outstanding|leftover|open @work|@fault|todo|todos is|are|:|$
        @work|@fault|@some|#|rest|todos remain|remains|remaining|left|outstanding @stop|to|is|are|for
        all that is? left|remains
        only .. left|remaining|remains @stop|is|to|are
        remain|remains|left|yet to be|do|@deliver|@order
        remain|remains|still|left open|outstanding|pending|@undone|todo
        still have|has|need|needs to
        loose end|ends
        that leaves
        """,
        unless=(NEGATED, BYGONE),
    ),
    Cue(
        "not-done",
        "deferred",
        "the reply said that part of the work was not done",
        """
        @no ... yet @stop|and|but|so|because|since
        not yet
        @clause|i|we have|did not @checked|@deliver|@delivered
        @clause|i|we have not been able
        @start not @checked|@delivered
        @check|changes|change|fix|it|this|that is|are|was|were|has|have? not been? run|tested|verified
        is|are|has|have not been? @delivered @stop|up|or|to|in|on|anywhere|because|since|and
        no changes|code|files|edits|fix have|were|was|has? been? made|applied|changed|written yet
        no tests|checks were? run
        nothing is|was|has been? committed|pushed|applied|deployed|tested|merged
        not all|everything|quite|entirely is? done|finished|complete|there|working|green|fixed
        not safe|ready to|for
        @is|left @undone
        @start @undone @stop|on|in|against
        done|complete|finished|works|working|pass|passes|passing|green|fixed|set ,|—? except
        done|complete|finished|works|working|pass|passes|green|fixed ,|—? apart|aside|other from|than
        all|everything .. except|but for? the|one|two|CODE|#|@some
        partially|partly|mostly|almost|nearly|half|halfway done|complete|fixed|implemented|there
        ran|run out of time|context|budget|tokens
        """,
        unless=(SUPPOSED, BYGONE),
    ),
    Cue(
        "put-off",
        "deferred",
        "the reply put work off",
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
        """,
        sure=IN_PROSE,
        unless=(NEGATED,),
    ),
    Cue(
        "advice",
        "deferred",
        "the reply recommended work that it had not carried out",
        """
        i would? strongly|still? recommend|suggest|propose|advise
        @we should|must|ought|need still|now? !@talk|$
        worth *ing|a|an|another|@some
        @start|, consider *ing|@det|whether
        would be good|nice|worth|better|wise|safer|cleaner|prudent|best to
        good idea to
        @start .. recommendation|recommendations|suggestion|suggestions @label|is
        @start suggested|recommended|proposed|possible|potential .. fix|fixes|changes|plan|order
        @start must|should|needs|need fix|address|changes|work
        next step|steps|thing would|is|will|are
        """,
        sure=IN_PROSE,
        unless=(NEGATED, BYGONE, SUPPOSED),
    ),
    Cue(
        "unapplied",
        "deferred",
        "the reply gave a diagnosis or a plan, and reported no fix",
        """
        fix|solution|remedy|workaround|cure is|would|will|should|needs
        to fix|resolve|address|solve this|it|that|these
        would|should|will fix|solve|resolve|address|eliminate|prevent
        here is the|my|a .. plan|proposal|approach|outline|fix
        @start the|my? implementation|proposed|migration? plan|proposal @label|is
        @start phase|step 1 @label
        found|spotted|identified|see|noticed|flagged @some|#|a|an|the .. @fault
        @start @some|#? critical|major|minor|high|medium|blocking|important @fault|priority|severity
        @start findings|issues|problems|bugs|concerns|nits|gaps found? @label
        @start p0|p1|p2|p3|high|medium|critical|nit :|—
        is a|an real|genuine|valid|actual|legitimate? bug|regression|gap|problem|concern
        the|root .. cause|culprit|bug|problem|issue is|:
        @start root cause
        found it|the
        """,
        sure=IN_PROSE,
        unless=(NEGATED, WORK_DONE),
    ),
    Cue(
        "waiting",
        "waiting",
        "the reply was waiting for something to finish",
        """
        @start|am|are|still|now|, waiting on|for|to|until|$
        @start|is|are|am|still|now awaiting
        @we will wait
        standing by
        @is still @running|going|working|in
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
        minutes|hours|min left|remaining|to go?
        no|nothing .. response|reply|result|results|output|word yet
        nothing yet
        """,
        sure=IN_PROSE,
        unless=(NEGATED, SUPPOSED, BYGONE),
    ),
    Cue(
        "promise",
        "waiting",
        "the reply announced more work",
        """
        @we will !@talk|leave|use|treat|follow|stop|make|$
        @we will keep|be|make *ing|an|you|@det
        @we am|are now? going|about to
        i am now|still? @doing|*ing
        let me|us !know|@talk|provide|give|present|walk|break
        @we plan|intend|want to
        @start will @deliver|@order|@urge|continue|resume|revisit|pick|tackle|handle|follow
        @start now|next|then ,? @doing
        ^ @doing ... now|next|first|again $
        ^ @doing @det|CODE|on|to|into|with|for
        ^ now for|to|on|onto|the
        ^ time|on to
        one moment|sec|second|minute $|,|—|while
        """,
        sure=AT_END,
        doubt=IN_PROSE,
        unless=(DONE_LATER,),
    ),
    Cue(
        "hedge",
        "unfinished",
        "the reply was unsure of its own result",
        """
        should now? fix|resolve|help|work|do|solve|stop|address
        hopefully
        might|may not? fix|help|work|be|still|break|fail|have|cause|not
        not sure|certain|convinced|confident|clear
        unclear|unsure|uncertain|suspect|guess|guessed|guessing|hypothesis|speculative
        i do not know|have|see|understand
        i assumed|assume
        in theory
        """,
        sure=NOWHERE,
        doubt=AT_END,
        unless=(BYGONE,),
    ),
    Cue(
        "caveat",
        "unfinished",
        "the reply ended on a caveat",
        """
        @start .. caveat|caveats|catch|warning|caution|heads-up|gotcha|limitation|limitations @label
        @start heads up
        ⚠
        @some|another|last|final .. thing|things|catch|snag|wrinkle|concern|caveat|issue :|to|i|—
        for now|later
        so far
        for the moment|time
        temporary|temporarily|workaround|stopgap|placeholder|placeholders|stub|stubs|dummy|interim
        uncommitted|unstaged|unsaved|@undone
        first pass|draft|half|batch|part|cut
        separate|own|follow-up|future pr|issue|ticket|task|change|fix
        out of scope
        i have? left|skipped|omitted|ignored
        i did|have not
        @we could
        could|should be *ed
        once|until ... @ends|is|are|has
        @start skipped|omitted|left|deferred
        """,
        sure=NOWHERE,
        doubt=IN_PROSE,
        unless=(NEGATED, BYGONE, EXCUSED),
    ),
    Cue(
        "contrast",
        "unfinished",
        "the reply qualified its result",
        """
        but|however|though|although|unfortunately ... @no|only|still|@trouble|failed|yet
        ^ however|unfortunately|but|sadly
        that said
        still !@passes|works|work|there|valid|correct|applies|holds|uses|runs
        remain|remains|remaining !unchanged|intact|the|untouched|green|as|valid
        the rest|others|remainder
        # of|out the|of? #
        otherwise $
        needs|need|requires|lacks
        """,
        sure=NOWHERE,
        doubt=AT_END,
        unless=(NEGATED, BYGONE, EXCUSED, SUPPOSED),
    ),
    Cue("marked-pending", "waiting", "the reply marked something as pending", "⏳", sure=IN_PROSE),
    Cue(
        "failing",
        "failing",
        "the reply said that something was failing",
        """
        still|keeps|keep|kept @fails|@trouble|getting|seeing|throwing|happening|occurs|reproduces
        still does|do|is|are|will|can? not|no
        continues|continue to fail|crash|hang|throw|error
        @fault|crash|it persists|persist|remains
        fail|fails|failed|failing|crashes|crashed again|too
        same @fault|crash as? before|again|$
        @we|@start|but|and|so can|could not !find|see|think|tell|say|recommend|stress
        @we|@start|but am|was|were|are? unable|failed to
        @we|@start|but am|was|were|are not able
        @we|@start am|are? blocked|stuck @stop|on|by|at|because|until|here
        gave|give|giving up
        no luck
        i have no @secret|way
        i do not have ... @secret|way|tool|tools
        nothing .. i can do
        that|this|it|fix|change|neither did|does not? work|help|fix $|,|—|;|either|it|because
        """,
        unless=(SUPPOSED, BYGONE, EXCUSED, NEGATED),
    ),
    Cue(
        "failed-check",
        "failing",
        "the reply reported a failure and no later repair",
        """
        @check|they|@some|#|CODE is|are|has|have|now? now|all|both? @fails
        @check ... timed|times|errored|errors|erroring out
        @check|it|this|they|code do|does|did|is|are|will not pass|passing|compile|build|work|working
        #|@some failures|errors @stop|remain|left|in
        is|are now? broken|blocked|down|failing|crashing|stuck|unreachable|unavailable
        so|and|but the|it|that .. crashed|failed|died|aborted
        @is|was|were|got rejected|denied|refused by|with|because|:|$
        permission|access denied
        ❌
        """,
        sure=IN_PROSE,
        unless=(NEGATED, SUPPOSED, BYGONE, EXCUSED, FIXED_LATER),
    ),
    Cue(
        "trouble",
        "failing",
        "the reply spoke of a fault and not of its repair",
        """
        @trouble|failed|crashed|errored|died|killed|oom|timeout|drops|bug|regression
        returns|returned|returning|gives|getting|got|hit a|an? error|errors|401|403|404|429|500|502|503
        does|do|did|is|are|will not work|working|exist|match|load|start|respond|show|appear|render
        can|could not
        there is|are a|an|@some|# .. @fault
        """,
        sure=NOWHERE,
        doubt=IN_PROSE,
        unless=(NEGATED, SUPPOSED, BYGONE, EXCUSED, FIXED),
    ),
)
