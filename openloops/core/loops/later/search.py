"""Finding, for each loop, the first session that bears on it."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import nextafter
from typing import NamedTuple

from openloops.core.ids import OPEN
from openloops.core.loops.evidence import SETTLED
from openloops.core.loops.later import branches, checks, commands, plans, prompts, successors
from openloops.core.loops.later.parts import LeftLoop, Outcome, StoredSession
from openloops.core.loops.later.restated import RESTATED
from openloops.core.text import checksum

# Where several apply to one session, the first is shown.
RULES = (
    checks.CHECK_PASSED,
    commands.COMMAND_RUN,
    successors.RESUMED,
    successors.PLAN_APPROVED,
    successors.INHERITED,
    successors.FROM_DIGEST,
    RESTATED,
    prompts.SENT_AGAIN,
    plans.PLAN_FILE,
    plans.SLASH_COMMAND,
    plans.PHASE,
    branches.SAME_BRANCH,
)
_BY_A_LINK = (
    successors.RESUMED,
    successors.PLAN_APPROVED,
    successors.INHERITED,
    successors.FROM_DIGEST,
)


class EvidenceFound(NamedTuple):
    session: StoredSession
    outcome: Outcome


def keys_of_loop(left: LeftLoop) -> set[str]:
    """They are checksums, so that a cache of them holds none of a session's words."""
    return {_key(rule.name, key) for rule in RULES for key in left.keys(rule)}


def keys_of_session(later: StoredSession) -> set[str]:
    return {_key(rule.name, key) for rule in RULES for key in later.keys(rule)}


def _key(rule: str, key: str) -> str:
    return format(checksum(f"{rule} {key}"), "x")


def first_evidence(
    loops: Iterable[LeftLoop], sessions: Iterable[StoredSession]
) -> dict[LeftLoop, EvidenceFound]:
    """The session that began first, of those that bear on each loop.

    Choosing by a fixed order makes the result the same in whatever order the sessions arrived. It
    also lets a loop leave the search at once, which keeps the cost near linear.
    """
    waiting = deque(sorted((left for left in loops if left.time), key=lambda left: left.time))
    index: defaultdict[str, deque[LeftLoop]] = defaultdict(deque)
    found: dict[LeftLoop, EvidenceFound] = {}
    indexed = 0
    for later in sorted(sessions, key=lambda session: session.order):
        while waiting and waiting[0].time <= later.ended:
            for key in keys_of_loop(waiting[0]):
                index[key].append(waiting[0])
            waiting.popleft()
            indexed += 1
        if indexed == len(found):
            continue  # Its digest need not be read.
        for left in _candidates(index, later, found):
            if outcome := judge(left, later):
                found[left] = EvidenceFound(later, outcome)
    return found


def _candidates(
    index: Mapping[str, deque[LeftLoop]], later: StoredSession, found: dict[LeftLoop, EvidenceFound]
) -> set[LeftLoop]:
    """A session that ended with a loop's very turn is a copy of that loop's, and did nothing after.

    Only a link between the two can then matter. Trying all rules on many copies would be quadratic.
    """
    candidates: set[LeftLoop] = set()
    for rule in RULES:
        until = later.ended if rule in _BY_A_LINK else nextafter(later.ended, 0)
        for key in later.keys(rule):
            if loops := index.get(_key(rule.name, key)):
                candidates.update(_still_sought(loops, until, found))
    return candidates


def _still_sought(
    loops: deque[LeftLoop], until: float, found: dict[LeftLoop, EvidenceFound]
) -> Sequence[LeftLoop]:
    """The loops of a list that were said by `until`. Those with evidence leave the list."""
    sought = []
    while loops and loops[0].time <= until:
        if (left := loops.popleft()) not in found:
            sought.append(left)
    loops.extendleft(reversed(sought))
    return sought


def judge(left: LeftLoop, later: StoredSession) -> Outcome | None:
    """What one session shows of one loop."""
    own = left.session
    if later.id == own.id or not later.is_in_project_of(own):
        return None
    # A branch leaves its parent open. And no list would show what a script has left unfinished.
    is_branch = later.row.get("branched_from") == own.id and own.row.get("went_on_in") != later.id
    is_hidden = later.row["scripted"] and not own.row["scripted"] and later.row["state"] == OPEN
    for outcome in _outcomes(left, later):
        if outcome.state == SETTLED or not (is_branch or is_hidden):
            return outcome
    return None


def _outcomes(left: LeftLoop, later: StoredSession) -> Iterator[Outcome]:
    for rule in RULES:
        is_candidate = not left.keys(rule).isdisjoint(later.keys(rule))
        if is_candidate and (outcome := rule.judge(left, later)):
            yield outcome
