"""Cues that the next move is the user's: a choice to make or a step to take."""

from openloops.core.closing.cues.english.guards import (
    bygone,
    described,
    negated,
    reads_as_report,
    supposed,
    usage,
)
from openloops.core.closing.guards import work_done
from openloops.core.closing.table import IN_BODY, IN_BRIEF, IN_PROSE, NOWHERE, Cue

USER_CUES = (
    Cue(
        "asks",
        "question",
        "must",
        """
        @clause want me|us to
        @clause would|do you like|want|prefer
        @start|, shall|should|can|may @we
        @clause can|could|would|will you
        let me|us know !how|once|when|after|if|whether
        let me|us know how|if|whether you|to|i|we|this|that|there
        tell me which|what|whether|if|where|how|to
        @start how about
        ^ are|did you
        say the word
        @clause reply|respond with? QUOTE|CODE|yes|go|@some
        give me the|a go-ahead|green|nod|word|shout|thumbs|go|ok
        !per|was|following your|you call @stop|on|whether|though
        up to you
        yours to decide|call|make
        @clause pick|choose one|which|a|an|between @stop|and|option|approach|of|you|to
        which|whichever one|option|approach|way|version? you prefer|want|like|would|choose|pick
        need|needs|await|awaiting|awaits|pending|require|requires|want your @answer
        waiting|wait|blocked on|for you|your
        with|on your go-ahead|approval|ok|signal|word|go|confirmation|sign-off
        need|needs|needed a? @answer from you
        i need to know
        decision|input|confirmation|approval|clarification needed|required
        @start .. question|questions|decision|decisions for you
        @start @some? open|clarifying|outstanding question|questions|decision|decisions
        check|confirm with you
        @start before i !@past|*ed|had|could|was|did
        unless you object|say|prefer|want|would|disagree|tell|think
        when|whenever|once you are ready|happy|satisfied|comfortable ... i|we|me
        i|we|me ... when|whenever|once you are ready|happy|satisfied|comfortable
        if ... looks|sounds|reads good|right|ok|okay|fine|correct , i|we
        ready ... when|whenever|once|if you are|want|say|give|confirm
        ready ... if you would
        @start|,|and|or|so|then say so|go|yes|when|if|which|QUOTE
        correct|stop me if
        whether you want|would|prefer
        ready for feedback|your
        decision|input|confirmation|approval|choice is needed|required
        curious what|whether|if|how you
        not want to guess|assume|presume
        like|want|need|appreciate|value your view|take|opinion|eyes|@answer
        @clause type QUOTE|CODE to continue|go|proceed|confirm
        ^ want to :
        """,
        reason="the reply asked for an answer or a go-ahead",
        sure=IN_BODY,
        unless=(negated,),
    ),
    Cue(
        "offer",
        "question",
        "must",
        """
        if you ... i can|could|will|would
        i can|could|will ... if|when|once|whenever|should you
        i can|could|will ... if that|it|this|so|needed|useful|helpful|desired|wanted|preferred
        if|should you would? want|like|prefer|rather|wish me
        if you would? want|like|prefer|rather|wish|agree it|that|them|one|those|this? @stop|too|now
        if you would rather|prefer
        happy|glad to !help|assist|hear|report|say
        !what|all|as|best|anything|everything|that i can|could !@talk|only|no|find|have|now|answer|$
        can !@talk|be ... if you want|like|prefer|would|need|wish
        ^|—|; can @deliver|do|@order|@urge
        @clause shout|holler|yell|flag if|when
        ^ if ... , i have|can|could|will
        """,
        reason="the reply offered more work and had no answer",
        after_work="optional",
        sure=IN_BODY,
        doubt=IN_BODY,
        unless=(negated,),
    ),
    Cue(
        "options",
        "question",
        "must",
        """
        @start option|approach|path a|b|1|2 @label
        @start .. options|choices|alternatives @label|are
        two|three|few|several|couple options|choices|alternatives|approaches
        my lean|pick|vote|preference|inclination|recommendation|suggestion
        i would? lean|vote
        i would go|pick|choose|start|do|keep|leave|use
        we can|could either
        """,
        reason="the reply laid out a choice that was not made",
        sure=IN_BRIEF,
        doubt=IN_BODY,
        unless=(work_done,),
    ),
    Cue(
        "report-back",
        "handoff",
        "routine",
        """
        let me|us know how|once|when|after|if|whether
        @clause|please ping|tell|send|give|show|message|call me
        @clause|please report|come|check|write|get back
        give it|that|this|them a|another try|go|shot|spin|run|look|read|whirl|test
        @clause|please take|have a|another .. look|read|pass
        @clause|please see if|whether|how
        @clause|please try !to|block|blocks|:|$
        keep an eye
        keep me posted
        and|then paste|send|share back|what|me
        and|then paste|share the output|error|errors|log|logs|result|results
        """,
        reason="the reply asked the user to try something and report back",
        sure=IN_PROSE,
        doubt=IN_BODY,
    ),
    Cue(
        "needs-user",
        "handoff",
        "must",
        """
        please !note|see|let|feel|$
        !long|much|often|where|when|if you will|may|might? still|now|then|first|only? need|have to
        you will|may|might still|now|then|first? need @det|CODE
        you still|now|then|first need @det|CODE
        when|whenever|once you are ready|happy|satisfied|comfortable
        ready ... when|whenever|once|if you have
        has|have to come from you
        falls|fall to you
        in your hands|court
        next time you ... , @order|@urge
        you will|may|might|would still? want to
        you still|now|then? must
        you should still|now|then|first? @urge|@order|consider
        you should not _ yet
        need|needs|require|requires|requiring|awaits|awaiting|pending you|your
        need|needs|require|requires .. from you
        for you to !use|see|reference|call
        ready|up|open|staged|left|there|waiting for your
        left|leave|leaving ... to|for you
        over to you
        your turn|move|job|part @stop|now|is
        on|from your side|end
        @clause|please make|be sure
        @clause|please remember to
        do not forget
        @clause|live|effect|work|appear once|after you !@modal|see|know|understand|notice
        before you @urge|@order|can
        @urge|@order ... yourself
        action|actions|attention|review|restart|step|steps required|needed
        manual|human|user step|steps|action|actions|intervention @stop|required|needed|is|remains
        requires|require|needs|need|takes a|an .. restart|reboot|reload|redeploy|relaunch|rebuild
        need|needs|require|requires|pending|awaiting a? manual|human
        !when|if|whenever someone|somebody|admin|maintainer|owner|reviewer|human .. needs|has to
        someone|somebody|admin|maintainer|owner|reviewer|human .. will need|have to
        someone|somebody|admin|maintainer|owner|ops|team must|should
        only you|someone can
        all|thing you need|have to do
        recommend|suggest|advise that? you
        i need @det|CODE|more|you|@secret
        @is yours to|$
        @is up to whoever|the|your
        restart|reboot|redeploy|rebuild|reload ... is|are required|needed
        migration|approval|review|push ... is|are required|needed
        needs|need|requires a|one|two|#? approval|approvals|review|reviews|sign-off|reviewer
        ^ have|get|ask .. look|review|check|approve|sign|confirm|run
        @is on you $|,|now|—
        lacks|missing|wants your
        wants|want a reboot|restart
        ready for qa|sign-off|approval|you
        build|install|deploy|login|upgrade|update|change|key|token|account is|are required|needed
        @start required .. variables|vars|secrets|setup|configuration|config|steps|keys @label
        @start your checklist|tasks|todo|todos|steps|actions|homework
        pair of eyes
        """,
        reason="the reply left a step for the user to take",
        sure=IN_PROSE,
        unless=(negated,),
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
        ^|;|—|so|then @order|@urge yours
        your .. : @order|@urge a|an|the|CODE
        @start once|after ... , go|head|navigate|log|sign to|in|into|over|back
        @start|so|, @order|@urge ... and you will|should|are|can
        @start|so|, @order|@urge ... and|then i will|can
        @start|so|, @order|@urge ... before merging|deploying|shipping|releasing|publishing|you
        @start|so|, @order|@urge ... when|once|whenever|after ready|convenient
        @start|so|, @order|@urge ... to confirm|verify|finish|complete|activate|apply|pick|take
        @start|so @order|@urge ... manually|first|again|afterwards @stop|and|to|with|in
        @start|so @order|@urge ... , then @order|@urge
        @start to pick|unblock|resolve|finalize|ship|publish|go
        @start before merging|deploying|shipping|releasing|publishing|launch|going|submitting
        @start once|after ... , @order|@urge @det|CODE|and
        @clause go ahead and
        ^ @order _ in the ... to check
        @start log|sign in|out|into|back
        for ... to take effect
        take|takes effect after|once|only
        @start to verify|confirm|test|finish ... :|, @order|@urge|$
        @start to complete|activate|apply|deploy|fix ... :|, @order|@urge|$
        @start to proceed|continue
        @start|so|, hard refresh|reload
        @start|so|, double check
        @start|so @order|@urge ... first or|,|$
        @start|so @order|@urge ... when|once|if happy|satisfied|ready
        @start|so @order|@urge and @order|@urge
        ^ re-execute|re-apply|re-import|re-add|re-create|re-login|re-open|re-build|re-deploy
        ^ in|on|from|under|inside .. , @order|@urge @det|CODE|QUOTE
        @start @order|@urge ... once|when ... looks|look
        ^ hold|press|plug|drag|unplug|scan|drop|select ... , then
        """,
        reason="the reply told the user to do something",
        sure=IN_PROSE,
        doubt=IN_BODY,
        unless=(described,),
    ),
    Cue(
        "order",
        "handoff",
        "routine",
        """
        ^|;|—|so now|then? @order|@urge the|a|an|it|them|this|that|these|those|CODE|in|up|out
        """,
        reason="the reply ended by telling the user to do something",
        sure=IN_BRIEF,
        doubt=IN_BODY,
        unless=(
            usage,
            reads_as_report,
        ),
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
        reason="the reply told the user to do something",
        sure=IN_PROSE,
        doubt=IN_BODY,
        unless=(described,),
    ),
    Cue(
        "requirement",
        "deferred",
        "must",
        """
        still|will|may|might need|needs|require|requires
        will|still have|has to
        you need @det|CODE
        need|needs|has|have to be *ed|@delivered|@past|set|run|made|put|rebuilt
        must be *ed|set|run|made
        must|should be rotated|revoked|reviewed|restarted|run|rerun|verified|tested|confirmed
        must|should be @delivered|added|removed|replaced|changed|set|checked|revisited
        needs|need *ing|review|approval|attention|verification|confirmation|work|fixes
        needs|need a|an|another|more|further|some|its
        will not ... until|unless
        only .. after|once a|the|you ... restart|restarted|redeploy|deploy|deployed|merged
        is|are still required|needed|necessary !for|by|because
        until ... is|are run|set|added|applied|restarted|deployed|merged|configured
        live|up|effect|apply|applies .. on|after|at the? next
        will ... once this|it|that|the ... merged|deployed|restarted|released|published
        is|are not set|configured|installed|enabled in|on|$
        only _ once|after ... is|are|has|have
        until you|someone
        once|after you !@modal|see|know|understand|realize|realise|notice
        """,
        reason="the reply named something that had yet to be done by someone",
        sure=IN_BRIEF,
        doubt=IN_BODY,
        unless=(negated, bygone, supposed, described),
    ),
    Cue(
        "maybe-instruction",
        "handoff",
        "optional",
        """
        ready to test|try
        ready for testing|qa|approval|sign-off|you|@det
        you can|could now|safely? rebuild|restart|confirm|review|merge
        you can|could now|safely? push|commit|retry|rerun|delete
        feel free to
        ^ @order _ in the ... to check
        ^ _ and _ it|them in|to
        up for review
        by hand $
        ^|;|—|so now|then? @order|@urge the|it|them|this|that|CODE|to|with|QUOTE
        ^ @urge !:|$|,|*ed|*s|summary|conflict|commit|logic|complete|prevention
        if it|that|this|they still|persists|happens|fails|keeps|recurs|works
        you should see|get|now|be
        ready to push|merge|deploy|apply|implement|start|publish|submit|send|amend|tag|proceed|run
        you could @urge|@order|consider
        ^ use ... there|here|instead $
        , then !*s|*ed|@past|is|in|on|for the|your|it
        ready ... when|whenever|once|if you
        ^ on|after|when|next|before .. .. , @order|@urge the|your|it|CODE
        """,
        reason="the reply may have left a step for the user",
        sure=NOWHERE,
        doubt=IN_PROSE,
        unless=(negated, usage, reads_as_report),
    ),
)
