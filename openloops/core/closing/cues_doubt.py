"""Cues too faint to name a loop. They are broad on purpose: all they do is forbid archive."""

from openloops.core.closing.cues import (
    AT_END,
    BYGONE,
    DESCRIBED,
    DONE_LATER,
    EXCUSED,
    IN_PROSE,
    LONG,
    NEGATED,
    NOWHERE,
    SUPPOSED,
    WORK_DONE,
    Cue,
)

DOUBT_CUES = (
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
        @start|known|@some caveat|caveats|warning|caution @label
        @start|known|@some heads-up|gotcha|limitation|limitations @label
        @start heads up
        ⚠
        one|two|few|another|last|final .. thing|things|catch|snag|wrinkle|concern|caveat :|to|i|—
        for now|later
        so far
        for the moment|time
        temporarily|workaround|stopgap|placeholder|placeholders|interim
        @is|left|still|( uncommitted|unstaged|unsaved @stop|in|on|for|so|and
        untested|unverified|unfinished|unimplemented|unresolved|unaddressed|stubbed|wip|tbd
        first pass|draft|half|batch|part|cut
        phase|step|part|batch|stage|milestone|task #|one is? done|complete|finished
        separate|own|follow-up|future pr|issue|ticket|task|change|fix|improvement
        out of scope
        i have? left|skipped|omitted|ignored
        i did|have not
        @we could
        @start|it|this|that|they could|should be *ed
        worth !flagging|knowing|noting|mentioning|calling|being|it|the|$
        @start|, once|until ... @ends|is|are|has
        @start skipped|omitted|left|deferred
        still applies|apply|hold|holds|stands|stand|unfixed
        basic|initial|minimal|rough|bare structure|skeleton|version|implementation|scaffold|draft
        steps|phases|parts|items|tasks # ... of the plan
        written|wrote|drafted|saved|created|updated the|a|an .. plan @stop|to|in|at|for|with
        at the moment
        @is|was|were skipped|omitted|ignored
        and|but ignored|skipped|left|omitted
        lorem|xfail
        exposed|uncovered|revealed|surfaced|noticed|spotted a|an|another|@some .. @fault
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
        but|however|though|although|unfortunately .. not|never|still|@trouble|failed|yet
        ^ however|unfortunately|sadly
        , though|however $
        that said
        still !@passes|works|work|valid|correct|useful|be|*ed|*s
        still has|is|does|shows|says|contains|references|points|appears|happens
        remain|remains !unchanged|intact|the|untouched|green|as|valid
        @start|and|but the rest|others|remainder
        #|@some of|out the|of? #|@some
        needs|lacks !for
        but there is|are no
        """,
        sure=NOWHERE,
        doubt=AT_END,
        unless=(NEGATED, BYGONE, EXCUSED, SUPPOSED, DESCRIBED),
    ),
    Cue(
        "looks-ahead",
        "unfinished",
        "the reply ended by speaking of something still to happen",
        """
        must|until|later|tomorrow|soon|meanwhile|awaits|someone|somebody|except|manually
        yet $|,|;|—|to
        is|are|be|still required|needed|necessary|pending
        next !to|time|*ed|button|page
        is|are *ing @det|CODE|on|for
        @is untouched
        at this point|stage
        if you want|would|prefer|like|decide|think|agree
        """,
        sure=NOWHERE,
        doubt=AT_END,
        unless=(NEGATED, BYGONE, EXCUSED, DESCRIBED),
    ),
    # A short reply has no room for asides: whatever in it falls short, or is to come, is meant.
    Cue(
        "falls-short",
        "unfinished",
        "the reply spoke of something that was not so, or not yet",
        """
        will|would !now|no|not|have|$
        should|could|might|may !now|pass|be|no|not|have|$
        you !can|hit|saw|asked|requested|wanted|mentioned|are|were|$|had|*ed|#
        has|have|is|are to
        is|are|was|were|has|have|did not
        do|does not have|match|exist|do|support|handle|cover|include
        ^ a few|handful|couple
        ^ some|several|others
        there is|are a|an !test
        @is @running|@doing !$|now|,|as|—|at
        i only
        the first #|two|three|few|half|part
        """,
        sure=NOWHERE,
        doubt=AT_END,
        unless=(LONG, BYGONE, EXCUSED, SUPPOSED, DESCRIBED),
    ),
    Cue(
        "in-part",
        "unfinished",
        "the reply reported only part of the work",
        """
        half|partial|partially|mostly|partway|halfway
        most of
        only $|,|;
        """,
        sure=NOWHERE,
        doubt=AT_END,
        unless=(LONG, BYGONE),
    ),
    Cue(
        "fault",
        "failing",
        "the reply spoke of a fault and not of its repair",
        """
        !that|which|to|@modal fails|fail|crashes|hangs|leaks|freezes|segfaults|overflows|broke
        @is|looks|seems|appears @trouble|down|off
        returns|gives|getting|throws a|an? errors|401|403|429|500|502|503
        does|do|is|are|will not work|working|load|start|respond|appear|render
        there is|are a|an|@some|# .. @fault
        """,
        sure=NOWHERE,
        doubt=IN_PROSE,
        unless=(NEGATED, SUPPOSED, BYGONE, EXCUSED, DESCRIBED, DONE_LATER),
    ),
    Cue(
        "proposal",
        "deferred",
        "the reply weighed a change and reported no work",
        """
        would be more|less|better|cleaner|clearer|simpler|safer|faster|easier|enough
        would help|do|work|make|give|let|avoid|improve
        should !be|now|not|have|i|we
        should be *ed
        """,
        sure=NOWHERE,
        doubt=AT_END,
        unless=(NEGATED, WORK_DONE),
    ),
    Cue(
        "trouble",
        "failing",
        "the reply spoke of a fault and reported no work",
        """
        @trouble|failed|crashed|errored|died|killed|oom|drops|dropped|bug|regression|blocked|error
        did not
        can|could not
        """,
        sure=NOWHERE,
        doubt=IN_PROSE,
        unless=(NEGATED, SUPPOSED, BYGONE, EXCUSED, WORK_DONE),
    ),
)
