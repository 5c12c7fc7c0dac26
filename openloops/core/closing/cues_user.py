"""Cues that the next move is the user's: a choice to make or a step to take."""

from openloops.core.closing.cues import (
    AT_END,
    BYGONE,
    IN_PROSE,
    NEGATED,
    NOWHERE,
    SUPPOSED,
    WORK_DONE,
    Cue,
)

USER_CUES = (
    Cue(
        "asks",
        "question",
        "the reply asked for an answer or a go-ahead",
        """
        @clause want me|us to
        @clause would|do you like|want|prefer
        @start|, shall|should|can|may @we
        @clause can|could|would|will you
        let me|us know !how|once|when|after|if|whether
        let me|us know how|if|whether you|to|i|we|this|that|there
        tell me|us which|what|whether|if|where|how|to
        say the word
        @clause say so|go|yes|when|if|which|QUOTE|CODE
        @clause reply|respond with? QUOTE|CODE|yes|go|@some
        give me the|a go-ahead|green|nod|word|shout|thumbs|go|ok
        your|you call @stop|on|whether|though
        up to you
        yours to decide|call|make
        @clause pick|choose one|which|a|an|between @stop|and|option|approach|of|you|to
        which|whichever .. you prefer|want|like|would|choose|pick
        need|needs|await|awaiting|awaits|pending|require|requires|want your @answer
        waiting|wait|blocked on|for you|your
        with|on your go-ahead|approval|ok|signal|word|go|confirmation|sign-off
        need|needs|needed a? @answer from you
        i need to know|understand
        decision|input|confirmation|approval|clarification needed|required
        @start .. question|questions|decision|decisions for you
        @start @some? open|clarifying|outstanding question|questions|decision|decisions
        check|confirm with you
        before i !@past|*ed|had|could|was|did
        unless you object|say|prefer|want|would|disagree|tell|think
        when|whenever|once you are ready|happy|satisfied|comfortable
        ready ... when|whenever|once|if you
        if ... looks|sounds|reads good|right|ok|okay|fine|correct , i|we
        """,
        unless=(NEGATED,),
    ),
    Cue(
        "offer",
        "question",
        "the reply offered more work and had no answer",
        """
        if you ... i can|could|will|would
        i can|could|will ... if|when|once|whenever|should you
        i can|could|will ... if that|it|this|so|needed|useful|helpful|desired|wanted|preferred
        if|should you would? want|like|prefer|rather|wish me
        if you would? want|like|prefer|rather|wish|agree @stop|it|that|them|one|those|this
        if you would rather|prefer
        happy|glad to !help|assist|hear|report|say
        i can|could !@talk|only|no|find|have|$
        can !@talk|be ... if you want|like|prefer|would|need|wish
        @start can @deliver|do|@order|@urge
        @clause shout|holler|yell|flag if|when
        """,
        sure=IN_PROSE,
        unless=(NEGATED,),
    ),
    Cue(
        "options",
        "question",
        "the reply laid out a choice that was not made",
        """
        @start option|approach|path a|b|1|2 @label
        @start .. options|choices|alternatives @label|are
        @some|couple options|choices|alternatives|paths|approaches|directions
        my lean|pick|vote|preference|inclination|recommendation|suggestion
        i would? lean|vote
        i would go|pick|choose|start|do|keep|leave|use
        we can|could either
        """,
        sure=AT_END,
        unless=(WORK_DONE,),
    ),
    Cue(
        "report-back",
        "handoff",
        "the reply asked the user to try something and report back",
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
        """,
        sure=IN_PROSE,
    ),
    Cue(
        "needs-user",
        "handoff",
        "the reply left a step for the user to take",
        """
        please !note|see|let|feel|$
        you will|would|may|might|do? still|now|then|first|only? need|have to
        you will|may|might? still|now|then|first? need @det|CODE
        you will|may|might|would still? want to
        you still|now|then? must
        you should|could still|now|then|first? @urge|@order|consider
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
        once|after you !@modal
        until you|someone
        before you @urge|@order|can
        @urge|@order ... yourself
        action|actions|attention|review|restart|step|steps required|needed
        manual|human|user step|steps|action|actions|intervention @stop|required|needed|is|remains
        requires|require|needs|need|takes a|an .. restart|reboot|reload|redeploy|relaunch|rebuild
        need|needs|require|requires|pending|awaiting a? manual|human
        someone|somebody|admin|maintainer|owner|reviewer|human ... needs|has|must|need|have to
        someone|somebody|admin|maintainer|owner|ops|team must|should
        only you|someone can
        all|thing you need|have to do
        recommend|suggest|advise that? you
        i need @det|CODE|more|you|@secret
        """,
        unless=(NEGATED,),
    ),
    Cue(
        "instruction",
        "handoff",
        "the reply told the user to do something",
        """
        ^|;|—|⚠ now|then|next|first|so|afterwards? ,? @urge @det|CODE|and|with|once|when|again|now
        ^ now|then|next|first? ,? restart|reboot|relaunch|reload|refresh|rerun|reinstall|redeploy _
        ,|so|: restart|reboot|relaunch|reload|refresh|rerun|rotate|double-check|redeploy @det|CODE
        ^|;|—|so then|next|first ,? @order @det|CODE
        @clause @order|@urge .. your
        @start|so|, @order|@urge ... and you will|should|are|can
        @start|so|, @order|@urge ... and|then i will|can
        @start|so|, @order|@urge ... before merging|deploying|shipping|releasing|publishing|you
        @start|so|, @order|@urge ... when|once|whenever|after you|ready|convenient
        @start|so|, @order|@urge ... to confirm|verify|finish|complete|activate|apply|pick|take
        @start|so @order|@urge ... manually|first|again|afterwards @stop|and|to|with|in
        @start|so @order|@urge ... , then @order|@urge
        @start to verify|confirm|test|finish|complete|activate|apply|deploy|fix|proceed|continue
        @start to pick|unblock|resolve|finalize|ship|publish|go
        @start before merging|deploying|shipping|releasing|publishing|launch|going|submitting
        @start once|after ... , @order|@urge @det|CODE|and
        @clause go ahead and
        @start log|sign in|out|into|back
        for ... to take effect
        take|takes effect after|once|only
        """,
        sure=IN_PROSE,
        doubt=IN_PROSE,
    ),
    Cue(
        "requirement",
        "handoff",
        "the reply named something that had yet to be done by someone",
        """
        still|will|would|may|might need|needs|require|requires
        will|would|still have|has to
        need|needs|has|have to be *ed|@delivered|set|run|made|put|rebuilt
        must|should be rotated|revoked|reviewed|restarted|run|rerun|verified|tested|confirmed
        must|should be @delivered|added|removed|replaced|changed|set|checked|revisited
        needs|need *ing|review|approval|attention|verification|confirmation|work|fixes
        needs|need a|an|another|more|further|some|its
        will not ... until|unless
        only ... after|once a|the|you ... restart|restarted|redeploy|deploy|deployed|merged
        is|are still required|needed|necessary
        """,
        sure=AT_END,
        doubt=IN_PROSE,
        unless=(NEGATED, BYGONE, SUPPOSED),
    ),
    Cue(
        "maybe-instruction",
        "handoff",
        "the reply may have left a step for the user",
        """
        ^|;|—|so now|then? @order|@urge @det|CODE|in|to|with|on|up|out|QUOTE
        ^ @urge !:|$|,|*ed|*s
        ready to commit|push|merge|deploy|test|try|apply|implement|proceed|start|submit|publish
        ready for testing|qa|approval|sign-off|you|@det
        if you want|would|need|prefer|like|decide|think|agree
        if it|that|this|they still|does|persists|happens|fails|keeps|recurs|works
        you can|could now? test|try|verify|check|confirm|review|merge|push|commit|retry|rerun|delete
        you should see|get|now|be
        feel free to
        up for review
        by hand $
        """,
        sure=NOWHERE,
        doubt=IN_PROSE,
        unless=(NEGATED,),
    ),
)
