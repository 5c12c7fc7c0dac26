"""The loops that no session stated: a pull request of the user's that fails or must be changed."""

from collections.abc import Iterator, Sequence

from openloops.core.github import pulls
from openloops.core.github.pulls import Pull, PullName
from openloops.core.ids import OPEN
from openloops.core.loops.evidence import GITHUB_RULE, SETTLED, Evidence
from openloops.core.loops.loop import Loop
from openloops.core.loops.pulls.sentences import failed_names, standing_of
from openloops.core.loops.seen import FAILED_CHECKS, REQUESTED_CHANGES, is_settled, seen_loops
from openloops.core.text import checksum, one_line
from openloops.core.times import moment, stamp

RULES = (FAILED_CHECKS, REQUESTED_CHANGES)
_SMALLEST_NUMBER = 10_000  # The loops that a session states have shorter numbers.


def number_of(name: PullName, rule: str) -> str:
    """The same on every machine and in every check, since only the pull request decides it."""
    return str(_SMALLEST_NUMBER + checksum(f"{name.url} {rule}") % (9 * _SMALLEST_NUMBER))


def unsettled(name: PullName, stored: Sequence[Evidence]) -> list[Loop]:
    """The loops of a pull request that a session's evidence holds, and does not yet settle."""
    numbers = {number_of(name, rule) for rule in RULES}
    loops = (loop for loop in seen_loops(stored) if loop.number in numbers)
    return [loop for loop in loops if not is_settled(loop, stored)]


def evidence_of(
    session: str, pull: Pull, stored: Sequence[Evidence], now: float, *, is_stated: bool
) -> Iterator[Evidence]:
    """New loops of a pull request, and what has become of its earlier ones.

    `is_stated` says that a session's own open loop is about its failed checks already.
    """
    waiting = {loop.rule: loop for loop in unsettled(pull.name, stored)}
    is_users_to_mend = pull.is_own and not pull.is_archived
    for rule in RULES:
        text, number = _trouble(pull, rule), number_of(pull.name, rule)
        if loop := waiting.get(rule):
            state = SETTLED if _is_over(pull, rule) else OPEN
            note = "" if text else standing_of(pull)
            yield Evidence(session, number, loop.at, state, note, GITHUB_RULE)
            if text:
                yield Evidence(session, number, loop.at, OPEN, text, rule)
        elif text and is_users_to_mend and not (is_stated and rule == FAILED_CHECKS):
            yield Evidence(session, number, _start(pull, rule, stored, now), OPEN, text, rule)


def _trouble(pull: Pull, rule: str) -> str:
    """The text of the loop, or "" if the pull request does not have this trouble now."""
    if pull.ended or pull.unread:
        return ""
    title = one_line(pull.title)
    if rule == FAILED_CHECKS and pull.checks == pulls.FAILED:
        return f"Checks failed on your pull request {pull.name.url}{failed_names(pull)}: {title}"
    if rule == REQUESTED_CHANGES and pull.review == pulls.CHANGES_REQUESTED:
        return f"Changes were requested on your pull request {pull.name.url}: {title}"
    return ""


def _is_over(pull: Pull, rule: str) -> bool:
    """A new push that is still being checked, or that has no checks yet, proves nothing."""
    if pull.ended or pull.unread:
        return bool(pull.ended)
    if rule == FAILED_CHECKS:
        return pull.checks == pulls.PASSED
    return pull.review != pulls.CHANGES_REQUESTED


def _start(pull: Pull, rule: str, stored: Sequence[Evidence], now: float) -> str:
    """A new loop's time. If it was settled before, it must be later than that and than any mark."""
    number = number_of(pull.name, rule)
    if earlier := [moment(one.said_at) for one in stored if one.loop == number]:
        return stamp(max(now, max(earlier) + 1))
    began = pull.checks_ended if rule == FAILED_CHECKS else pull.reviewed
    return stamp(min(began or now, now))
