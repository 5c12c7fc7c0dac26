"""Cues that the reply gives the user an order or a suggestion."""

from openloops.core.closing.cues.english.guards.context import (
    described,
    negated,
    usage,
)
from openloops.core.closing.cues.english.guards.lookalikes import (
    in_case_of_trouble,
    reads_as_report,
)
from openloops.core.closing.cues.english.guards.prompt import (
    answers_how_to,
    answers_question,
)
from openloops.core.closing.guards import (
    in_manual,
)
from openloops.core.closing.table import IN_BODY, IN_BRIEF, IN_PROSE, NOWHERE, Cue

INSTRUCTION_CUES = (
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
        r"""
        Approve it and I'll write the migration.
        Sign in before you can publish.
        Run `rails db:migrate` to apply it.
        Wipe the dev database first or you'll get duplicates.
        To go live
        Before merging, the flag has to go.
        After that, trigger it once manually to confirm.
        Once it is up, go to the console.
        To finish the setup:
        Now run these commands:\n```\nmake\n```
        Paste yours in and run it.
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
        @clause go ahead and|—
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
        """
        Restart it for the change to take effect.
        It is cached, so reload the page.
        Then set a reminder for a minute from now and check that it fires with the app closed.
        Add `MAPS_KEY` to your settings.
        The last part happens at your registrar: add a CNAME record for `www`.
        Reload and you should see it.
        Merge when ready.
        Unlock the key and run `git commit` again.
        Clear your browser cache, then log in again.
        To continue, start a new session.
        🎉 Go ahead and test the checkout flow.
        Sign in before you can publish.
        They take effect after you restart VS Code.
        To verify, open the page.
        Hard refresh and the new icons should show.
        Double check the VAT number, as I copied it from an old PDF.
        Quit and reopen Claude Desktop so it loads.
        Re-execute the cells from the top, since the kernel still holds the old frame.
        In Xcode, enable the "Sign in with Apple" capability under Signing & Capabilities.
        Hit publish once the notes look right.
        Hold BOOT while connecting, then run `pio run -t upload`.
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
        """
        Restart it for the change to take effect.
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
        """
        Add `MAPS_KEY` to your settings.
        Merge it when you're happy.
        Don't merge before the backend PR lands.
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
        """
        You may need to clear the Metro cache.
        You may need a newer compiler.
        I recommend that you pin it.
        You should consider a cache.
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
        ready to complete|deploy|apply|implement|start|publish|submit|send|amend|tag|proceed|run
        you could @urge|@order|consider
        ^ use ... there|here|instead $
        , then !*s|*ed|@past|is|in|on|for the|your|it
        ready ... when|whenever|once|if you
        ^ on|after|when|next|before .. .. , @order|@urge the|your|it|CODE
        ^ _ and _ it|them in|to
        let me|us know if
        """,
        """
        It is ready to test.
        Ready for the next batch when you are.
        You can now delete the backup.
        Feel free to rename it.
        The remaining 60 tests use the old fixtures and have to be ported by hand.
        Restart it for the change to take effect.
        If it still does nothing, paste what the service worker console shows.
        Reload and you should see it.
        The patch is ready to apply with `git am`.
        You could add a cache.
        Use `prefetch_related("items")` there.
        I'd start by extracting the validator, then move the routes.
        Next time you are there, check the log.
        Deactivate and reactivate it in WordPress to create the new table.
        Let me know if you still see it.
        """,
        sure=NOWHERE,
        doubt=IN_PROSE,
        unless=(negated, usage, reads_as_report, answers_question),
        reason="the reply may have left a step for the user",
    ),
)
