"""Cues that the reply leaves a step for the user to take."""

from openloops.core.closing.cues.english.guards.context import (
    described,
    negated,
    supposed,
    usage,
)
from openloops.core.closing.cues.english.guards.lookalikes import (
    a_way_to_use,
    in_case_of_trouble,
    own_step,
    reads_as_report,
)
from openloops.core.closing.cues.english.guards.prompt import (
    answers_how_to,
    answers_question,
)
from openloops.core.closing.guards import (
    in_manual,
)
from openloops.core.closing.table import AT_END, IN_BODY, IN_BRIEF, IN_PROSE, NOWHERE, Cue

HANDOFF_CUES = (
    Cue(
        "set-up",
        "handoff",
        "must",
        """
        ^|;|—|so|then|now enable|configure|register|replace|swap|fill|put|set|add ... your|real
        ^|;|—|so|then|now enable|configure|register|create|add ... console|portal|registrar
        ^ in .. , enable|configure|register|create|add|set
        """,
        sure=IN_PROSE,
        doubt=IN_PROSE,
        unless=(reads_as_report, a_way_to_use, answers_question, in_manual),
        reason="the reply told the user to set something up",
    ),
    Cue(
        "needs-user",
        "handoff",
        "must",
        """
        !long|much|often|where|when|if|whenever you will? still|now|then|first|only? need|have to
        you will|still still|now|then|first? need @det|CODE
        you now|then|first need @det|CODE
        has|have to come from you
        falls|fall to you
        you still|now|then? must
        you should not _ yet
        need|needs|require|requires|requiring|awaits|awaiting|pending you|your
        need|needs|require|requires .. from you
        left|leave|leaving ... to|for you
        before you can
        action|actions|attention|step|steps required|needed
        manual|human|user step|steps|action|actions|intervention @stop|required|needed|is|remains
        need|needs|require|requires|pending|awaiting a? manual|human
        !when|if|whenever|an someone|somebody|admin|maintainer|owner|reviewer|human .. needs|has to
        someone|somebody|admin|maintainer|owner|reviewer|human .. will need|have to
        someone|somebody|admin|maintainer|owner|ops|team must|should
        only you|someone can
        all|thing you need|have to do
        i need @det|CODE|more|you|@secret
        @is up to whoever|the|your
        @is on you $|,|now|—
        lacks|missing|wants your
        build|install|deploy|login|upgrade|update|change|key|token|account is|are required|needed
        @clause|please remember to
        do not forget
        @clause can|could|would|will you !like|prefer|want|rather
        please !note|see|let|feel|$|try|test|check|verify|review|refresh|reload|confirm|take
        """,
        sure=IN_PROSE,
        unless=(negated, answers_how_to, in_manual),
    ),
    Cue(
        "follow-through",
        "handoff",
        "routine",
        """
        when|whenever|once you are ready|happy|satisfied|comfortable
        ready ... when|whenever|once|if you have
        in your hands|court
        next time you ... , @order|@urge
        you will still? want to
        you should still|now|then|first? @urge|@order
        for you to !use|see|reference|call
        ready|up|open|staged|left|there|waiting for your !next
        ready for feedback
        over to you
        all|is|are yours to|for
        all yours $
        !they is|are yours $
        your turn|move|job|part @stop|now|is
        on|from your side|end
        @clause|please make|be sure
        @clause|live|effect|work|appear once|after you !@modal|see|know|understand|notice
        before you @urge|@order
        @urge|@order ... yourself
        review|restart required|needed
        requires|require|needs|need|takes a|an .. restart|reboot|reload|redeploy|relaunch|rebuild
        restart|reboot|redeploy|rebuild|reload ... is|are required|needed
        approval|review|push ... is|are required|needed
        needs|need|requires a|one|two|#? approval|approvals|review|reviews|sign-off|reviewer
        ^ have|get|ask .. look|review|check|approve|sign|confirm|run
        wants|want a reboot|restart
        pair of eyes
        """,
        sure=IN_PROSE,
        unless=(negated, answers_how_to, in_manual),
    ),
    Cue(
        "ready",
        "handoff",
        "routine",
        """
        ready|clean|good|safe to|for be? commit|committed|push|pushed|merge|merged|squash|review
        ready for qa|sign-off|approval|you|testing
        up for review
        you can now|safely? rebuild|restart|redeploy|merge|push|commit|retry|rerun
        """,
        sure=AT_END,
        doubt=IN_PROSE,
        unless=(negated, supposed),
        reason="the reply said that the work was ready for the user",
    ),
    Cue(
        "report-back",
        "handoff",
        "routine",
        """
        let me|us know once|when|after
        let me|us know how|if it|this|that|the|they|there|these|everything|anything
        let me|us know if you still|see|get
        @clause|please ping|send|give|show|message|call me
        @clause|please report|come|check|write|get back
        give it|that|this|them a|another try|go|shot|spin|run|look|read|whirl|test
        @clause|please take|have a|another .. look|read|pass
        @clause|please see if|whether|how
        @clause|please try !to|block|blocks|:|$
        please test|check|verify|review|refresh|reload
        and|then tell me if
        you can now? test|verify|try it|this|that|the|by|again
        keep an eye
        keep me posted
        and|then paste|send|share back|what|me
        and|then paste|share the output|error|errors|log|logs|result|results
        """,
        topic="try",
        sure=IN_PROSE,
        doubt=IN_BODY,
        unless=(answers_how_to, own_step),
        reason="the reply asked the user to try something and report back",
    ),
    Cue(
        "instruction",
        "handoff",
        "must",
        """
        @start|so|, @order|@urge ... and|then i will|can
        @start|so|, @order|@urge ... before merging|deploying|shipping|releasing|publishing|you
        @start|so|, @order|@urge ... to finish|complete|activate|apply|unblock
        @start|so @order|@urge ... manually|first @stop|and|to|with|in|or
        @start to unblock|resolve|finalize|ship|publish|go
        @start before merging|deploying|shipping|releasing|publishing|launch|going|submitting
        @start once|after ... , @order|@urge @det|CODE|and|:|$
        @start once|after ... , go|head|navigate|log|sign to|in|into|over|back
        @start to complete|activate|apply|deploy|fix|finish ... :|, @order|@urge|$
        ^ now|then|next|first? ,? run these|this|the following? command|commands
        ^|;|—|so|then @order|@urge yours
        """,
        sure=IN_PROSE,
        doubt=IN_BODY,
        unless=(described, answers_how_to, in_manual, in_case_of_trouble),
        reason="the reply told the user to do something that the work depends on",
    ),
    Cue(
        "instruction",
        "handoff",
        "must",
        """
        ^|;|—|⚠ now|then|next|first|so|afterwards? ,? @urge @det|CODE|and|with|once|when|again|now
        ^ now|then|next|first? ,? restart|reboot|relaunch|reload|refresh|rerun|reinstall|redeploy _
        ,|so|: restart|reboot|relaunch|reload|refresh|rerun|rotate|double-check|redeploy @det|CODE
        ^|;|—|so then|next|first ,? @order @det|CODE
        ^|;|—|so|then @order|@urge .. your
        your .. : @order|@urge a|an|the|CODE
        @start|so|, @order|@urge ... and you will|should|are|can
        @start|so|, @order|@urge ... when|once|whenever|after ready|convenient
        @start|so|, @order|@urge ... to confirm|verify|pick|take|check
        @start|so @order|@urge ... again|afterwards @stop|and|to|with|in
        @start|so @order|@urge ... , then @order|@urge
        @start to pick|proceed|continue
        @clause go ahead and
        @start log|sign in|out|into|back
        for ... to take effect
        take|takes effect after|once|only
        @start to verify|confirm|test ... :|, @order|@urge|$
        @start|so|, hard refresh|reload
        @start|so|, double check
        @start|so @order|@urge ... when|once|if happy|satisfied|ready
        @start|so @order|@urge and @order|@urge
        ^ re-execute|re-apply|re-import|re-add|re-create|re-login|re-open|re-build|re-deploy
        ^ in|on|from|under|inside .. , @order|@urge @det|CODE|QUOTE
        @start @order|@urge ... once|when ... looks|look
        ^ hold|press|plug|drag|unplug|scan|drop|select ... , then
        """,
        after_work="routine",
        sure=IN_PROSE,
        doubt=IN_BODY,
        unless=(described, answers_how_to, in_manual),
        reason="the reply told the user to do something",
    ),
    Cue(
        "order",
        "handoff",
        "routine",
        """
        ^|;|—|so now|then? @order|@urge the|a|an|it|them|this|that|these|those|CODE|in|up|out
        """,
        sure=IN_BRIEF,
        doubt=IN_PROSE,
        unless=(usage, reads_as_report, answers_question, in_manual),
        reason="the reply ended by telling the user to do something",
    ),
    Cue(
        "order",
        "handoff",
        "routine",
        """
        @clause @order|@urge .. your
        @start|so|, @order|@urge ... when|once|whenever|after you
        @start|so @order|@urge ... before the|*ing|it
        """,
        sure=IN_PROSE,
        doubt=IN_BODY,
        unless=(described, answers_question, in_manual),
        reason="the reply told the user to do something",
    ),
    Cue(
        "suggestion",
        "handoff",
        "optional",
        """
        you may|might|would still? want|need|have to
        you may|might still? need @det|CODE
        recommend|suggest|advise that? you
        you should consider
        """,
        sure=IN_PROSE,
        unless=(negated, answers_question),
        reason="the reply suggested a step to the user",
    ),
    Cue(
        "maybe-instruction",
        "handoff",
        "optional",
        """
        ready to test|try
        ready for the|a
        you can|could now|safely? confirm|review|delete
        feel free to
        by hand $
        ^|;|—|so now|then? @order|@urge the|it|them|this|that|CODE|to|with|QUOTE
        ^ @urge !:|$|,|*ed|*s|summary|conflict|commit|logic|complete|prevention
        if it|that|this|they still|persists|happens|fails|keeps|recurs|works
        you should see|get|now|be
        ready to deploy|apply|implement|start|publish|submit|send|amend|tag|proceed|run
        you could @urge|@order|consider
        ^ use ... there|here|instead $
        , then !*s|*ed|@past|is|in|on|for the|your|it
        ready ... when|whenever|once|if you
        ^ on|after|when|next|before .. .. , @order|@urge the|your|it|CODE
        ^ _ and _ it|them in|to
        let me|us know if
        """,
        sure=NOWHERE,
        doubt=IN_PROSE,
        unless=(negated, usage, reads_as_report, answers_question),
        reason="the reply may have left a step for the user",
    ),
)
