"""Which open findings still stand once the whole reply has been read."""

from collections.abc import Iterable

from openloops.core.closing.cues.cue import (
    DONE_LATER,
    EXCUSED,
    FIXED_LATER,
    LONG,
    WORK_DONE,
    Finding,
)
from openloops.core.closing.cues.english.done import (
    DONE,
    IN_PLACE,
    PASSING,
    REPAIRED,
    SIGNED_OFF,
    WITHDRAWN,
)
from openloops.core.closing.guards import excuses
from openloops.core.closing.sentences import HEADING, PROSE, Sentence
from openloops.core.closing.words import MARKS
from openloops.core.text import word_set

# In sentences: a short reply, the opening of any reply, a list of changes.
_SHORT, _OPENING, _MANY = 4, 4, 3
# "Nothing else is pending" and "nothing left on my side" leave the rest standing.
_PARTIAL = word_set("else otherwise other besides apart aside beyond my me after once then until")


def unsettled(findings: list[Finding], sentences: list[Sentence]) -> list[Finding]:
    """The open findings that nothing else in the reply settles."""
    closers = [finding for finding in findings if not finding.cue.kind]
    fixed = _last(f for f in closers if f.cue is REPAIRED or f.cue is PASSING)
    done = _last(filter(_shows_work, closers))
    worked = reports_work(closers)
    withdrawn = _last(f for f in closers if f.cue is WITHDRAWN)
    signed_off = _last(f for f in closers if f.cue is SIGNED_OFF and _signs_off(sentences, f.at))
    standing = []
    for finding in findings:
        cue, at = finding.cue, finding.at
        if (
            not cue.kind
            or (at < withdrawn <= at + 2 and cue.kind in ("question", "handoff"))
            or (WORK_DONE in cue.unless and worked)
            or (LONG in cue.unless and len(sentences) > _SHORT and at < len(sentences) - 1)
            or (DONE_LATER in cue.unless and max(done, fixed) > at)
            or (FIXED_LATER in cue.unless and fixed > at)
            or (EXCUSED in cue.unless and _excused_next(sentences, at))
            or _answered_none(sentences, at)
        ):
            continue
        if at >= signed_off:
            standing.append(finding)
        elif finding.sure and cue.kind not in ("question", "waiting"):
            # A sign-off drops an offer. Against a stated task or failure it only raises doubt.
            standing.append(finding._replace(sure=False, disputed=True))
    return standing


def reports_work(findings: list[Finding]) -> bool:
    """Whether the reply is a report of work. One past tense deep in a discussion is not."""
    reports = {finding.at for finding in findings if _shows_work(finding)}
    return len(reports) >= _MANY or min(reports, default=_OPENING) < _OPENING


def _last(findings: Iterable[Finding]) -> int:
    return max((finding.at for finding in findings), default=-1)


def _shows_work(finding: Finding) -> bool:
    cue = finding.cue
    return cue is DONE or cue is REPAIRED or (finding.at < 2 and cue in (PASSING, IN_PLACE))


def _signs_off(sentences: list[Sentence], at: int) -> bool:
    """Whether "nothing is left" speaks for the whole reply and not for one point in it."""
    sentence = sentences[at]
    parting = sentence.role == PROSE and at >= len(sentences) - 2
    return parting and len(sentence.words) < 25 and _PARTIAL.isdisjoint(sentence.words)


def _excused_next(sentences: list[Sentence], at: int) -> bool:
    return any(excuses(sentence.words[:40]) for sentence in sentences[at + 1 : at + 2])


def _answered_none(sentences: list[Sentence], at: int) -> bool:
    """Whether this is a heading like "Remaining work" with "None" under it."""
    following = sentences[at + 1].words[1:3] if at + 1 < len(sentences) else []
    leads = sentences[at].role == HEADING or sentences[at].words[-2:-1] == [":"]
    return leads and following[:1] in (["none"], ["nothing"], ["n/a"]) and following[1] in MARKS
