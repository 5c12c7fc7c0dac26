"""Cues that work was finished. They earn archive only where no other cue stands."""

from openloops.core.closing.cues.english.guards.context import (
    negated,
    supposed,
)
from openloops.core.closing.cues.english.guards.lookalikes import (
    bare_observation,
    only_looked,
    speaks_for_a_part,
)
from openloops.core.closing.table import AT_END, IN_BODY, Done

WITHDRAWN = Done(
    "withdrawn",
    """
    never mind
    scratch|disregard|ignore that $|,|—|;|:
    @we have? did|done|ran|set|found|*ed it|that|this|them .. myself
    no action is? needed|required ... after all
    no longer needed|necessary ... from you
    """,
    """
    Never mind.
    Scratch that.
    I ran it myself.
    No action is needed after all.
    The key is no longer needed from you.
    """,
)
SIGNED_OFF = Done(
    "signed-off",
    """
    safe|free|fine|ok|okay to close|exit|archive|end|quit @stop|now|here
    safe|free|fine|ok|okay to close|exit|archive|end this|the session|chat|conversation|thread|$
    you can safely? close|exit|archive|end this|the session|chat|conversation|thread
    nothing is? left|remains|remaining|more|further to do @stop|here
    nothing is? pending|outstanding|open|left|remains|remaining @stop|here
    nothing is? needed|required from you
    no loose|open|outstanding ends|items|loops|threads
    """,
    """
    Safe to close.
    It is safe to close this session.
    You can close this session.
    Nothing is left to do.
    Nothing is pending.
    Nothing is needed from you.
    No loose ends.
    """,
    unless=(supposed, negated, speaks_for_a_part),
)
REPAIRED = Done(
    "fixed",
    """
    @clause|i|we|have fixed|resolved|repaired|corrected|solved|patched
    the fix was
    ^ fix|solution : @shipped
    the fix : !@order|use
    the fix adds|moves|makes|replaces|ensures|uses|changes|removes
    ^ this fixes|solves|resolves
    """,
    """
    Fix: changed the flag to `--force`.
    Fixed the time zone bug in reminders.
    The fix was a missing lock.
    The fix: a missing lock.
    The fix adds a lock.
    This fixes the crash.
    """,
    unless=(supposed, negated),
)
PASSING = Done(
    "passing",
    """
    @check|everything|all|they|both|it|#|CODE is|are|have|has? now|all|both|still? now|all? @passes
    @check .. now|all|both pass|passes|passing|green|succeeds
    @be|has now|all|both? fixed|resolved|repaired|corrected|solved|gone
    all|both|@fault .. fixed|resolved|addressed
    now works|work|working|builds|compiles|passes|succeeds
    works|working|builds|compiles|passes now|again|cleanly
    is|are|it now? working $|,|—|as|:
    no longer @fails|throws|leaks|occurs|errors
    """,
    """
    The tests pass, apart from the parser's.
    I added eight Testing Library cases and they all pass.
    Eleven unused imports are gone.
    All three comments are addressed.
    The Godot export for the web now works.
    TypeScript compiles cleanly.
    The inventory system is working.
    I added error handling so the importer no longer crashes on empty rows.
    """,
    unless=(supposed, negated),
)
DONE = Done(
    "done",
    """
    ^|✅ all|both? done|finished|complete|completed|ready|live|clean|sorted|set @stop|and
    ^ all|both _ done|finished|complete
    you|we are all? set|done|good
    ^|✅ @shipped
    i have? now|already|then? @shipped
    we have now? @shipped
    i have? now|already|then? *ed @det|CODE|#|up
    @we have? set|put|cut|reset|kept @det|CODE|up
    @start .. changes made|applied
    @start|is|of what i? changed|did
    what was done|changed|implemented|fixed|added @stop
    ^|i|we ran !into|out
    ^|✅ *ed @det|CODE|#|as
    ^ set|put|cut|reset @det|CODE|up
    """,
    r"""
    Clean.
    All three done.
    You're good to go!
    Added the flag. Does this look right?
    I cleared the cache and it persists.
    We have added a lock.
    I've cut the Docker image from 1.42 GB to 186 MB.
    Changes made:\n- A lock
    What I did not do:\n- The export
    What was done:\n- A lock
    I ran it myself.
    Set up the environment variables.
    """,
    unless=(supposed, negated, only_looked),
)
# An explanation uses these forms too, so they show work done only where they open the reply.
IN_PLACE = Done(
    "in-place",
    """
    :|—|;|and @shipped
    is|are|been now|all|both|already? @shipped|complete|live|ready
    is|are now? in place
    is|are already? up to date
    ^ .. @shipped|complete @stop|and|to|as|in|at|with|cleanly
    all|both .. .. @shipped
    @start .. changes :|$
    ✅
    """,
    r"""
    Removed the debug prints and committed.
    It is ready to ship if you would like.
    Everything is in place and working.
    Nothing to commit; the branch is up to date with origin.
    What is not done:\n- The export
    All three done.
    The estimate is the same in all three; only the certainty changes.
    Natural 20s get a 🎉 and natural 1s get a 💀.
    """,
    unless=(supposed, negated),
)
CHANGED = Done(
    "changed",
    """
    !i now *s|use|show|have|has|is|are|@shipped|*ed
    is|are|will|can now
    ^ now @det|CODE|when|we|you
    is|are .. now $
    no longer
    """,
    """
    We can now proceed with the form.
    Now when a payment fails, the order is marked `failed` and the customer gets an email.
    Perfect, the animation is smooth now.
    The key is no longer needed from you.
    """,
    doubt=IN_BODY,
    unless=(supposed, bare_observation),
)
ALL_CLEAR = Done(
    "all-clear",
    """
    no @fault|changes|change|update was|were? found|needed|necessary|required|$
    no @fault to
    found no @fault
    nothing to commit|fix|change
    is|are harmless|benign
    lgtm
    ^ clean $|—|,
    zero warnings|errors
    looks|look good|fine|correct|right
    you are welcome
    ^ all good
    works as written|expected|intended
    nothing is? blocking
    no further? action is? needed|required|necessary
    """,
    """
    Reviewed the diff and found no issues.
    There are no issues to report.
    Nothing to commit; the branch is up to date with origin.
    That warning is harmless.
    LGTM.
    Clean.
    0 warnings.
    Looks right at all three breakpoints.
    You're welcome!
    All good!
    Your script works as written.
    Nothing is blocking.
    No action is needed after all.
    """,
    unless=(supposed, negated),
)
# Enough to make even a few words an answer.
ANSWERED = Done(
    "answered",
    """
    ^ short answer :
    ^ yes|no|yep|nope|correct|exactly|right|yeah ,|—|$
    is|are|in|at|to|on|uses|returns|means CODE|QUOTE
    is|are|about|on|uses|line|port|version #
    ^ CODE is|returns|means|does|*s
    """,
    """
    Short answer: they are equivalent.
    No, those two indexes aren't redundant.
    The model is saved to `models/gbm.pkl`.
    The branch is 2 commits ahead of origin.
    `make` fails with a linker error.
    """,
    doubt=AT_END,
    unless=(supposed,),
)

DONE_CUES = (WITHDRAWN, SIGNED_OFF, REPAIRED, PASSING, DONE, IN_PLACE, CHANGED, ALL_CLEAR, ANSWERED)
