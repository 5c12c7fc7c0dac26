"""From a loop that a session stated, and what GitHub answered, to a piece of evidence."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from openloops.core.digest.pulls import LEEWAY
from openloops.core.errors import Problem
from openloops.core.github import pulls, reason
from openloops.core.github.pulls import BranchName, Lookup, Pull
from openloops.core.ids import OPEN
from openloops.core.loops.evidence import GITHUB_RULE, SETTLED, Evidence
from openloops.core.loops.pulls.meant import Meant, has_branch_of_its_own
from openloops.core.loops.pulls.request import AWAITS_CHECKS, FAILS_CHECKS, TO_MERGE, TO_OPEN
from openloops.core.loops.pulls.sentences import day_of, ending_of, not_checked, standing_of
from openloops.core.text import regex
from openloops.core.times import moment

# Checks that ended longer than this before a session waited for some are not the ones it meant.
_JUST_ENDED = 3600
_SEVERAL = r"(?i)\b(?:PRs|pull requests|both|all|them|stack)\b"
_DESTINATION = r"(?i)\b(?:into|onto|(?:merged?|back|path) (?:to|on)) (?:the )?[`'\"]?([\w./-]*\w)"
_KNOWN_MERGED = r"(?i)(?:\d|\b(?:is|was|were|already|been|I)) merged\b"


class Answers(NamedTuple):
    """Each lookup is in one of these. A number that belongs to an issue has no pull request."""

    found: Mapping[Lookup, Sequence[Pull]]
    failed: Mapping[Lookup, Problem]


def evidence_on(session: str, meant: Meant, answers: Answers) -> Evidence:
    """If the loop stays open and there is nothing to say, the sentence is empty."""
    state, sentence = _judged(meant, answers)
    return Evidence(session, meant.loop.number, meant.loop.at, state, sentence, GITHUB_RULE)


def pulls_of(meant: Meant, answers: Answers) -> list[Pull]:
    """Of the pull requests that were looked up for a loop, those that it is about."""
    said = moment(meant.loop.at)
    found = [pull for lookup in meant.lookups for pull in answers.found.get(lookup, ())]
    if meant.is_named:
        return [pull for pull in found if pull.created <= said + LEEWAY]
    # One that had ended by then is not what the loop waited for.
    found = [pull for pull in found if not 0 < pull.ended < said - LEEWAY]
    if any(isinstance(lookup, BranchName) for lookup in meant.lookups):
        return _first_of_branch(meant, found)
    if regex(_SEVERAL).search(meant.loop.text):
        return found
    if of_branch := [pull for pull in found if pull.head == meant.branch]:
        return of_branch
    if has_branch_of_its_own(meant.branch):
        return [pull for pull in found if pull.base == meant.branch]
    return found


def _first_of_branch(meant: Meant, found: Sequence[Pull]) -> list[Pull]:
    """A stranger's fork can have a branch of the same name, so only the user's own count."""
    said = moment(meant.loop.at)
    own = sorted((pull for pull in found if pull.is_own), key=lambda pull: pull.created)
    if meant.request == TO_OPEN:
        return [pull for pull in own if pull.created >= int(said)][:1]
    if meant.request == TO_MERGE:
        return own[:1]
    return [pull for pull in own if pull.created <= said + LEEWAY][:1]


def _judged(meant: Meant, answers: Answers) -> tuple[str, str]:
    if meant.doubt:
        return OPEN, not_checked(meant.doubt)
    for lookup in meant.lookups:
        if lookup in answers.failed:
            return OPEN, not_checked(reason(answers.failed[lookup]))
    about = pulls_of(meant, answers)
    proofs = [_proof(meant, pull) for pull in about]
    names_an_issue = meant.is_named and len(about) < len(meant.lookups)
    if about and all(proofs) and not names_an_issue:
        return SETTLED, " ".join(proofs)
    return OPEN, " ".join(map(standing_of, about))


def _proof(meant: Meant, pull: Pull) -> str:
    """The sentence that settles the loop as far as this pull request goes, or ""."""
    said = moment(meant.loop.at)
    if meant.request == TO_OPEN:
        opened = f"{pull.name} was opened from `{pull.head}` on {day_of(pull.created)}."
        return f"{opened} {ending_of(pull, 'It')}" if pull.ended else opened
    if meant.request == TO_MERGE:
        return ending_of(pull) if pull.ended and _is_the_merge_meant(meant, pull) else ""
    if meant.request not in (AWAITS_CHECKS, FAILS_CHECKS):
        return ""
    if pull.ended:
        # The checks that run after a merge are those of the branch that it went into.
        return ending_of(pull) if pull.ended >= said else ""
    if pull.unread or not pull.checks_are_over:
        return ""
    if meant.request == AWAITS_CHECKS:
        return standing_of(pull) if pull.checks_ended >= said - _JUST_ENDED else ""
    return standing_of(pull) if pull.checks == pulls.PASSED and pull.checks_ended >= said else ""


def _is_the_merge_meant(meant: Meant, pull: Pull) -> bool:
    text = meant.loop.text
    if pull.ended < moment(meant.loop.at) and regex(_KNOWN_MERGED).search(text):
        return False  # The session knew of this merge, and still left something open.
    destinations = [word.removeprefix("origin/") for word in regex(_DESTINATION).findall(text)]
    return pull.state == pulls.CLOSED or not destinations or pull.base in destinations
