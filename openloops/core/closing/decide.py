"""From the findings in a reply to one verdict."""

from itertools import pairwise
from typing import NamedTuple

from openloops.core.closing.cues.cue import AT_END, Cue, Finding
from openloops.core.closing.cues.english.done import (
    ALL_CLEAR,
    ANSWERED,
    CHANGED,
    DONE,
    IN_PLACE,
    PASSING,
    REPAIRED,
    SIGNED_OFF,
)
from openloops.core.closing.findings import find_cues
from openloops.core.closing.language import is_foreign
from openloops.core.closing.prominence import prominences_of
from openloops.core.closing.questions import QUESTION, addresses_user, find_questions
from openloops.core.closing.quoting import plain, quote
from openloops.core.closing.sentences import (
    HEADING,
    PROSE,
    UNCLOSED,
    VERBATIM,
    Sentence,
    split_sentences,
)
from openloops.core.closing.settling import unsettled
from openloops.core.closing.weighing import (
    FORGIVE,
    PLAIN,
    SHAKY,
    VETO,
    Weight,
    describe,
    grounds,
    weigh,
)
from openloops.core.closing.words import MARKS
from openloops.core.text import word_set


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
_LIGHT_ANSWER_WORDS = 12  # or this many, if they weigh little
_TERSE_WORDS = 28  # with marks. So short a reply has no asides for a cue to stray into.
# Where one of these rules is sure, no weight is asked.
EXPLICIT = word_set("""
    question asks offer report-back needs-user instruction unticked leftovers not-done put-off
    findings failing marked-pending
""")
# Wherever one of these stands, no weight earns archive.
_NEVER_FORGIVEN = word_set("asks offer not-done failing lingering tally title status-table")
_NARRATIVE = word_set("i we my no none only below was were got hit")
_VERDICTS = word_set("yes no yep nope correct exactly right yeah lgtm short")
_USERS_PART = word_set("""
    you your someone admin manually hand approval approved review reviewed restart restarted reboot
    rebuild rebuilt redeploy deploy deployed merged rotated rotating revoked set configured run
    installed enabled
""")
_REACH = 60  # words of a sentence; the bound keeps time linear
_MOST_CUES = 6

_EMPTY = Cue("no-words", "unfinished", "the reply held no prose to read", "")
_FOREIGN = Cue("other-language", "unfinished", "the reply was in a language the cues lack", "")
_BROKEN_OFF = Cue("broken-off", "unfinished", "the reply stopped short of a full sentence", "")
_LEANS_OPEN = Cue("leans-open", "unfinished", "the reply was worded as open ones are", "")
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
    findings = find_cues(sentences, prominences_of(sentences))
    if not any(finding.cue in (REPAIRED, PASSING) for finding in findings):
        return False
    standing = unsettled(findings, sentences)
    return not any(f.cue.kind == "failing" or f.cue.rule in ("not-done", "hedge") for f in standing)


def _read(text: str, *, may_answer: bool) -> Reading:
    sentences = split_sentences(text)
    spoken = [at for at, sentence in enumerate(sentences) if sentence.words]
    if not spoken:
        return _doubt(_EMPTY, sentences, 0)
    prominences = prominences_of(sentences)
    questions = find_questions(sentences, prominences)
    if is_foreign(sentences):
        # An English cue in foreign prose is as likely a false friend: Spanish "todo" is "all".
        asked = [f._replace(sure=True) for f in questions if f.cue is QUESTION]
        return _open(asked, sentences) if asked else _doubt(_FOREIGN, sentences, spoken[-1])
    if sure := [finding for finding in questions if finding.sure]:
        # A question outranks every cue, so only what could take it back needs reading.
        later = find_cues(sentences, prominences, sure[0].at)
        if asked := [f for f in unsettled(sure + later, sentences) if f.cue is QUESTION]:
            return _open(asked, sentences)
    findings = questions + find_cues(sentences, prominences)
    standing = unsettled(findings, sentences)
    if any(finding.sure and finding.cue.rule in EXPLICIT for finding in standing):
        return _open(standing, sentences)
    if not standing and _breaks_off(sentences[-1]):
        return _doubt(_BROKEN_OFF, sentences, spoken[-1])
    described = describe(sentences, prominences, findings, standing)
    weight = weigh(described)
    light = may_answer and weight.total < FORGIVE  # the weights were not fitted on recaps
    earned = _earned(findings, sentences, may_answer, light)
    if standing:
        if earned and light and all(map(_faint, standing)) and not _breaks_off(sentences[-1]):
            return earned._replace(reason=f"{earned.reason}, and {_outweighed(standing)}")
        return _weighed(standing, sentences, weight)
    if not earned:
        return _doubt(_SILENT, sentences, spoken[-1])
    if weight.total <= VETO or earned.rule == SIGNED_OFF.rule:
        return earned
    heaviest = max(weight.by_sentence, key=weight.by_sentence.__getitem__)
    return _doubt(_LEANS_OPEN, sentences, heaviest)._replace(cues=grounds(described[heaviest]))


def _faint(finding: Finding) -> bool:
    return not (finding.sure or finding.disputed or finding.cue.rule in _NEVER_FORGIVEN)


def _outweighed(standing: list[Finding]) -> str:
    return f"its words of doubt ({', '.join(_phrases(standing)[:2])}) weighed little"


def _weighed(standing: list[Finding], sentences: list[Sentence], weight: Weight) -> Reading:
    """Open, on cues that are not explicit: the weights say how surely, and by which sentence."""
    if sure := [finding for finding in standing if finding.sure]:
        reading = _open(sure, sentences)
        terse = sum(len(sentence.words) for sentence in sentences) <= _TERSE_WORDS
        return reading if terse or weight.total >= SHAKY else reading._replace(confidence="low")
    heaviest = max(standing, key=lambda finding: weight.by_sentence[finding.at]).at
    there = [finding for finding in standing if finding.at == heaviest]
    reading = _open(there, sentences)
    if weight.by_sentence[heaviest] > PLAIN and not any(finding.disputed for finding in standing):
        return reading._replace(confidence="high")
    return reading


def _earned(
    findings: list[Finding], sentences: list[Sentence], may_answer: bool, light: bool
) -> Reading | None:
    """Archive, if a reply that leaves nothing open also reports work or gives an answer."""
    spoken = [sentence for sentence in sentences if sentence.words]
    words = [word for sentence in spoken[:20] for word in sentence.words if word not in MARKS]
    # A command or a snippet can be the whole answer, with hardly a word around it.
    shows = light and sentences[0].role == VERBATIM
    fills = light and len(words) >= _LIGHT_ANSWER_WORDS
    explains = may_answer and (shows or fills or _explains(words, spoken[-1]))
    earning = [SIGNED_OFF, DONE, REPAIRED, PASSING, IN_PLACE, ALL_CLEAR]
    # "It now returns 6" is a bare observation: nothing says that 6 is right.
    if len(words) >= _ANSWER_WORDS or not any(word[0].isdigit() for word in words):
        earning.append(CHANGED)
    if explains or (may_answer and (words[0] in _VERDICTS or not _narrates(words))):
        earning.append(ANSWERED)
    for cue in earning:
        if found := [finding for finding in findings if finding.cue is cue]:
            return _archive(cue, _phrases(found), sentences[found[0].at])
    return _archive(ANSWERED, (), spoken[0]) if explains else None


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


def _breaks_off(last: Sentence) -> bool:
    if last.role == UNCLOSED or (last.role == HEADING and last.words[-2] == ":"):
        return True
    dangling = ("the", "a", "an", "to", "and", "but", "of", "be", "is", "because", "that", ",", ":")
    return last.role == PROSE and (
        last.text.endswith(("...", "…"))
        or (last.words[-2] in dangling and last.text.lower().rstrip("*").endswith(last.words[-2]))
    )


def _open(standing: list[Finding], sentences: list[Sentence]) -> Reading:
    best = max(standing, key=lambda finding: _rank(finding, sentences[finding.at]))
    asks = best.sure and best.cue.kind in ("question", "handoff") and best.cue.rule in EXPLICIT
    line = quote(sentences, best.at, best.phrase if asks else "")
    phrases = _phrases([best, *(finding for finding in standing if finding.at == best.at)])
    cue, kind = best.cue, _kind(best, sentences[best.at])
    confidence = "high" if best.sure else "low"
    return Reading("open", confidence, kind, cue.rule, cue.reason, phrases, line)


def _kind(finding: Finding, sentence: Sentence) -> str:
    """What "has to be done" is the user's step only if the sentence points at them."""
    if finding.cue.rule == "requirement" and _USERS_PART.isdisjoint(sentence.words[:_REACH]):
        return "deferred"
    return finding.cue.kind


def _rank(finding: Finding, sentence: Sentence) -> tuple[int, ...]:
    """Which finding to show: a sure one, then a question, then one in the parting words."""
    cue = finding.cue
    # Of a list of boxes the first is quoted, as the others are joined on to it.
    place = -finding.at if cue.rule == "unticked" else finding.at
    asks = cue.kind == "question" and cue.sure < AT_END
    return (
        finding.sure,
        asks,
        cue is QUESTION,
        cue is QUESTION and addresses_user(sentence),
        finding.at_end,
        -_KINDS.index(_kind(finding, sentence)),
        -cue.sure,  # a cue that holds anywhere is the more explicit
        place,
    )


def _archive(cue: Cue, phrases: tuple[str, ...], sentence: Sentence) -> Reading:
    return Reading("archive", "high", "", cue.rule, cue.reason, phrases, plain(sentence))


def _doubt(cue: Cue, sentences: list[Sentence], at: int) -> Reading:
    line = quote(sentences, at) if sentences else ""
    return Reading("open", "low", cue.kind, cue.rule, cue.reason, (), line)


def _phrases(findings: list[Finding]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(finding.phrase for finding in findings if finding.phrase))[
        :_MOST_CUES
    ]
