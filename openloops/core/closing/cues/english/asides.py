"""Prerequisites and risks. Often an aside in a report of success, they count anywhere in it."""

from openloops.core.closing.cues.english.guards.context import (
    as_it_should_be,
    bygone,
    described,
    excused,
    negated,
    supposed,
)
from openloops.core.closing.cues.english.guards.lookalikes import (
    a_way_to_use,
    called_optional,
    names_no_setting,
    not_about_secrets,
    reads_as_report,
)
from openloops.core.closing.cues.english.guards.prompt import (
    answers_how_to,
    answers_question,
)
from openloops.core.closing.guards import (
    in_manual,
    repaired_later,
)
from openloops.core.closing.table import Cue

ASIDE_CUES = (
    Cue(
        "set-secret",
        "handoff",
        "must",
        """
        @clause|to|please|must set|add|put|provide|supply|paste|fill|configure ... your .. @setting
        ^ set|add|configure these|the following? in|to your environment|CODE
        you ... need|must|have|remember to? set|add|configure|provide|create ... @setting
        @setting ... must|needs|need|has|have to? already? be set|added|configured|provided|in
        @setting ... is|are still? not set|configured|defined yet|$|,|in|on
        @clause|to|please replace|swap ... placeholder|placeholders|dummy ... with your|real|the
        @clause|to|please replace|swap ... with your real|actual|own
        ^ set up .. @setting
        sure|remember|forget to set|add|configure ... @setting
        ^ ensure|make sure? that? your .. contains|has|includes
        your CODE file? needs|lacks
        """,
        """
        Add your API key to `.env.local`.
        Set these in your environment:
        You need to create an access token.
        The variable must be set in the Netlify UI.
        The DSN is read from `SENTRY_DSN`, which isn't set in production.
        Replace the placeholder client id with your real one.
        Set up the environment variables.
        Remember to add the signing key.
        Ensure your `.env` contains the API's address.
        Your `.env.local` needs the two new variables.
        """,
        topic="secret",
        firm=True,
        unless=(
            negated,
            described,
            supposed,
            called_optional,
            in_manual,
            answers_how_to,
        ),
        reason="the reply said that a credential or a setting had to be set",
    ),
    Cue(
        "set-secret",
        "handoff",
        "must",
        """
        @clause|to|please|must set|export|define|configure CODE
        @clause|to|please|must add CODE ... to|in|as your|the|CODE|a|vercel|github|ci
        CODE ... must|needs|need|has|have to? be set|added|configured|provided|exported|defined
        CODE is|are still? not set|configured|defined yet|$|,|in|on
        until CODE is|are set|configured|added
        until you set|add|configure
        CODE ... must already? be|exist in
        needs|need|requires CODE to be
        """,
        """
        You'll need to set `STRIPE_KEY` in production before this works.
        Add `MAPS_KEY` to your settings.
        `MAPS_KEY` has to be set on the server.
        The tests can't run: `DATABASE_URL` is not set.
        Emails won't send until `SMTP_URL` is set.
        It stays off until you set `MAPS_KEY`.
        `RELEASE_KEY` and `TAP_TOKEN` must already be in the repository's settings.
        It needs `DATABASE_URL` to be present on the host.
        """,
        topic="secret",
        firm=True,
        unless=(
            names_no_setting,
            negated,
            described,
            called_optional,
            in_manual,
            answers_how_to,
            reads_as_report,
            a_way_to_use,
        ),
        reason="the reply said that a credential or a setting had to be set",
    ),
    Cue(
        "rotate-secret",
        "handoff",
        "must",
        """
        @clause|please|should|must rotate|revoke it|them|the|that|this|these|those|your|any|CODE
        need|want|have|remember|forget|sure to rotate|revoke
        should|must|to be rotated|revoked
        needs|need|recommend|suggest|worth|consider rotating|revoking|rotation
        """,
        """
        The old token was printed in the build log, so please rotate it.
        You'd want to rotate that key soon.
        The database password was in the repository, and should be rotated.
        The key was committed in March, so it needs rotating.
        """,
        topic="secret",
        firm=True,
        unless=(not_about_secrets, negated, in_manual, answers_how_to),
        reason="the reply said that a credential had to be rotated",
    ),
    Cue(
        "migrate",
        "handoff",
        "must",
        """
        @clause|please|must|should run|apply the|this|that|these|your .. migration|migrations
        need|have|remember|forget|sure to run|apply .. migration|migrations
        migration|migrations ... has|have|is|are|was|were not yet? been? run|applied|executed
        migration|migrations .. must|needs|need|has|have to? be run|applied|executed
        migration|migrations|backfill .. is|are still? required|needed|pending|unapplied
        will|still need|needs|require a .. backfill|migration
        i have|did not yet? run|apply|applied .. migration|migrations|backfill
        """,
        """
        Run the migration on production.
        Remember to run the migration on staging.
        The migration has not been applied to production.
        The migration needs to be run.
        A backfill is required.
        migrate | I didn't run the backfill.
        The old rows will need a one-off backfill.
        """,
        topic="migrate",
        firm=True,
        unless=(negated, described, supposed, called_optional, in_manual, answers_how_to),
        reason="the reply said that a migration had to be run",
    ),
    Cue(
        "redeploy",
        "handoff",
        "must",
        """
        need|needs|have|has|remember|forget|sure to be? redeploy|redeployed|republish|re-deploy
        needs|need|requires|require a? redeploy|redeploying|redeployment
        until|unless you redeploy|deploy
        until ... is|are redeployed|deployed
        ^ redeploy in|on|to|the|$
        production|prod is? still runs|running|has|serves|serving|uses|on
        """,
        """
        You need to redeploy the worker.
        The worker needs a redeploy to pick this up.
        Nothing changes until you redeploy.
        It is stale until the worker is redeployed.
        Redeploy in the dashboard.
        Production is still running the old image.
        """,
        topic="deploy",
        firm=True,
        unless=(negated, called_optional, answers_question),
        reason="the reply said that the change was not live until it was deployed",
    ),
    Cue(
        "prerequisite",
        "handoff",
        "must",
        """
        must|should|needs|need|has|have to? be *ed|set|run ... before *ing|you|launch|release
        @setting|machine|account|server must be configured|set|registered|enabled
        you will? need|have to ... before *ing|you|launch|release|it|this
        @no ... until|unless you|someone @order|@urge
        @no ... until|unless a|an|the|your .. admin|maintainer|owner|team
        will not work|fire|run|start|send ... until|unless ... is|are configured|set|added
        ^ one|two thing|things for you to do
        @start for this|it|that to work ... need|needs|must|has|have
        @start before this|it|that|you go|goes|ship|ships|merge|deploy ... must|need|needs|has|have
        has|have|needs|need to be *ed|set|run first|too @stop|and|so
        remove|revert|delete|undo|re-enable it|this|that|them before *ing|you|release
        should|must|to be reverted|removed|re-enabled|restored once|before|when
        ^ do not merge|deploy|release|ship
        ^ i? would? hold off on? merging|deploying|releasing|shipping
        new release is required|needed
        tests|test|checks ... are|is skipped|disabled until
        """,
        """
        The second should be fixed before release.
        Each machine must be configured once.
        You'll need to set `STRIPE_KEY` in production before this works.
        It is in dry-run mode, so nothing is deleted until you flip the switch.
        It cannot comment until an org admin installs the app.
        The hook won't fire unless the signing secret is configured.
        For this to work, the bucket needs public read access.
        Before this goes live, the DNS record has to point at the balancer.
        This depends on #412, which has to be merged first.
        I left some debug logging; remove it before shipping.
        The pin should be reverted once the image is upgraded.
        Don't merge this yet.
        I'd hold off on deploying until the schema is reviewed.
        The package lacks the fix, so a new release is required.
        Those tests are skipped until the key is provided.
        One thing for you to do: create the index in the console.
        """,
        firm=True,
        unless=(
            negated,
            described,
            supposed,
            bygone,
            called_optional,
            in_manual,
            answers_question,
        ),
        reason="the reply named something that had to be done first",
    ),
    Cue(
        "security",
        "deferred",
        "must",
        """
        @setting ... is|are|remains|remain still? in .. history
        @setting .. is|are|was|were|got still? leaked|exposed|committed in|to|publicly|$|,
        is|are|remains still? unauthenticated|unprotected|world-readable|vulnerable
        has|have no auth|authentication|authorization
        is a real? security|production|data-loss risk|hole
        ^ security note|caveat|warning|concern :
        anyone with|who ... can read|access|delete|call|download|write|edit|see|create|trigger
        not safe|secure|suitable for production|prod
        do not ship|deploy|use ... production|prod
        remove|disable|change|protect|replace|restrict ... before|in production|prod|launch
        i have? temporarily? disabled .. auth|authentication|csrf|tls|ssl|rls
        is committed and contains|holds ... @setting
        so anyone can
        so any|every .. user|users|caller|client|visitor|tenant can
        has|needs|must to? be turned|switched back on
        @setting ... is|are now? in the? git|repo|repository|commit history
        ^ security : ... not
        has|have no protection|access control?
        @setting is|are being? logged|stored|sent|printed in plain|plaintext|clear
        @is .. open|exposed|reachable|accessible to|from the? whole|public? internet|world|anyone
        rls|auth|authentication|csrf|tls|ssl .. is|are still? not? disabled|off|bypassed
        rls|auth|authentication|csrf|tls|ssl .. is|are turned|switched off
        rls|auth|authentication|csrf|tls|ssl is|are not enabled|enforced|required
        consider|treat|treating it|them|that|@setting as? compromised|leaked|exposed
        your .. @setting is|are|was|were now? visible|exposed|public
        contains|holds|has a|the|your real|live|production .. @setting
        password|credentials|secret is|are still the? default
        change the default .. password|credentials|login|secret
        """,
        """
        The key is still in the git history.
        The key was committed in March, so it needs rotating.
        The admin route is still unauthenticated.
        The endpoint has no auth, so anyone can call it.
        This is a real security risk.
        Security note: the token never expires.
        Anyone with the link can download the export.
        The store is not safe for production.
        Do not ship this to production.
        Remove the debug login before production.
        I temporarily disabled CSRF checks on the upload form.
        The `.env` file is committed and contains a live key.
        Nothing limits the upload size, so anyone can fill the disk.
        Ownership is never checked, so any user can delete a post.
        Port 5432 is currently open to the whole internet.
        CSRF protection is disabled on that route.
        SSL verification is turned off.
        RLS is not enabled on the table.
        Consider it compromised.
        Your API key is visible in the screenshot.
        `config.json` contains a real password.
        The admin password is still the default one.
        Change the default admin password.
        The token in `deploy.sh` is now in the git history.
        Security: the debug route does not ask for a login.
        The debug route has no protection.
        The session token is logged in plain text.
        The check has to be turned back on.
        """,
        topic="security",
        firm=True,
        unless=(negated, supposed, bygone, described, repaired_later, answers_question),
        reason="the reply warned of a risk that it had not removed",
    ),
    Cue(
        "not-built",
        "deferred",
        "must",
        """
        i have|did not yet? implement|implemented|build|built|wire|wired|finish|finished
        i did not get to|around
        @is stubbed|hardcoded|hard-coded|mocked ... for now
        is|are|was|were not yet? implemented|wired|hooked @stop|up|yet|in|to|because|since|and|so
        @is still|only a|an? placeholder|placeholders|stub|stubs|stubbed|mocked|mock|todo
        @is a? stub|stubs|placeholder|stubbed|mocked|hardcoded|hard-coded|disabled for now
        left|leave|leaving|skipped|skipping|hardcoded|hard-coded|stubbed ... for now
        i have? stubbed|commented out
        returns|return|uses|use|shows mock|fake|dummy|placeholder|hardcoded .. for now
        still uses|use|returns|return|shows mock|fake|dummy|placeholder|hardcoded|sample
        uses|returns|shows mock|fake|dummy|placeholder data|values $
        but .. is|are not handled|supported|covered|implemented
        short of the ... you asked|wanted|set
        @is hardcoded|hard-coded|stubbed|mocked ... with a todo
        i only got|did|finished|managed|covered
        that|this is|covers the first @some|# of
        requirement|part|request is not met|done|implemented|covered
        i have|did not touch|touched|change|changed|fix|fixed ... same @fault
        """,
        """
        I haven't wired up the cancel button.
        I didn't get to the integration tests.
        The tax rate is hard-coded at 20% for now.
        Refunds are not implemented yet.
        The payment step is still a stub.
        XLSX is a stub for now.
        I commented out the failing assertion.
        It returns mock data for now.
        The chart still uses mock data.
        The revenue chart currently uses mock data.
        Tax is hard-coded to 0 with a TODO.
        I only got through half of the strings.
        That's the first two of the five files.
        The API has no filter, so that requirement isn't met.
        I haven't touched the mobile client, which has the same bug.
        The search works, but accents aren't handled.
        Coverage is short of the 80% that you asked for.
        """,
        topic="not-built",
        unless=(supposed, bygone, excused, as_it_should_be, answers_question),
        reason="the reply said that a part was left out or only stubbed",
    ),
)
