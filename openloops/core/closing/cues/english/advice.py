"""Cues that the reply found faults, gave a diagnosis or recommended work, and did not act on it."""

from openloops.core.closing.cues.english.guards.context import (
    bygone,
    described,
    excused,
    negated,
    supposed,
)
from openloops.core.closing.cues.english.guards.prompt import (
    no_repair_was_asked,
)
from openloops.core.closing.guards import (
    done_later,
    work_done,
)
from openloops.core.closing.table import AT_END, IN_BODY, IN_BRIEF, IN_PROSE, Cue

ADVICE_CUES = (
    Cue(
        "findings",
        "deferred",
        "must",
        """
        found|spotted|identified|see|noticed|flagged @some|#|a|an .. @fault
        there|here are @some|# .. @fault
        @some|# .. @fault found|identified|stand|worth
        ^ p0|p1|p2 !$
        turned up @some|#|a .. things|@fault
        @some .. @fault|defects|weaknesses ... :
        is a real|genuine .. bug|regression|problem|risk
        """,
        """
        I found three problems that should block the merge and two smaller ones.
        There are 37 more errors under `tests/`.
        Three issues found.
        P1 the lock is taken twice.
        The audit turned up four things:
        One problem: the new index doubles the write time.
        This is a real security risk.
        """,
        after_work="optional",
        sure=IN_PROSE,
        unless=(negated, described, excused, done_later),
        itemises=True,
        reason="the reply listed faults and reported no fix",
    ),
    Cue(
        "unfixed",
        "deferred",
        "must",
        """
        to fix|resolve|address|solve this|it|that|these
        @start best|cleanest|simplest|easiest|recommended|suggested|proposed fix|solution
        the .. fix|solution is to|:
        fix|solution would be
        would|will fix|solve|resolve this|it|that
        here is how to|we|you .. fix
        ^ how to fix
        @fault is coming|caused from|by
        ^ i see|found the @fault|cause
        ^ looking at the ... , ... is|are|has|have
        ^ the .. @fault|cause is that|in|with|:|because
        ^ it looks|seems|appears like|that
        will fail|crash|break ... because
        @we need to
        is|are caused by
        """,
        """
        To fix this, sort the list.
        Simplest fix: sort the list.
        The fix is to sort the list.
        A fix would be to sort the list.
        Sorting would fix it.
        Here is how to fix the order.
        How to fix the order
        We need to sort the list.
        The crash is caused by a stale lock.
        The error is coming from the import.
        I see the issue. The config has no `api_key` field.
        Looking at the logs, the container is out of memory.
        The problem is that the list is empty.
        It looks like the command was interrupted.
        The migration will fail on old data because `email` has duplicates.
        """,
        topic="proceed",
        sure=IN_BODY,
        doubt=IN_BODY,
        unless=(negated, work_done, done_later, no_repair_was_asked),
        reason="the reply was asked for a repair, and only described one",
    ),
    Cue(
        "advice",
        "deferred",
        "optional",
        """
        i would? strongly|still? recommend|suggest|propose|advise
        @we should|must|ought still|now? !@talk|$|only
        @we still|now? need to
        worth a|an|another|@some
        worth re-running|rerunning|validating|confirming|investigating
        worth checking|adding|fixing|doing|filing|testing|trying|running|verifying|considering
        @start|, consider *ing|@det|whether
        would be good|nice|worth|better|wise|safer|cleaner|prudent|best to
        good idea to
        i would do|remove|drop|change|add|start|make|fix|move|replace|rename
        my recommendation|recommendations|suggestion|suggestions
        would fix|solve|resolve this|it|that
        real|underlying|actual cause|problem|bug is
        you|we would need|have to
        should be added|made|extracted|moved|renamed|replaced
        """,
        """
        I recommend that you pin it.
        We should add a cache.
        We need to sort the list.
        Worth a quick look in Safari, since I only had Chromium.
        It is worth investigating.
        It is worth adding a cache.
        Consider adding a cache.
        It would be safer to pin it.
        It is a good idea to pin it.
        I'd change the default and add a test.
        My recommendation is to split the table.
        Sorting would fix it.
        The real cause is in the scheduler.
        We'd need to store the hash as well.
        The string should be made a constant.
        """,
        sure=AT_END,
        doubt=IN_BODY,
        unless=(negated, bygone, supposed),
        reason="the reply recommended work that it had not carried out",
    ),
    Cue(
        "unapplied",
        "deferred",
        "must",
        """
        fix|solution|remedy|workaround|cure would|will|should|needs
        fix|solution is !working|complete|in|on|done|live|correct|sound|good|now|already|*ed
        remedy|workaround|cure is !working|complete|in|done|live|correct|now|already|*ed
        ^ the|one|simplest|easiest|cleanest|best? fix|solution : @order|use|replace
        to fix|resolve|address|solve this|it|that|these
        would|should|will fix|solve|resolve|address|eliminate|prevent
        here is the|my|a .. plan|proposal|approach|outline|fix
        @start the|my? implementation|proposed|migration? plan|proposal @label|is
        @start phase|step 1 @label
        is a|an real|genuine|valid|actual|legitimate? bug|regression|problem|concern
        the|root .. cause|culprit|bug|problem|issue is|:
        @start root cause
        found it|the
        is caused by
        is|are due to
        the fix here is
        """,
        """
        A fix would be to sort the list.
        The fix is to sort the list.
        The cure is to debounce the handler.
        Fix: replace the lock.
        To fix this, sort the list.
        Sorting would fix it.
        Here's my plan for adding multiplayer to the card game.
        The proposal is to split the service in two.
        Phase 1: Schema
        That is a valid concern.
        Root cause: the pods are being OOMKilled.
        I found the cause of the duplicate charges.
        The crash is caused by a stale lock.
        The delay is due to a cold start.
        The fix here is the same.
        """,
        topic="proceed",
        sure=IN_BRIEF,
        doubt=IN_BODY,
        unless=(negated, work_done),
        reason="the reply gave a diagnosis or a plan, and reported no fix",
    ),
)
