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
from openloops.core.closing.cues.english.guards.prompt import (
    answers_question,
)
from openloops.core.closing.guards import (
    done_later,
    in_long_reply,
    work_done,
)
from openloops.core.closing.table import AT_END, IN_BODY, IN_PROSE, NOWHERE, Cue

DOUBT_CUES = (
    Cue(
        "hedge",
        "unfinished",
        "optional",
        """
        should now? fix|resolve|help|work|do|solve|stop|address
        hopefully
        fingers crossed
        might|may not? fix|help|work|still|break|fail|cause
        not sure|certain|convinced|confident|clear
        unclear|unsure|uncertain|suspect|guess|guessed|guessing|hypothesis|speculative
        i do not know|have|see|understand
        i assumed|assume
        """,
        reason="the reply was unsure of its own result",
        sure=NOWHERE,
        doubt=AT_END,
        unless=(bygone,),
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
        xfail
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
        reason="the reply counted only part of a whole",
        sure=NOWHERE,
        doubt=IN_BODY,
        unless=(bygone, excused, whole),
    ),
    Cue(
        "contrast",
        "unfinished",
        "optional",
        """
        but|however|though|although|unfortunately .. is|are|does|do|has|have|can|could not
        but|however|though|although|unfortunately .. still|@trouble|failed|yet
        ^ however|unfortunately|sadly
        , though|however $
        still !@passes|works|work|valid|correct|useful|be|@order|*ed|*s|*ing|#|one|under|to
        still to !be
        remain|remains @stop|to|for|open|@trouble|@undone|blocked
        @start|and|but the rest|remainder !of|is|was
        #|two|three|four|five|some of|out the|of? #|@some
        but there is|are no tests|test|docs|way
        """,
        reason="the reply qualified its result",
        sure=NOWHERE,
        doubt=AT_END,
        unless=(
            answers_question,
            negated,
            bygone,
            excused,
            supposed,
            described,
            as_it_should_be,
            whole,
        ),
    ),
    Cue(
        "looks-ahead",
        "unfinished",
        "optional",
        """
        until|tomorrow|meanwhile|awaits|except|manually
        !seconds|minutes|hours|days|moments|or|^|so|and|the later
        !as soon
        someone|somebody !else|has|opens|adds
        yet $|,|;|—|to
        is|are|be required|needed|pending !for|by|because|—
        @start next !to|time
        is|are now|still? *ing the|for
        ^ right now
        is untouched $
        ^ separately
        ought to
        needs|need to @order|@urge|@deliver
        is|are @running|@doing now $
        has|have been *ing for
        the .. problem|bug|culprit|gap|catch is
        one problem|issue :
        only the .. exists|exist|works
        at this point|stage
        if you want|would|prefer|like|decide|think|agree
        @start|, once ... @ends|is|are|has
        """,
        reason="the reply ended by speaking of something still to happen",
        sure=NOWHERE,
        doubt=AT_END,
        unless=(answers_question, negated, bygone, excused, described, habitual),
    ),
    # A short reply or a last sentence has no room for asides: what falls short there is meant.
    Cue(
        "falls-short",
        "unfinished",
        "optional",
        """
        !this|that|it|now|so will|would !now|no|not|only|have|$
        !this|that|it should|could|might|may !now|pass|be|no|not|have|$
        has|have|is|are to
        is|are|was|were|has|have|did not !a|an|the|affected|need|needed|@altered|apply
        do|does not have|match|exist|do|support|handle|cover|include
        ^ a few|handful|couple
        ^ some|several|others
        there is|are a|an !test|related
        @is @running|@doing !$|now|,|as|—|at|end|again|normally|fine
        i only
        the first #|two|three|few|half|part
        """,
        reason="the reply spoke of something that was not so, or not yet",
        sure=NOWHERE,
        doubt=AT_END,
        unless=(
            tells_effect,
            answers_question,
            in_long_reply,
            bygone,
            excused,
            supposed,
            described,
            habitual,
        ),
    ),
    Cue(
        "in-part",
        "unfinished",
        "optional",
        """
        half|partially|partway|halfway
        is|are|@start mostly
        is|a partial fix|solution|implementation|$|,
        most of
        staging|dev|locally only $
        """,
        reason="the reply reported only part of the work",
        sure=NOWHERE,
        doubt=AT_END,
        unless=(answers_question, in_long_reply, bygone),
    ),
    Cue(
        "fault",
        "failing",
        "optional",
        """
        !that|which|to|zero|@modal fails|fail|crashes|hangs|leaks|freezes|segfaults|overflows|broke
        @is|looks|seems|appears @trouble
        is|are off by
        returns|gives|getting|throws a|an? errors|401|403|429|500|502|503
        does|do|is|are|will not work|working|load|start|respond|appear|render
        there is|are a|an|@some|# .. @fault
        """,
        reason="the reply spoke of a fault and not of its repair",
        sure=NOWHERE,
        doubt=IN_PROSE,
        unless=(negated, supposed, bygone, excused, described, done_later),
    ),
    Cue(
        "proposal",
        "deferred",
        "optional",
        """
        would be more|less|better|cleaner|clearer|simpler|safer|faster|easier|enough
        would do|work|make|give|let|avoid|improve
        should !be|now|not|have|i|we|see|fail
        should be *ed
        @we could
        the|a|an .. bug|flaw|regression|inconsistency|oversight !was|and|fix
        is|are|looks|seems wrong|incorrect|broken|missing|redundant|unused|duplicated
        better|cleaner|simpler|right approach|fix|way|option|solution|alternatives :|is|would
        my take|proposal|thoughts|assessment
        suggestion|proposal|sketch|mockup :|$
        what we need
        main|real|only|biggest|like|coverage|test|security a? gap|gaps
        ^ the? gap|gaps $|:
        you could @order|@urge
        but there is|are no
        @we would have|want to
        look|looks|seem|seems valid
        out of date
        """,
        reason="the reply named a flaw or weighed a change, and reported no work",
        sure=NOWHERE,
        doubt=IN_BODY,
        unless=(answers_question, negated, habitual, work_done),
    ),
    Cue(
        "trouble",
        "failing",
        "optional",
        """
        @trouble|dropped|blocked|error|regression @stop|@onward
        @be|a|an|the|with @trouble|error
        failed|crashed|errored|died|killed|oom|bug|fails|throws|hangs|leaks|refuses|breaks
        did not
        can|could not
        """,
        reason="the reply spoke of a fault and reported no work",
        sure=NOWHERE,
        doubt=AT_END,
        unless=(answers_question, negated, supposed, bygone, excused, habitual, work_done),
    ),
)
