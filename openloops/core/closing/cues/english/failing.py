"""Cues that the work failed."""

from openloops.core.closing.cues.english.guards.context import (
    bygone,
    described,
    excused,
    negated,
    supposed,
)
from openloops.core.closing.cues.english.guards.lookalikes import (
    about_checks,
    no_step_was_named,
    recovered,
)
from openloops.core.closing.guards import (
    fixed_later,
)
from openloops.core.closing.table import AT_END, IN_BODY, IN_PROSE, Cue

FAILING_CUES = (
    # Checks that pass later in the reply say nothing of a push or a deploy that failed.
    Cue(
        "failed-step",
        "failing",
        "must",
        """
        push|deploy|deployment|publish|release|CODE then|again? failed @stop|@onward|twice|due
        push|pull|deploy|deployment|publish|CODE did not complete|succeed
        commit|push|deploy|deployment did not go
        push|deploy|publish|pull is|was blocked|rejected|denied|refused
        attempted|tried ... but it|that|they|both failed|timed
        """,
        """
        Deployment failed at the health check.
        The push did not complete.
        Built the image, but the push was denied.
        I tried the upload, but it failed.
        The commit didn't go through: signing timed out.
        """,
        unless=(no_step_was_named, negated, supposed, bygone, excused, described, recovered),
        reason="the reply said that a step had failed, and not that it later worked",
    ),
    Cue(
        "failing",
        "failing",
        "must",
        """
        still|keeps|keep|kept @fails|@trouble|happening|occurs|reproduces
        still|keeps|keep getting|seeing|throwing|returning .. @fault|#
        still does|do|is|are|will|can? not|no
        continues|continue to fail|crash|hang|throw|error
        @fault|crash persists|persist|remains
        it persists
        fail|fails|failed|failing|crashes|crashed again|too
        same @fault|crash as? before|again
        ^|with|get|getting|hit the? same @fault|crash $
        i|^|but can|could not !find|see|think|tell|say|recommend|stress|be
        @we|@start|but am|was|were|are? unable to
        i|but failed to
        @we|@start|but am|was|were|are not able
        @we|@start am|are? blocked|stuck @stop|on|by|at|because|until|here
        gave|give|giving up
        no luck
        a dead end
        out of ideas
        i have no @secret|way
        @we keep|kept running|hitting|getting
        @we am|are having trouble|difficulty|problems
        edit|edits|change|changes|patch was|were not applied|saved
        i do not have ... @secret|way|tool|tools
        nothing .. i can do
        that|this|it|fix|change|neither did|does not? work|help|fix $|,|—|;|either|it|because
        i have not found a way|fix|solution|cause|workaround
        i am not allowed|permitted|authorized|authorised
        @we hit|reached|exceeded a|the .. limit|quota
        made it|things worse
        keeps stalling|freezing|dropping|restarting|dying|disconnecting
        none|neither of .. fixed|worked|helped|solved
        @check can|could not run|start|connect
        made .. worse
        @is|remains still? blocked on|by
        """,
        """
        The index is still stale until Monday.
        The API keeps returning 403.
        Timing still doesn't close at 100 MHz.
        2 e2e specs continue to fail.
        I applied the fix, but the error persists.
        I cleared the cache and it persists.
        The certificate renewal failed again.
        It is the same error as before.
        Same crash.
        I couldn't restore the deleted branch.
        I was unable to reproduce the crash.
        I failed to start it.
        I wasn't able to fix the memory leak.
        Blocked: no write access to the repo.
        I gave up.
        No luck recovering the spreadsheet.
        I've hit a dead end.
        I'm out of ideas.
        That's the one part of the request I have no way to confirm.
        I don't have access to that bucket.
        There is nothing more I can do.
        My fix didn't work.
        `cargo build` stops with E0502 and I haven't found a way round it.
        I'm not allowed to write outside the workspace.
        I hit the rate limit before the import finished.
        My change made it worse.
        The download keeps stalling at 98%.
        None of these are fixed.
        The server cannot start, and the tests cannot start.
        I'm blocked on the warehouse query.
        I keep running into the same linter error.
        I'm having trouble with this file.
        It seems the edit was not applied.
        """,
        reason="the reply said that something was failing",
        sure=IN_PROSE,
        unless=(supposed, bygone, excused, negated, described, about_checks),
    ),
    Cue(
        "failed-check",
        "failing",
        "must",
        """
        @check|they|@some|# is|are|has|have|now? now|all|both? @fails
        @check ... time|timed|times|errored|errors|erroring out
        @check|it|this|they|code do|does|did|is|are|will not pass|passing|compile|build|work|working
        #|@some failures|errors @stop|remain|left|in
        is|are down $|,|;|—|again|so
        is|are now? broken|blocked|failing|crashing|stuck|unreachable|unavailable
        so|and|but the|that @check|server|process|job crashed|failed|died|aborted
        @is|was|were|got rejected|denied|refused by|with|because|:|$
        permission|access denied
        ❌ !no
        tests|build|suite .. timed out
        @check|request|login|it rejected|denied|refused @stop|by|with
        @check did not complete|finish|succeed|start|go
        exits|exited|dies|died .. with? code|status|error|immediately
        i do not know why
        made no difference $
        broke ... reverted|rolled
        it|app|server|page|service errors|crashes|fails|hangs|dies @stop|out|on|with|at|when
        app|server|service|container|it|page will|does not start|boot|load|launch|open|connect
        @check|merge|rebase|import aborted
        out of disk|memory|space
        @we ran|run into
        @we have? hit a|an .. @fault|snag|wall|roadblock
        was|were|got blocked by
        fix|change|patch did not take|work|help
        but CODE|it does|did|will not compile|build|install|work|run|start
        but can|could not find|get|reproduce|reach|access
        ^ failed to
        failed|died|crashed|aborted partway|midway|halfway
        failed on|for # of
        CODE fails|failed $|,|;|with|on|again
        @check|performance|accuracy|benchmark regressed
        @fault|crash is back
        @fault is the same as before
        keeps climbing|growing|restarting|crashing|failing
        introduced a regression
        hook|server|remote rejected|refuses|refused the
        """,
        """
        The disk filled, so the build crashed.
        The suite timed out.
        The build does not pass.
        Typecheck reports 5 errors.
        Unfortunately the vendor's sandbox is down.
        Three specs are failing after the upgrade.
        Built the image, but the push was denied.
        Permission denied.
        ❌ 4 failed, 120 passed
        Push rejected: the branch is protected.
        The push did not complete.
        The container exits immediately with code 139.
        I don't know why that happens.
        One restart of the pod made no difference.
        The upgrade broke the date picker, so I reverted it.
        It crashes on launch on the older device.
        Applied the patch, and now the app won't start.
        Merge aborted because of conflicts in `schema.rb`.
        Still out of memory at 1024×1024.
        I ran into an authentication error when pushing.
        I hit a snag.
        The request was blocked by the permission settings.
        The fix didn't take: the modal still closes on blur.
        I attempted the upgrade, but `node-sass` doesn't compile on Node 22.
        I looked everywhere but can't find where that string is defined.
        Failed to fetch the index.
        Apply failed partway through with a quota error.
        The scan failed on 31 of the 40 hosts.
        `make` fails with a linker error.
        The benchmark regressed by 30% with this change.
        The crash is back.
        The error is the same as before.
        Memory keeps climbing.
        My change introduced a regression in search.
        The hook rejected the commit.
        """,
        reason="the reply reported a failure and no later repair",
        sure=AT_END,
        doubt=IN_BODY,
        unless=(negated, supposed, bygone, excused, described, fixed_later),
    ),
)
