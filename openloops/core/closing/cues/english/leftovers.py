"""Cues that work was left over."""

from openloops.core.closing.cues.english.guards.context import (
    bygone,
    excused,
    negated,
    supposed,
)
from openloops.core.closing.cues.english.guards.lookalikes import (
    held_back_on_purpose,
    only_possible,
)
from openloops.core.closing.table import IN_BODY, IN_PROSE, Cue

LEFTOVER_CUES = (
    Cue(
        "leftovers",
        "deferred",
        "must",
        """
        @start what is left|remaining|missing|outstanding|pending|still
        @start what remains
        ^ todo|todos|fixme
        @start left|still|yet to do|be|go|@deliver|@order
        @start still open|missing|needed|outstanding|pending|left|todo
        ^|❌|⚠|⏳ not done|included|covered|addressed|fixed|started|implemented|handled
        remaining|outstanding|leftover @work|@fault|todo|todos is|are|:|$
        @work|@fault|@some|#|rest|todos remain|remains @stop|to|is|are|for
        @work|@fault|@some|#|rest|todos remaining|left|outstanding @stop|to|is|are|for
        all that is? left|remains
        only .. left|remaining|remains @stop|is|to|are
        remain|remains|left|yet to be|do|@deliver|@order
        remain|remains|still open|outstanding|@undone|todo|unchecked
        still have|has|need|needs to|*ing
        loose end|ends
        that leaves
        @work|@fault|@some|# is|are still? outstanding|unresolved|unfixed|unaddressed
        there is|are outstanding|unfinished|remaining
        ^ the remaining|other # ... still|later|another|need|needs
        last|final|only|remaining step|thing|piece|bit|task is|:|left|would
        @is still to come|do|be
        the rest|others|remainder will|need|needs|still
        the other|remaining .. still|need|needs
        @is still on the list
        comes|come later|next $|,|;|—
        @is the next|remaining piece|thing|job|chunk|part|stage|task
        @is next $|,|;|—|up
        !easy|easier|hard|harder|simple|simpler to follow|come $|,|;|later|next|once|soon
        is|are outstanding|pending $|,|;|—
        with one|two|an|a exception|exceptions
        there is|are #|@some more
        @work|@fault to address|fix|resolve before
        ^ address|fix|resolve the .. @work|@fault
        @some|# unfinished|outstanding|remaining|missing @work :
        there is|are still .. .. @fault|failing|@work
        @we still have .. .. @fault|failing|@work
        still need|needs work|fixing|attention|updating|implementing
        ^ remaining|outstanding @work includes|include|involves
        with required changes
        ^|: request|requesting changes $
        @fault|crash|cause is|are still there|present
        does|do|did not fix|address|solve the root|underlying|real
        has|have @some|# unresolved|unanswered|unaddressed|failing
        ^ now|next ,? @we need|have to
        ^ @we should|must now|next
        @fault down to #
        """,
        """
        What's left
        What remains is wiring the form to the API.
        TODO handle empty files.
        Still to do: password reset and email verification.
        Still outstanding
        Not implemented on Android.
        The remaining work is mostly in the reporting module.
        One manual step remains.
        There are two tasks left.
        All that's left is `git push`.
        Only the docs remain, and only one page remains.
        That and the man page entry are left to do.
        The push handler still needs to be fixed.
        One loose end is the docs.
        That leaves the exporter and the docs.
        Two problems are outstanding: the carousel and the alt text.
        There is unfinished work on the branch.
        The remaining 7 need manual review.
        The last step is enabling Pages in the repo settings.
        The backend half is still to come.
        The rest will need another pass.
        Presence cursors are also still on the list.
        Cleanup of the old flags comes later.
        That's the remaining chunk of this task.
        Items 1 and 2 go together and are next up.
        Validation, rate limiting and docs are outstanding.
        Done, with one exception: the Safari date bug.
        There are 37 more errors under `tests/`.
        There are three items to fix before launch.
        Address the open items.
        There are two unfinished pieces:
        There are still some linter errors in `api.py`.
        We still have a few issues in the parser.
        The Windows build still needs work.
        Now we need to do the same for the other engines.
        We should now update the tests.
        This gets us from 42 errors down to 7.
        Remaining work includes the settings page.
        The underlying race is still there.
        This works around the crash but doesn't fix the root cause.
        The pull request has 3 unresolved comments.
        Approve with required changes.
        Verdict: request changes.
        """,
        sure=IN_BODY,
        unless=(negated, bygone, excused, only_possible),
        itemises=True,
        reason="the reply listed work that remained",
    ),
    Cue(
        "next-steps",
        "deferred",
        "must",
        """
        @start .. next step|steps|action|actions|task|tasks|up|move|phase is|are|would|for|will
        @start up? next —|$|is
        ^|; next , !@we|the|it|*ed
        ^|; next , @we will|need|should|can|am|are
        coming next|soon|later
        to pick up next
        @start next step when|if|once|after
        ready for|to .. @stage #
        ready for|to .. next @stage
        ready to|for implement|implementation|proceed|continue|begin
        we can now? proceed|continue|move
        """,
        """
        The next step is to run it on the full set.
        Up next is the checkout flow.
        Next, wire the form.
        Next, we need the form.
        Sorting is coming next.
        The form is the one to pick up next.
        Next step if it recurs is a trace.
        It is ready for phase 3.
        Ready for the next batch when you are.
        Ready to begin on the API layer.
        We can now proceed with the form.
        """,
        topic="proceed",
        after_work="routine",
        sure=IN_BODY,
        unless=(negated, bygone),
        itemises=True,
        reason="the reply named what came next",
    ),
    Cue(
        "not-done",
        "deferred",
        "must",
        """
        not yet !@checked
        ^|;|—|i|we have|did not @deliver|@delivered
        i ... but|and have|did not @deliver|@delivered
        ^ @shipped ... but|and have|did not @deliver|@delivered
        @clause|i|we have not been able
        i have|did not ... yet
        ^|:|—|;|❌|⚠|⏳ not @delivered
        no changes|code|files|edits|fix have|were|was|has? been? made|applied|changed|written yet
        nothing is|was|has been? applied|deployed
        not all|everything|quite|entirely is? done|finished|complete|there|working|green|fixed
        not safe to
        not ready to|for merge|ship|deploy|close|release|production|review
        @is|left unimplemented|unfinished|unresolved|unaddressed|unfixed|incomplete|unapplied
        @is|left undecided|half-done|half-finished|wip|tbd|unanswered
        partially|partly|mostly|almost|nearly|half|halfway done|complete|fixed|implemented|there
        ran|run out of time|context|budget|tokens
        but|though|although i did|have not !@checked|touch|change|find|need|see
        @is|was|were untouched|unchanged|unedited|untranslated so far
        before stopping
        ^ no code? changes|edits made|applied $
        which|that i have|did not
        @start progress : #
        nothing was|got built|installed|run|created|written|sent|uploaded|saved
        nothing is|was implemented|built|wired
        ^ no changes|edits have|were been? made|applied $
        so i have|did not change|changed anything
        everywhere|everything|all except
        done|complete|finished|works|working|pass|passes|passing|green|fixed|set ,|—? except
        done|complete|finished|works ,|—? apart|aside|other from|than
        working|pass|passes|green|fixed ,|—? apart|aside|other from|than
        all|everything .. except|but for? the|one|two|CODE|#|@some
        """,
        """
        It's faster, though not yet within the budget you set.
        I didn't get to the integration tests.
        One thing I noticed but didn't fix is the unescaped title.
        Added the form but did not wire it.
        I haven't been able to fix the layout shift.
        I haven't changed any code yet.
        Not implemented on Android.
        No changes have been made yet.
        Nothing has been applied.
        Not everything is done.
        It is not safe to close.
        It is not ready for production.
        There is unfinished work on the branch.
        The parser is half-finished.
        Firefox support is partly there.
        I ran out of time.
        Part one is right, but I haven't cracked part two.
        The tablet layout is untouched so far.
        I got through the first 300 rows before stopping.
        No code changes made.
        You mentioned a second bug, which I haven't looked into.
        Progress: 8/12 endpoints migrated.
        Nothing was written to `build/web`.
        Docker isn't installed here, so nothing was built.
        Dark mode works everywhere except the embedded map.
        It mostly works, except on rotation.
        Translation finished apart from the appendix.
        The tests pass, apart from the parser's.
        The `.env` file is created with everything except `OPENAI_API_KEY`, which is blank.
        No changes have been made.
        The workspace is read-only, so I haven't changed anything.
        """,
        sure=IN_PROSE,
        unless=(supposed, bygone, excused, held_back_on_purpose),
        reason="the reply said that part of the work was not done",
    ),
)
