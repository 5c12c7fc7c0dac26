"""Cues that work was not checked, not shipped, still needed or put off."""

from openloops.core.closing.cues.english.guards.context import (
    bygone,
    described,
    excused,
    negated,
    supposed,
)
from openloops.core.closing.cues.english.guards.lookalikes import (
    needs_no_checks,
)
from openloops.core.closing.cues.english.guards.prompt import (
    answers_how_to,
    answers_question,
)
from openloops.core.closing.table import AT_END, IN_BODY, IN_BRIEF, IN_PROSE, Cue

UNDONE_CUES = (
    Cue(
        "untested",
        "deferred",
        "routine",
        """
        ^|;|—|i|we|but|and have|did not yet? @checked
        ^|:|—|;|(|❌|⚠|⏳ not yet? @checked
        @check|changes|change is|are|was|were|has|have? not yet? been? run|tested|verified|executed
        fix|it|this|that|CODE is|are|was|were|has|have? not yet? been? run|tested|verified
        no .. tests|checks were? run|executed
        nothing is|was|has been? tested
        @is|left|@start|still untested|unverified|unconfirmed|unproven|unvalidated
        i|^|but can|could not @checked
        i|^|but am|was? unable to @checked
        i|^|but am|was? not able to @checked
        @check could not be run|executed
        none of this|it|these has|have|was|is been? run|tested
        """,
        """
        migrate | I didn't run the backfill.
        Not run (no test runner is configured).
        Tests not run (not requested).
        I don't have Excel here, so it hasn't been run.
        No tests were run.
        Nothing has been tested.
        The contract remains unverified on the explorer.
        I couldn't run the migration on staging.
        I was unable to reproduce the crash.
        However, I wasn't able to verify it against the real API.
        Tests could not be executed in this environment.
        None of this has been run.
        """,
        topic="tests",
        sure=IN_PROSE,
        doubt=IN_BODY,
        unless=(supposed, bygone, needs_no_checks),
        reason="the reply said that the work was not checked",
    ),
    Cue(
        "not-shipped",
        "deferred",
        "routine",
        """
        i|it|^|but|and have|did|has not yet? commit|committed|push|pushed|merge|merged
        nothing is|was|has been? committed|pushed|merged
        no commit|commits|push was|were? made|created|performed|yet
        no commit , push|no
        i did|have not create|make|created|made a|any commit|commits
        @start|but|and not pushed|committed $|yet|to|,
        branch|CODE is still ahead
        changes|change|work|edits|commits|commit|fix .. not yet? been? committed|pushed|merged
        changes|work|edits|commits|it|everything is|are|remain|remains still? uncommitted|unpushed
        changes|commits|commit is|are still? local @stop|only|and
        """,
        """
        I haven't pushed.
        Nothing has been pushed.
        No commit was made.
        No commit, push or tag was made.
        I did not create a commit.
        It is committed but not pushed.
        The branch is still ahead by two.
        The changes are not committed.
        The changes are still uncommitted.
        Changes are local only.
        """,
        sure=IN_BODY,
        unless=(supposed, bygone),
        reason="the reply said that the work was not committed, pushed or merged",
    ),
    Cue(
        "not-yet",
        "deferred",
        "must",
        """
        @no ... yet @stop|and|but|so|because|since
        has|have not been *ed|run|made|built @stop
        is|are|has|have not been? @delivered @stop|up|or|to|in|on|anywhere|because|since|and
        ^ only the first ... been|is|are|so
        is|are not connected|hooked|wired to|up|in
        but not @delivered
        neither .. is|are|has in|@delivered|been
        no code has|was been? changed|written $|yet
        """,
        """
        No changes have been made yet.
        Rollback hasn't been rehearsed.
        The changes are not committed.
        Only the first dataset has been processed.
        Auth isn't wired up yet.
        It is committed but not pushed.
        Neither is implemented yet.
        No code has been changed.
        """,
        sure=AT_END,
        doubt=IN_BODY,
        unless=(supposed, bygone, described),
        reason="the reply said that something had not happened",
    ),
    Cue(
        "requirement",
        "deferred",
        "must",
        """
        still|will need|needs|require|requires
        will|still have|has to
        need|needs|has|have to be *ed|@delivered|@past|set|run|made|put|rebuilt
        must|should be reviewed|restarted|run|rerun|verified|tested|confirmed|revisited
        must|should be @delivered|added|removed|replaced|changed|set ... before|first
        needs|need *ing|review|approval|attention|verification|confirmation|work|fixes|re-auth
        will not ... until|unless
        is|are still required|needed|necessary !for|by|because
        until ... is|are run|set|added|applied|restarted|merged|configured|dispatched|fixed
        is|are still .. until
        is|are not set|configured|installed|enabled in|on|$
        """,
        """
        You will need a developer account.
        That will have to be a separate change.
        `MAPS_KEY` has to be set on the server.
        Both servers must be restarted for the new certificate.
        The second should be fixed before release.
        The existing tokens will need reissuing.
        Emails won't send until `SMTP_URL` is set.
        A signature is still required.
        The index is still stale until Monday.
        The tests can't run: `DATABASE_URL` is not set.
        """,
        sure=AT_END,
        doubt=IN_BODY,
        unless=(negated, bygone, supposed, described, answers_how_to),
        reason="the reply named something that had yet to be done",
    ),
    Cue(
        "requirement",
        "deferred",
        "routine",
        """
        you need @det|CODE
        may|might need|require
        must be *ed|set|run|made
        needs|need a|an|another|more|further|some|its
        only .. after|once a|the|you ... restart|restarted|redeploy|deploy|deployed|merged
        live|up|effect|apply|applies .. on|after|at the? next
        will ... once this|it|that|the ... merged|deployed|restarted|released|published
        only _ once|after ... is|are|has|have
        until you|someone
        once|after you !@modal|see|know|understand|realize|realise|notice
        """,
        """
        You need a licence.
        You may need a newer compiler.
        Each machine must be configured once.
        It applies only after the service is restarted.
        It applies on the next `terraform apply`.
        They'll show up once this is merged to main.
        It only starts once the queue is created in the console.
        It stays off until you set `MAPS_KEY`.
        They take effect after you restart VS Code.
        """,
        sure=IN_BRIEF,
        doubt=IN_BODY,
        unless=(negated, bygone, supposed, described, answers_question),
        reason="the reply named something that had yet to happen",
    ),
    Cue(
        "put-off",
        "deferred",
        "must",
        """
        come|circle|get|go back to .. later|tomorrow|after|when|once
        for|until later|tomorrow @stop|and|but|so|since|because
        for|in another|next session|day|time|pass
        @we have|am|are? deferred|postponed|punted|parked|shelved|skipped|deferring|skipping
        @we have|am|are? held|holding|hold off|back
        @we have|am|are? stopped|paused|stopping|pausing here|at|before|after|there|short|because
        @start stopping|pausing|stopped|paused here|at|before|for|after|there
        @is|was|were|and|plan postponed|parked|shelved|deferred @stop|to|until|for|at
        on hold
        left|added|with|marked a|as|some|@some? todo|todos|fixme
        @is still hardcoded|hard-coded
        as a stopgap|stop-gap|band-aid
        @we can|could ... tomorrow|later|next $|time|week
        stopping point
        to .. another time|day $
        ^ skipped|missing @label
        """,
        """
        I will come back to this later.
        The export is for tomorrow.
        Hyperparameter tuning is for another day.
        I skipped the flaky spec to get the build out.
        I held back on the destructive part.
        I stopped short of deleting anything.
        Stopping here.
        The export is postponed.
        The merge is on hold until it reports.
        I left a TODO where the retry belongs.
        The port is still hardcoded.
        Pinned `urllib3` as a stopgap.
        We can tackle the exporter tomorrow.
        Good stopping point.
        The remaining 9 are listed in `dead.md` to go through another time.
        Skipped: the export.
        """,
        topic="not-built",
        sure=AT_END,
        unless=(negated, excused),
        reason="the reply put work off",
    ),
    Cue(
        "follow-up",
        "deferred",
        "optional",
        """
        for|in|as|to|into a|the|another later|future|follow-up|next pr|pass|session|ticket|iteration
        for|in|as|to a follow-up
        can|could wait @stop|until|for
        for this round|pass|iteration
        is|as a separate job|task|piece|effort|project
        proper|real|permanent|long-term|full|right fix|solution is|would|needs|will
        next thing to try|do|check
        """,
        """
        I've recorded these in `TODO.md` for the next session.
        As a follow-up, the old helpers could be deleted.
        The export can wait.
        I left out the animations for this pass.
        CI config is a separate job.
        The proper fix is to upgrade `botocore`.
        Regularisation or more data would be the next thing to try.
        """,
        sure=AT_END,
        unless=(negated, excused),
        reason="the reply left something for a later change",
    ),
)
