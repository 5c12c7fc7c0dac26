"""Cues that the reply leaves a step for the user to take."""

from openloops.core.closing.cues.english.guards.context import (
    bygone,
    described,
    negated,
    supposed,
)
from openloops.core.closing.cues.english.guards.lookalikes import (
    a_way_to_use,
    names_no_users_part,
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
from openloops.core.closing.table import AT_END, IN_BODY, IN_PROSE, Cue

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
        """
        Add `MAPS_KEY` to your settings.
        Enable the API in the console, and the script will work.
        In Xcode, enable the "Sign in with Apple" capability under Signing & Capabilities.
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
        """
        You need to create an access token.
        You will need a developer account.
        The apply has to come from you.
        Two-factor is on for that account, so publishing falls to you.
        You must accept the licence.
        You should not merge yet.
        Both questions need your answer.
        I need a decision from you.
        I left the two hard conflicts for you.
        Sign in before you can publish.
        Action required on the billing page.
        One manual step remains.
        Twelve records need a human to decide.
        Someone with admin rights has to flip the branch protection.
        A maintainer will have to approve the workflow run.
        Someone on the data team should confirm the definition.
        Only you can approve the request.
        All you need to do is sign it.
        Publishing is up to whoever holds the signing key.
        Hardware testing is on you.
        The report is finished; it just lacks your signature.
        Since this is a native change, a fresh build is needed; hot reload won't pick it up.
        Remember to add the signing key.
        Don't forget the changelog.
        Could you send the log
        Please file a request with them for the `billing` namespace.
        """,
        sure=IN_PROSE,
        unless=(negated, answers_how_to, in_manual),
    ),
    Cue(
        "needs-user",
        "handoff",
        "must",
        """
        need|needs|has|have to be *ed|set|run|made
        must be *ed|set|run|made
        """,
        """
        The record has to be added at your registrar.
        The URL must be registered in the console.
        """,
        sure=IN_PROSE,
        doubt=IN_PROSE,
        unless=(names_no_users_part, negated, bygone, supposed, described, answers_question),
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
        ready for your next review|pass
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
        """
        I can start whenever you are ready.
        It is ready whenever you have time.
        The ball is in your court on the pricing copy.
        Next time you are there, check the log.
        You will want to warm the cache.
        You should restart the daemon.
        All set for you to run the migration.
        It is ready for your review.
        Ready for your next review.
        The draft is ready for feedback.
        Over to you.
        `terraform apply` is yours to run.
        It is all yours.
        I don't have access to your hosting, so this part is yours.
        Your move: squash or keep the history.
        It would help to see the console output from your side.
        Make sure the border reaches all four edges.
        They take effect after you restart VS Code.
        Swap in yours before you publish, or signups will go nowhere.
        Run the script yourself.
        Restart required.
        The worker needs a redeploy to pick this up.
        A restart of the daemon is required.
        It has diverged from origin, so a force push is required.
        PR #88 is up and needs one approval.
        Have your DBA run it in the maintenance window.
        The box wants a reboot.
        Rows 14 and 22 are guesses and could use a second pair of eyes.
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
        """
        Assuming CI agrees, this is good to merge.
        It's ready for you to push.
        The change is up for review.
        You can merge once the checks are green.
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
        and|then paste|send|share back|what|me
        and|then paste|share the output|error|errors|log|logs|result|results
        """,
        """
        Let me know when it's a good time and I'll run it.
        Please reload it on your phone and let me know if the links are tappable now.
        Let me know if you still see it.
        Give me the go-ahead and I'll remove the 31.
        Run it and report back.
        Give it a try.
        Have a read and we can go from there.
        Have a click around and see how it feels.
        Pull the branch and try it on your machine.
        Play a round and tell me if the jump feels right.
        You can test it with:
        I'll keep an eye on them.
        Build it on your Mac with `-DUSE_METAL=ON` and send me any errors.
        Reproduce the bug once more and paste the output.
        """,
        topic="try",
        sure=IN_PROSE,
        doubt=IN_BODY,
        unless=(answers_how_to, own_step),
        reason="the reply asked the user to try something and report back",
    ),
)
