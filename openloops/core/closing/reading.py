"""From the findings in a reply to one verdict."""

from itertools import pairwise
from typing import NamedTuple

from openloops.core.closing.cues import (
    AT_END,
    DONE_LATER,
    EXCUSED,
    FIXED_LATER,
    LONG,
    OPENED_DONE,
    WORK_DONE,
    Cue,
)
from openloops.core.closing.cues_done import (
    ALL_CLEAR,
    ANSWERED,
    CHANGED,
    DONE,
    IN_PLACE,
    PASSING,
    REPAIRED,
    SIGNED_OFF,
    WITHDRAWN,
)
from openloops.core.closing.findings import QUESTION, Finding, find_all
from openloops.core.closing.guards import excuses
from openloops.core.closing.language import is_foreign
from openloops.core.closing.quoting import quote
from openloops.core.closing.sentences import HEADING, PROSE, Sentence, split_sentences
from openloops.core.closing.words import MARKS, word_set


class Reading(NamedTuple):
    """What a reply said about the state of its work."""

    state: str  # open or archive
    confidence: str  # high or low
    kind: str  # empty for archive
    rule: str
    reason: str
    cues: tuple[str, ...]
    sentence: str  # the reply's own words behind the verdict


# When several kinds apply, the one that asks most of the user is shown.
_KINDS = ("question", "handoff", "deferred", "waiting", "failing", "unfinished")
# With fewer words than this and no cue, a reply is a remark and not an answer.
_ANSWER_WORDS = 9
# With this many, it is an explanation whatever its tense.
_EXPLANATION_WORDS = 20
_NARRATIVE = word_set("i we my no not none nothing only below too was were got hit")
_VERDICTS = word_set("yes no yep nope correct exactly right yeah lgtm")
_SHORT = 4  # sentences
_MOST_CUES = 6
# "Nothing else is pending" and "nothing left on my side" leave the rest standing.
_PARTIAL = word_set("else otherwise other besides apart aside beyond my me after once then until")

_EMPTY = Cue("no-words", "unfinished", "the reply held no prose to read", "")
_FOREIGN = Cue("other-language", "unfinished", "the reply was in a language the cues lack", "")
_BROKEN_OFF = Cue("broken-off", "unfinished", "the reply stopped short of a full sentence", "")
_SILENT = Cue("no-cue", "unfinished", "the reply did not say how the work ended", "")


def read_closing(text: str) -> Reading:
    """Read the last reply of a session."""
    return _read(text, may_answer=True)


def read_recap(text: str) -> Reading:
    """Read the client's short recap of a session.

    A recap describes and never answers, so only a report of finished work earns archive.
    """
    return _read(text, may_answer=False)


def reports_fixed(text: str) -> bool:
    """Whether the reply plainly says that checks passed or a failure was repaired."""
    sentences = split_sentences(text)
    findings = find_all(sentences)
    if not any(finding.cue in (REPAIRED, PASSING) for finding in findings):
        return False
    standing = _standing(findings, sentences)
    return not any(f.cue.kind == "failing" or f.cue.rule in ("not-done", "hedge") for f in standing)


def _read(text: str, *, may_answer: bool) -> Reading:
    sentences = split_sentences(text)
    spoken = [at for at, sentence in enumerate(sentences) if sentence.words]
    if not spoken:
        return _doubt(_EMPTY, sentences, 0)
    findings = find_all(sentences)
    if is_foreign(sentences):
        # An English cue in foreign prose is as likely a false friend: Spanish "todo" is "all".
        asked = [f._replace(sure=True) for f in findings if f.cue is QUESTION]
        return _open(asked, sentences) if asked else _doubt(_FOREIGN, sentences, spoken[-1])
    standing = _standing(findings, sentences)
    if standing:
        return _open(standing, sentences)
    if _breaks_off(sentences[-1]):
        return _doubt(_BROKEN_OFF, sentences, spoken[-1])
    words = [word for at in spoken[:20] for word in sentences[at].words if word not in MARKS]
    explains = may_answer and _explains(words, sentences[-1])
    earning = [SIGNED_OFF, DONE, REPAIRED, PASSING, IN_PLACE, ALL_CLEAR]
    # "It now returns 6" is a bare observation: nothing says that 6 is right.
    if len(words) >= _ANSWER_WORDS or not any(word[0].isdigit() for word in words):
        earning.append(CHANGED)
    if explains or (may_answer and (words[0] in _VERDICTS or not _narrates(words))):
        earning.append(ANSWERED)
    for cue in earning:
        found = [finding for finding in findings if finding.cue is cue]
        if found:
            line = quote(sentences, found[0].at, in_context=False)
            return Reading("archive", "high", "", cue.rule, cue.reason, _phrases(found), line)
    if explains:
        line = quote(sentences, spoken[0], in_context=False)
        return Reading("archive", "high", "", ANSWERED.rule, ANSWERED.reason, (), line)
    return _doubt(_SILENT, sentences, spoken[-1])


def _explains(words: list[str], last: Sentence) -> bool:
    """Whether a reply that reports no work has the substance of an answer."""
    if len(words) >= _EXPLANATION_WORDS:
        return True
    names_something = words[-2:-1] in (["is"], ["are"]) and last.text.split()[-1][0].isupper()
    return (len(words) >= _ANSWER_WORDS or names_something) and not _narrates(words)


def _narrates(words: list[str]) -> bool:
    """Whether a few words tell of an event or a lack, where an answer would state a fact."""
    return not _NARRATIVE.isdisjoint(words) or any(
        word.endswith("ed") and before not in ("is", "are", "be", "gets", "a", "an", "the")
        for before, word in pairwise(words)
    )


def _standing(findings: list[Finding], sentences: list[Sentence]) -> list[Finding]:
    """The open findings that nothing else in the reply settles."""
    done = fixed = signed_off = withdrawn = -1
    for finding in findings:
        cue, at = finding.cue, finding.at
        if cue is REPAIRED or cue is PASSING:
            fixed = at
        if cue is DONE or cue is REPAIRED or (at < 2 and cue in (PASSING, IN_PLACE)):
            done = at
        elif cue is WITHDRAWN:
            withdrawn = at
        elif cue is SIGNED_OFF and _PARTIAL.isdisjoint(sentences[at].words[:60]):
            signed_off = at
    opened_done = any(f.at == 0 and f.cue in (DONE, REPAIRED, IN_PLACE) for f in findings)
    standing = []
    for finding in findings:
        cue, at = finding.cue, finding.at
        if not cue.kind or (at < withdrawn <= at + 2 and cue.kind in ("question", "handoff")):
            continue
        if (
            (WORK_DONE in cue.unless and done >= 0)
            or (OPENED_DONE in cue.unless and opened_done and not finding.at_end)
            or (LONG in cue.unless and len(sentences) > _SHORT)
            or (DONE_LATER in cue.unless and max(done, fixed) > at)
            or (FIXED_LATER in cue.unless and fixed > at)
            or (EXCUSED in cue.unless and _excused_next(sentences, at))
            or _answered_none(sentences, at)
        ):
            continue
        if at < signed_off:
            # A sign-off drops an offer. Against a stated task or failure it only raises doubt.
            if cue.kind in ("question", "waiting") or not finding.sure:
                continue
            finding = finding._replace(sure=False)
        standing.append(finding)
    return standing


def _excused_next(sentences: list[Sentence], at: int) -> bool:
    return any(excuses(sentence.words[:40]) for sentence in sentences[at + 1 : at + 2])


def _answered_none(sentences: list[Sentence], at: int) -> bool:
    """Whether this is a heading like "Remaining work" with "None" under it."""
    following = sentences[at + 1].words[1:3] if at + 1 < len(sentences) else []
    leads = sentences[at].role == HEADING or sentences[at].words[-2:-1] == [":"]
    return leads and following[:1] in (["none"], ["nothing"], ["n/a"]) and following[1] in MARKS


def _breaks_off(last: Sentence) -> bool:
    if last.role == HEADING and len(last.words) > 2 and last.words[-2] == ":":
        return True
    dangling = ("the", "a", "an", "to", "and", "but", "of", "be", "is", "because", "that", ",", ":")
    return last.role == PROSE and (
        last.text.endswith(("...", "…"))
        or (last.words[-2] in dangling and last.text.lower().rstrip("*").endswith(last.words[-2]))
    )


def _open(standing: list[Finding], sentences: list[Sentence]) -> Reading:
    best = max(standing, key=_rank)
    line = quote(sentences, best.at, in_context=True)
    phrases = _phrases([best, *(finding for finding in standing if finding.at == best.at)])
    cue = best.cue
    return Reading(
        "open", "high" if best.sure else "low", cue.kind, cue.rule, cue.reason, phrases, line
    )


def _rank(finding: Finding) -> tuple[int, ...]:
    cue = finding.cue
    # Of a list of boxes the first is quoted, as the others are joined on to it.
    place = -finding.at if cue.rule == "unticked" else finding.at
    asks = cue.kind == "question" and cue.sure != AT_END
    # A cue that holds wherever it stands is more explicit than one that needs prominence.
    return (
        finding.sure,
        asks,
        cue is QUESTION,
        finding.at_end,
        -_KINDS.index(cue.kind),
        -cue.sure,
        place,
    )


def _doubt(cue: Cue, sentences: list[Sentence], at: int) -> Reading:
    line = quote(sentences, at, in_context=True) if sentences else ""
    return Reading("open", "low", cue.kind, cue.rule, cue.reason, (), line)


def _phrases(findings: list[Finding]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(finding.phrase for finding in findings))[:_MOST_CUES]
