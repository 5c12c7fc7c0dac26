"""Cues that work was still under way, or was about to be."""

from openloops.core.closing.cues.english.guards.context import (
    bygone,
    negated,
    supposed,
)
from openloops.core.closing.cues.english.guards.lookalikes import (
    before_the_work,
    came_back,
    only_counts,
    only_talk,
)
from openloops.core.closing.guards import (
    done_later,
    in_heading,
    in_manual,
)
from openloops.core.closing.table import AT_END, IN_BODY, IN_PROSE, Cue

WAITING_CUES = (
    Cue(
        "waiting",
        "waiting",
        "must",
        """
        @start|am|is|are|still|now|,|and waiting on|for|to|until|$
        @start|is|are|am|still|now awaiting
        @we|me will? wait
        standing by
        stay|hang|sit tuned|tight
        bear with me
        have not heard back
        @is still @running|going
        @start|@check|@agent|both|all|two|three .. still running|going
        ^ still @running|working
        @check|@agent|review|reviews|task|training|it|they is|are now? @running
        @stage # is? now? running
        @check running again|now|$
        @is|has|have been? now? queued|underway|ongoing|pending|propagating|in-flight|in-progress
        @is|@start|still in progress|flight
        @is|@start under way
        @running|started|launched|kicked|spawned|dispatched ... in the? background
        kicked off
        workflow|ci|pipeline will build|publish|deploy|release $|and|the|it
        @we will be|get notified|pinged|told|woken|a
        will report|check|circle|follow|get back|up|in
        @we will ... when|once|after|as ... @ends
        ^ when|once ... i will
        once|when|after|as ... @ends ... @we will|can
        should|will finish|complete|land|arrive in|within|by|around|shortly|soon
        should|will be done|ready|complete in|within|by|around|shortly|soon
        @start eta
        results should|will be in
        minutes|hours|min|minute|hour left|remaining
        minutes|hours|min|minute|hour|more|# to go $|,
        no|nothing .. response|reply|result|results|output|word yet
        nothing yet
        nothing .. do until
        will land|merge|deploy|publish|ship|finish|go .. once|when|after
        @check|request|it|job queued|triggered|started|submitted|dispatched @stop|behind|for|at|on
        no answer|response|reply|result|results so far
        ^ holding|pausing|sleeping until|for|while
        in the merge? queue $
        and will continue|report|resume|follow|check|update
        @we have? started the|a ... suite|job|run|build|training|import|migration|deploy|benchmark
        sweep|script|import|backfill|benchmark|scan|download|export is now? @running
        is|are redeploying|deploying|rebuilding now
        let us see|wait
        is|are coming|spinning|starting|booting up
        i will ... when|once|after you
        """,
        """
        The PR is open and waiting for a reviewer.
        Awaiting your decision.
        Now we wait.
        Standing by.
        Hang tight.
        Bear with me while the tests run.
        I've asked the platform team and haven't heard back.
        Vercel is still building the preview.
        Production is still running the old image.
        Still compiling.
        Tests are running in the background.
        Phase 2 is running.
        I wasn't able to get the integration tests running.
        The workflow is queued behind another run.
        The deploy is in progress and should take about five minutes.
        The sweep is under way, with no results so far.
        Kicked off the sweep: 12 configurations covering learning rate, LoRA rank and dropout.
        Tag pushed; the release workflow will build and publish the wheels.
        I will be notified.
        I'll report back with the result, and with the logs if it goes red.
        I'll check the assets when it's done.
        Once you're happy with the outline, I'll write the slides.
        Confirm when the team is ready and I'll push it.
        It should finish in an hour.
        The report will be ready in about ten minutes.
        ETA ten minutes.
        Results should be in by morning.
        The restore is running and has about 40 minutes left.
        Training started, about 3 hours to go.
        No response yet.
        Nothing yet.
        Opened a ticket with AWS; nothing to do until they raise the quota.
        I'll go through the warnings when it's finished.
        Build queued behind two other jobs.
        Holding until the lock is released.
        The PR is in the merge queue.
        I have a monitor on it and will report when it ends.
        I've started the full regression suite; it takes around 25 minutes.
        The sweep is running on 4 GPUs.
        Let's see what CI says.
        The cluster is coming up.
        I'll fold in the comments once you finish.
        The host is redeploying now.
        """,
        sure=IN_BODY,
        unless=(negated, supposed, bygone, only_counts),
        reason="the reply was waiting for something to finish",
    ),
    Cue(
        "delegated",
        "waiting",
        "must",
        """
        ^|i|we have? launched|spawned|dispatched|started .. .. @agent|task|tasks
        ^ spawned|dispatched $|,|:
        @agent|review is|are|was|were|has? been? now? launched|spawned|dispatched
        @agent is|are now|still|actively? active|working|researching|polling|investigating|reviewing
        @agent is|are|was|were tasked|instructed|briefed
        it|they|both is|are actively working
        sent|forwarded|relayed|passed ... to the .. @agent
        i sent ... follow-up|instruction|instructions
        @agent|@stage .. .. dispatched $|(|,|—|with|in
        status : working|running|dispatched
        """,
        """
        I've launched three agents to survey the codebase.
        Spawned.
        Both workers are now launched.
        The test-writing subagent is still working on the form components.
        The worker is tasked with the docs.
        It is actively working.
        I forwarded that to the docs worker.
        I sent a follow-up.
        Phase 2 dispatched.
        Status: working
        """,
        unless=(negated, supposed, bygone, came_back, before_the_work, in_manual),
        reason="the reply handed work to another agent, and had no result",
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
        ^ the .. is|are being built|run|processed|generated|reviewed|restored
        and am *ing
        """,
        """
        We'll know more when the nightly runs.
        If that looks right, I will apply it.
        I'll keep an eye on them.
        Next I'm going to wire the reducer.
        Let me look at how the index is initialized.
        Next I want to see how the router is set up.
        Will resume after lunch.
        Now updating the tests.
        Moving on to Chapter 3 now.
        Now for the tests.
        Time to wire it up.
        #231: `"1M"` parses as one minute, and the reporter expected one month.
        The snapshot is being restored.
        I've pushed the fix and am monitoring the workflow run.
        """,
        sure=AT_END,
        doubt=IN_PROSE,
        unless=(done_later, in_heading, in_manual, supposed, only_talk),
        reason="the reply announced more work",
    ),
    Cue(
        "marked-pending",
        "waiting",
        "must",
        "⏳",
        """
        ⬜ Death animation and key drop
        """,
        sure=IN_PROSE,
        unless=(in_heading,),
        reason="the reply marked something as pending",
    ),
)
