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
    offers_no_extra,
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
        @clause pick|choose one .. :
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
        """
        I need you to tell me which is live.
        Let me know which database you're targeting.
        Let me know how you want it named.
        Let me know.
        Which would you prefer?
        One open point: whether `archive()` should be public.
        Your call, as the repo is public.
        The name is up to you.
        The commit is yours to make.
        Pick one of the two names.
        Pick one name: Inbox or Queue.
        Tell me which one you like and I'll build it.
        Both questions need your answer.
        The changes are local and uncommitted, waiting on your review.
        I need a decision from you.
        Before I touch the schema I need to know whether anything else reads `legacy_id`.
        A decision is needed on the retention period: 30 or 90 days.
        I wanted to check with you first.
        I wonder whether you want the old ids kept.
        They differ in timezone handling, so I didn't want to guess which one wins.
        Please confirm.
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
        @some|# things|points ... you to decide|confirm|choose
        """,
        r"""
        Questions for you:
        One open question is the name.
        I have two questions before starting:\n- The name
        Awaiting your decision.
        Both questions need your answer.
        Two things I'd like you to decide:\n1. Whether the v1 endpoints go.\n2. Whether this is 2.0.
        """,
        topic="decision",
        sure=IN_BODY,
        unless=(negated, described, settled_title),
        firm=True,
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
        me|i to? implement|apply|make this|these|that|those|it !$|for|to|*able|*al
        me|i to? implement|apply this|these|that|those|it $
        me|i to? run|apply .. migration|migrations|backfill
        me|i to? rotate|revoke .. @setting
        me|i|we .. proceed|continue|move|go on? to the next
        """,
        """
        Shall I proceed?
        Shall we move on to phase 2?
        Ready for me to start on the dashboard?
        Shall I go ahead with that?
        Want me to carry on?
        Would you like me to implement this plan?
        Want me to apply it?
        Want me to run the migration against staging?
        Shall I rotate the key?
        May I proceed to the next sub-task?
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
        ^ approve|confirm it? and i will
        unless you object|say|disagree|tell|redirect
        when|whenever|once you are ready|happy|satisfied|comfortable ... i|we|me
        i|we|me ... when|whenever|once you are ready|happy|satisfied|comfortable
        if ... looks|sounds|reads good|right|ok|okay|fine|correct , i|we
        ready ... when|whenever|once|if you are|want|say|give|confirm
        @start|,|and|or|so|then say so|go|yes|when|if|which|QUOTE
        @clause type QUOTE|CODE to continue|go|proceed|confirm
        know if|whether|when ... me|i to? proceed|continue|start|begin
        know if|whether|when ... me|i to? go ahead
        ready to commit|push|merge|deploy if|when|whenever
        if|once you confirm|approve
        """,
        """
        Reply "yes" and I'll remove them.
        Give me the go-ahead and I'll remove the 31.
        On your go I'll start with phase one.
        Confirm and I will run it.
        I will drop it unless you object.
        Once you're happy with the outline, I'll write the slides.
        I can start whenever you are ready.
        If that looks right, I will apply it.
        Ready for the next batch when you are.
        Either is fine by me, so just say which.
        Type "continue" to go on anyway.
        Let me know if you want me to continue with the next file.
        Let me know if you want me to go ahead.
        Ready to commit if you'd like.
        I'll do the other four if you confirm the format.
        """,
        topic="proceed",
        after_work="routine",
        sure=IN_BODY,
        unless=(negated,),
        reason="the reply waited for a go-ahead",
    ),
    Cue(
        "offer",
        "question",
        "must",
        """
        me|i to? fix|address|resolve @det
        """,
        """
        Want me to fix that?
        """,
        topic="proceed",
        after_work="routine",
        sure=IN_BODY,
        unless=(not_asked,),
        reason="the reply offered to fix a fault that it had found",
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
        """
        Want me to walk through it?
        Would you like me to explain the cache?
        Shall we move on to phase 2?
        Want to try the beta?
        Would that be useful to add?
        How about calling it `Workspace` instead.
        Say the word and I'll tag the release.
        It is ready to ship if you would like.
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
        i can|could|will ... if|should you
        i can|could|will ... if that|it|this|so|needed|useful|helpful|desired|wanted|preferred
        if|should you would? want|like|prefer|rather|wish me
        if you would? want|like|prefer|rather|wish|agree it|that|them|one|those|this? @stop|too|now
        if you would rather|prefer
        let me|us know if you would|want|prefer|need
        @start tell me if|to
        happy|glad to !help|assist|hear|report|say|be
        @clause i can|could !@talk|only|no|find|have|now|answer|$
        can !@talk|be ... if you want|like|prefer|would|need|wish
        @clause shout|holler|yell|flag if|when
        ^ if ... , i have|can|could|will
        unless you prefer|want|would|think
        correct|stop me if
        curious what|whether|if|how you
        """,
        """
        If you want, I can add infinite scroll next.
        I can start whenever you are ready.
        I'll commit if it comes back clean.
        If you want me to split it, ask.
        If you'd rather keep snake_case, I'll switch them back.
        Lmk if you want the plots exported as SVG.
        You should see the new tab after restarting; tell me if not.
        Happy to add a toggle in the navbar too.
        I can split it if you prefer.
        Shout if it looks off.
        The old branch is still around, and I'll delete it unless you want it kept.
        Correct me if that's wrong.
        Curious what you think of the ending.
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
        you like|want|need ... any|anything|additional|further|else
        ^ want .. explain|elaborate|discuss|walk
        ^ is there anything|something
        ^ anything|any
        ^ what ... next $
        ^ does|do|is this|that|these .. help|sense|look|work|answer|what|better
        """,
        """
        Would you like me to explain the cache?
        Added the flag. Do you want any other formats?
        Want me to walk through it?
        Is there something to rename?
        Any tweaks to the wording?
        Added the flag. What should the flag do next?
        Added the flag. Does this look right?
        """,
        unless=(not_asked, before_any_work),
        firm=True,
        reason="the reply asked whether anything more was wanted",
    ),
    Cue(
        "suggestion",
        "question",
        "optional",
        """
        want|like|shall|should me|i
        """,
        """
        Want me to also update the changelog?
        """,
        firm=True,
        unless=(not_asked, offers_no_extra),
        reason="the reply offered something beyond what was asked",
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
        we|you can|could either
        """,
        r"""
        Option A: poll the queue.
        Our options:\n- A queue
        Three approaches, none of them successful.
        My pick is the queue.
        I lean towards Postgres, but you know the ops side better.
        We can either poll or push.
        """,
        topic="decision",
        sure=IN_BRIEF,
        doubt=IN_BODY,
        unless=(work_done, answers_question),
        reason="the reply laid out a choice that was not made",
    ),
)
