"""Cues that the reply waits for an answer, a choice or a go-ahead."""

from openloops.core.closing.cues.english.guards.context import (
    described,
    negated,
)
from openloops.core.closing.cues.english.guards.lookalikes import (
    before_any_work,
    not_asked,
    offers_choice,
    offers_more,
    settled_title,
)
from openloops.core.closing.cues.english.guards.prompt import (
    answers_question,
)
from openloops.core.closing.guards import (
    work_done,
)
from openloops.core.closing.table import IN_BODY, IN_BRIEF, Cue

ASKING_CUES = (
    Cue(
        "asks",
        "question",
        "must",
        """
        tell me which|what|whether|where|how
        let me|us know which|what|your|where
        let me|us know how you|to|i|we
        let me|us know whether|$
        would|do you prefer|rather
        open point|question :
        !per|was|following your|you call @stop|on|whether|though
        up to you
        yours to decide|call|make
        @clause pick|choose one|which|a|an|between @stop|and|option|approach|of|you|to
        which|whichever one|option|approach|way|version? you prefer|want|like|would|choose|pick
        need|needs|await|awaits|pending|require|requires|want your @answer
        waiting|wait|blocked on|for you|your
        need|needs|needed a? @answer from you
        i need to know
        @answer is? needed|required
        check|confirm with you
        @start before i !@past|*ed|had|could|was|did
        whether you want|would|prefer
        not want to guess|assume|presume
        like|want|need|appreciate|value your view|take|opinion|eyes|@answer
        please provide|confirm|specify|clarify|choose|pick|select|decide|advise
        """,
        topic="decision",
        sure=IN_BODY,
        unless=(negated, offers_more),
    ),
    Cue(
        "decisions",
        "question",
        "must",
        """
        @start .. question|questions|decision|decisions for you
        @start @some? open|clarifying|outstanding question|questions|decision|decisions
        @some|#|following .. questions|decisions ... :
        awaiting your @answer
        questions|decisions ... awaiting|need|needing your
        """,
        topic="decision",
        sure=IN_BODY,
        unless=(negated, described, settled_title),
        itemises=True,
    ),
    Cue(
        "go-ahead",
        "question",
        "must",
        """
        me|i|we|to .. proceed|continue|resume !to
        me|i|we|to .. proceed|continue|move|go on? to @stage|implementation|implementing
        me|i|we .. start|begin implementing|implementation|with|on|@stage
        me|i|we go ahead
        me to push|press|carry on $|,
        """,
        topic="proceed",
        sure=IN_BODY,
        unless=(not_asked,),
        firm=True,
        reason="the reply asked whether to go on",
    ),
    Cue(
        "go-ahead",
        "question",
        "must",
        """
        @clause reply|respond with? QUOTE|CODE|yes|go|@some
        give me the|a go-ahead|green|nod|word|shout|thumbs|go|ok
        with|on your go-ahead|approval|ok|signal|word|go|confirmation|sign-off
        unless you object|say|disagree|tell|redirect
        when|whenever|once you are ready|happy|satisfied|comfortable ... i|we|me
        i|we|me ... when|whenever|once you are ready|happy|satisfied|comfortable
        if ... looks|sounds|reads good|right|ok|okay|fine|correct , i|we
        ready ... when|whenever|once|if you are|want|say|give|confirm
        @start|,|and|or|so|then say so|go|yes|when|if|which|QUOTE
        @clause type QUOTE|CODE to continue|go|proceed|confirm
        """,
        topic="proceed",
        after_work="routine",
        sure=IN_BODY,
        unless=(negated,),
        reason="the reply waited for a go-ahead",
    ),
    # Where no work was done yet, what is offered is the work itself.
    Cue(
        "offer",
        "question",
        "must",
        """
        @clause want me|us to
        @clause would|do you like|want
        @start|, shall|should|can|may @we
        ^ want to|help
        ^ would that|this|it be useful|helpful
        @start how about
        say the word
        ready ... if you would
        """,
        topic="proceed",
        after_work="optional",
        sure=IN_BODY,
        unless=(negated, offers_choice),
        reason="the reply offered more work and had no answer",
    ),
    Cue(
        "suggestion",
        "question",
        "optional",
        """
        if you ... i can|could|will|would
        i can|could|will ... if|when|once|whenever|should you
        i can|could|will ... if that|it|this|so|needed|useful|helpful|desired|wanted|preferred
        if|should you would? want|like|prefer|rather|wish me
        if you would? want|like|prefer|rather|wish|agree it|that|them|one|those|this? @stop|too|now
        if you would rather|prefer
        let me|us know if you would|want|prefer|need
        @start tell me if|to
        happy|glad to !help|assist|hear|report|say|be
        @clause i can|could !@talk|only|no|find|have|now|answer|$
        can !@talk|be ... if you want|like|prefer|would|need|wish
        ^|—|; can @deliver|do|@order|@urge
        @clause shout|holler|yell|flag if|when
        ^ if ... , i have|can|could|will
        unless you prefer|want|would|think
        correct|stop me if
        curious what|whether|if|how you
        """,
        sure=IN_BODY,
        doubt=IN_BODY,
        unless=(negated,),
        reason="the reply offered something beyond what was asked",
    ),
    Cue(
        "suggestion",
        "question",
        "optional",
        """
        you like|want|need .. explain|elaborate|clarify|know|discuss|walk|help
        you like|want|need ... any|anything|additional|further|other|else
        ^ want .. explain|elaborate|discuss|walk
        ^ is there anything|something
        ^ anything|any
        ^ what ... next $
        ^ does|do|is this|that|these .. help|sense|look|work|answer|what|better
        """,
        unless=(not_asked, before_any_work),
        firm=True,
        reason="the reply asked whether anything more was wanted",
    ),
    Cue(
        "options",
        "question",
        "must",
        """
        @start option|approach|path a|b|1|2 @label
        @start .. options|choices|alternatives @label|are
        two|three|few|several|couple options|choices|alternatives|approaches
        my lean|pick|vote|preference|inclination
        i would? lean|vote
        we can|could either
        """,
        topic="decision",
        sure=IN_BRIEF,
        doubt=IN_BODY,
        unless=(work_done, answers_question),
        reason="the reply laid out a choice that was not made",
    ),
)
