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
    ^ no further? action|follow-up is? needed|required|necessary $
    no loose|open|outstanding ends|items|loops|threads
    """,
    unless=(supposed, negated, speaks_for_a_part),
)
REPAIRED = Done(
    "fixed",
    """
    @clause|i|we|have fixed|resolved|repaired|corrected|solved|patched
    the fix was
    the fix : !@order|use
    the fix adds|moves|makes|replaces|ensures|uses|changes|removes
    ^ this fixes|solves|resolves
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
    unless=(supposed, negated),
)
CHANGED = Done(
    "changed",
    """
    now *s|use|show|have|has|is|are|@shipped|*ed
    is|are|will|can now
    ^ now @det|CODE|when|@we|you
    is|are .. now $
    no longer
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
    doubt=AT_END,
    unless=(supposed,),
)

DONE_CUES = (WITHDRAWN, SIGNED_OFF, REPAIRED, PASSING, DONE, IN_PLACE, CHANGED, ALL_CLEAR, ANSWERED)
