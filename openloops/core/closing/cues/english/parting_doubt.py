"""Faint cues that forbid archive only where they stand out, as in the parting words of a reply."""

from openloops.core.closing.cues.english.guards.context import (
    as_it_should_be,
    bygone,
    described,
    excused,
    habitual,
    negated,
    supposed,
    whole,
)
from openloops.core.closing.cues.english.guards.lookalikes import (
    tells_effect,
)
from openloops.core.closing.cues.english.guards.prompt import (
    answers_question,
)
from openloops.core.closing.guards import (
    done_later,
    in_long_reply,
    work_done,
)
from openloops.core.closing.table import AT_END, IN_BODY, IN_PROSE, NOWHERE, Cue

PARTING_DOUBT_CUES = (
    Cue(
        "contrast",
        "unfinished",
        "optional",
        """
        but|however|though|although|unfortunately .. is|are|does|do|has|have|can|could not
        but|however|though|although|unfortunately .. still|@trouble|failed|yet
        ^ however|unfortunately|sadly
        , though|however $
        still !@passes|works|work|valid|correct|useful|be|@order|*ed|*s|*ing|#|one|under|to
        still to !be
        remain|remains @stop|to|for|open|@trouble|@undone|blocked
        @start|and|but the rest|remainder !of|is|was
        #|two|three|four|five|some of|out the|of? #|@some
        but there is|are no tests|test|docs|way
        """,
        """
        Better, but the stutter hasn't gone entirely.
        I tried the upload, but it failed.
        Sadly the API has no endpoint for that.
        That only covers one symptom, though.
        The index is still stale until Monday.
        The backend half is still to come.
        Only the docs remain, and only one page remains.
        The rest depends on the API keys arriving.
        Ported 3 out of 5 pages.
        The feature works, but there are no tests for it.
        """,
        reason="the reply qualified its result",
        sure=NOWHERE,
        doubt=AT_END,
        unless=(
            answers_question,
            negated,
            bygone,
            excused,
            supposed,
            described,
            as_it_should_be,
            whole,
        ),
    ),
    Cue(
        "looks-ahead",
        "unfinished",
        "optional",
        """
        until|tomorrow|meanwhile|awaits|except|manually
        !seconds|minutes|hours|days|moments|or|^|so|and|the later
        !as soon
        someone|somebody !else|has|opens|adds
        yet $|,|;|—|to
        is|are|be required|needed|pending !for|by|because|—
        @start next !to|time
        is|are now|still? *ing the|for
        ^ right now
        is untouched $
        ^ separately
        ought to
        needs|need to @order|@urge|@deliver
        is|are @running|@doing now $
        has|have been *ing for
        the .. problem|bug|culprit|gap|catch is
        one problem|issue :
        only the .. exists|exist|works
        at this point|stage
        if you want|would|prefer|like|decide|think|agree
        @start|, once ... @ends|is|are|has
        ^ *ing ... would
        the|obvious|my next job|move|session|check|stage|thing
        ^ after that|this ,|comes
        ^ then we|it|i can|is
        can come|begin|follow|go afterwards|later|next|in|$
        ^ only .. is|are|has|have
        but|, not *ed $
        but does|do nothing
        @some|# to go
        first|one of two|three|four|five @stage|stages|phases|parts|steps|$
        has|have the same|identical @fault
        would not ship|merge|deploy|release
        could do with
        ^ ideally|longer|eventually
        is|are a? dummy|filler|mock-ups|band-aid|made up?
        is|are left over
        not in|on ci|production|prod|staging $
        is|are being *ed $
        can take up to
        ^ on it $
        ^ going to
        """,
        """
        It stays off until you set `MAPS_KEY`.
        I will come back to this later.
        You'd want to rotate that key soon.
        Someone on the data team should confirm the definition.
        Nothing has been posted or closed yet.
        A backfill is required.
        Next step if it recurs is a trace.
        Agents are exploring the codebase now.
        Right now the button only logs to the console.
        The underlying race is untouched.
        Separately, the staging certificate expires on Friday.
        The timeout ought to be configurable.
        You need to create an access token.
        Full suite is running now.
        The soak test has been going for two hours of its twelve.
        The catch is that the cache never expires.
        One problem: the new index doubles the write time.
        Only the UI exists; there's no backend behind it.
        Sections 2–5 are just headings at this point.
        It is ready to ship if you would like.
        Once it is up, go to the console.
        Wrapping it in a transaction would stop that.
        The next job is the data migration.
        After that, the old service can be switched off.
        Then we can wire up the form.
        Caching can come afterwards.
        Only the happy path is covered.
        The release is drafted, not published.
        The button is there but does nothing.
        Eleven files down, nine to go.
        That is the first of three stages.
        The other two call sites have the same bug.
        I wouldn't ship it in this state.
        It could do with a regression test.
        Ideally the config would be validated too.
        The client id is a dummy value.
        About forty type errors are left over.
        It works locally but not in CI.
        The certificate is being issued.
        Records can take up to a day to propagate.
        On it.
        Going to try a different approach.
        """,
        reason="the reply ended by speaking of something still to happen",
        sure=NOWHERE,
        doubt=AT_END,
        unless=(answers_question, negated, bygone, excused, described, habitual),
    ),
    # A short reply or a last sentence has no room for asides: what falls short there is meant.
    Cue(
        "falls-short",
        "unfinished",
        "optional",
        """
        !this|that|it|now|so will|would !now|no|not|only|have|$
        !this|that|it should|could|might|may !now|pass|be|no|not|have|$
        has|have|is|are to
        is|are|was|were|has|have|did not !a|an|the|affected|need|needed|@altered|apply
        do|does not have|match|exist|do|support|handle|cover|include
        ^ a few|handful|couple
        ^ some|several|others
        there is|are a|an !test|related
        @is @running|@doing !$|now|,|as|—|at|end|again|normally|fine
        i only
        the first #|two|three|few|half|part
        """,
        """
        If that looks right, I will apply it.
        You may need a newer compiler.
        `MAPS_KEY` has to be set on the server.
        The store is not safe for production.
        Table 3 depends on data we don't have.
        A handful with circular imports stayed where they were.
        Several pages use the old header.
        There's a race between the two writers.
        I'm moving it up into `main.tsx` now.
        I only changed the English strings.
        I'd fix the first two before merging.
        """,
        reason="the reply spoke of something that was not so, or not yet",
        sure=NOWHERE,
        doubt=AT_END,
        unless=(
            tells_effect,
            answers_question,
            in_long_reply,
            bygone,
            excused,
            supposed,
            described,
            habitual,
        ),
    ),
    Cue(
        "in-part",
        "unfinished",
        "optional",
        """
        half|partially|partway|halfway
        is|are|@start mostly
        is|a partial fix|solution|implementation|$|,
        most of
        staging|dev|locally only $
        """,
        """
        The restore drill is partway through.
        The migration is mostly done.
        It's only a partial fix.
        Most of the 120 lint errors are gone.
        The index is created on staging only.
        """,
        reason="the reply reported only part of the work",
        sure=NOWHERE,
        doubt=AT_END,
        unless=(answers_question, in_long_reply, bygone),
    ),
    Cue(
        "fault",
        "failing",
        "optional",
        """
        !that|which|to|zero|@modal fails|fail|crashes|hangs|leaks|freezes|segfaults|overflows|broke
        @is|looks|seems|appears @trouble
        is|are off by
        returns|gives|getting|throws a|an? errors|401|403|429|500|502|503
        does|do|is|are|will not work|working|load|start|respond|appear|render
        there is|are a|an|@some|# .. @fault
        """,
        """
        `make` fails with a linker error.
        It is stale until the worker is redeployed.
        The numbers are off by about 3% and I can't see why.
        The endpoint returns 500 until the migration is run.
        The threaded cap still won't render.
        There's a race between the two writers.
        """,
        reason="the reply spoke of a fault and not of its repair",
        sure=NOWHERE,
        doubt=IN_PROSE,
        unless=(negated, supposed, bygone, excused, described, done_later),
    ),
    Cue(
        "proposal",
        "deferred",
        "optional",
        """
        would be more|less|better|cleaner|clearer|simpler|safer|faster|easier|enough
        would do|work|make|give|let|avoid|improve
        should !be|now|not|have|i|we|see|fail
        should be *ed
        @we could
        the|a|an .. bug|flaw|regression|inconsistency|oversight !was|and|fix
        is|are|looks|seems wrong|incorrect|broken|missing|redundant|unused|duplicated
        better|cleaner|simpler|right approach|fix|way|option|solution|alternatives :|is|would
        my take|proposal|thoughts|assessment
        suggestion|proposal|sketch|mockup :|$
        what we need
        main|real|only|biggest|like|coverage|test|security a? gap|gaps
        ^ the? gap|gaps $|:
        you could @order|@urge
        but there is|are no
        @we would have|want to
        look|looks|seem|seems valid
        out of date
        """,
        r"""
        It would be safer to pin it.
        An LRU with a cap of 1,000 would do.
        You should restart the daemon.
        Files should be looked up by ID instead.
        I couldn't restore the deleted branch.
        This is a real bug.
        The config is missing the production URL.
        A better approach is a queue.
        My take is a queue.
        Here is a sketch:\n- A queue
        What we need is a queue.
        The real gap is that nothing tests the rollback.
        The gap: no retries.
        You could add a cache.
        The feature works, but there are no tests for it.
        But it would be a separate site, and we'd have to rebuild your design as a theme.
        All three look valid to me.
        The lockfile is out of date, which is why CI is red.
        """,
        reason="the reply named a flaw or weighed a change, and reported no work",
        sure=NOWHERE,
        doubt=IN_BODY,
        unless=(answers_question, negated, habitual, work_done),
    ),
    Cue(
        "trouble",
        "failing",
        "optional",
        """
        @trouble|dropped|blocked|error|regression @stop|@onward
        @be|a|an|the|with @trouble|error
        failed|crashed|errored|died|killed|oom|bug|fails|throws|hangs|leaks|refuses|breaks
        did not
        can|could not
        """,
        """
        `make` fails with a linker error.
        The crash is caused by a stale lock.
        I did not create a commit.
        The server cannot start, and the tests cannot start.
        """,
        reason="the reply spoke of a fault and reported no work",
        sure=NOWHERE,
        doubt=AT_END,
        unless=(answers_question, negated, supposed, bygone, excused, habitual, work_done),
    ),
)
