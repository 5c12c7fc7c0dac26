"""Everything in a reply that bears on its verdict, sentence by sentence."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from openloops.core.closing.courtesy import without_courtesy
from openloops.core.closing.cues import ANYWHERE, AT_END, IN_BODY, IN_BRIEF, IN_PROSE, Cue
from openloops.core.closing.cues_done import DONE, DONE_CUES
from openloops.core.closing.cues_doubt import DOUBT_CUES
from openloops.core.closing.cues_user import USER_CUES
from openloops.core.closing.cues_work import WORK_CUES
from openloops.core.closing.guards import voided
from openloops.core.closing.lexicon import CLASSES
from openloops.core.closing.patterns import Matcher
from openloops.core.closing.sentences import HEADING, ITEM, PROSE, ROW, UNTICKED, VERBATIM, Sentence
from openloops.core.closing.words import CODE, MARKS, QUOTE, word_set, words_of

QUESTION = Cue("question", "question", "the reply put a question to the user", "")
_MUSING = Cue("musing", "question", "the reply raised a question and may not have answered it", "")
_UNTICKED = Cue("unticked", "deferred", "the reply left a box unticked", "")
_STATUS = Cue("status-table", "unfinished", "a table in the reply marked something not done", "")
_ORDER = Cue("maybe-instruction", "handoff", "the reply may have left a step for the user", "")

# In sentences: a reply that is all ending, and how far back its ending reaches otherwise.
_TERSE, _NEAR = 3, 6
_SPEAKERS = word_set("i you your")
_PERSONS = word_set("you your i me we us my our want shall should ok okay")
_NOTES = word_set("""
    note notes caveat caveats important warning heads limitations however but concerns observations
    status verification validation testing
""")
_STATUS_COLUMNS = word_set("status state result action resolution outcome done progress")
_OPEN_STATUSES = word_set("""
    ❌ ⏳ ⚠ pending todo deferred blocked failing failed fail fails running waiting skipped open
    missing partial not needs queued untested postponed progress
""")
# First words that are followed by "the" or "your" and are not verbs.
_NOT_VERBS = word_set("""
    all both and but or so if when while since because after before once until for in on at by to
    from of with without within into over under about as is are was were has have had now then
    here there that this what why how where which who whether only not half either neither per via
    like unlike given though although however otherwise instead plus yes no today note see use
    ran found kept left got saw did hit meant think imagine notice say during between across inside
    outside through against behind above below among despite than twice exactly overall again
    still yet thus hence each such beyond throughout already always often sometimes let
""")
# Opening a reply, these are reports and not orders.
_SAME_IN_THE_PAST = word_set("set put cut reset")
_ACCOUNTS = word_set("changes changed commits did done summary now will works flow usage use tests")
_OBJECTS = word_set("the your it them those these")
_STUDIES = word_set("review reviewing audit analysis analyzing investigation reading exploring")
# Headings over steps that describe the product and ask nothing.
_MANUALS = word_set("usage use works flow example examples features behavior behaviour")
_KNOWN_VERBS = CLASSES["order"] | CLASSES["urge"]
_FINITE = word_set("are were now done complete clean green pass for")


class Finding(NamedTuple):
    """A cue met in a sentence."""

    cue: Cue
    at: int  # which sentence
    phrase: str
    sure: bool
    at_end: bool = False


def find_all(sentences: list[Sentence]) -> list[Finding]:
    """The findings of a reply, in the order of its sentences."""
    findings = []
    find = _matcher().find
    for at, (sentence, prominence) in enumerate(
        zip(sentences, _prominences(sentences), strict=True)
    ):
        if not sentence.words:
            continue
        words = without_courtesy(sentence.words, sentence.asks)
        if len(words) == 2:
            continue
        if sentence.role == UNTICKED:
            findings.append(Finding(_UNTICKED, at, "[ ]", True, True))
        if sentence.asks:
            findings += _question(sentences, at, prominence)
            continue
        if at == 0 and words[1] in _SAME_IN_THE_PAST and "your" not in words:
            words = [words[0], "changed", *words[2:]]
        if prominence >= IN_PROSE and sentence.role != HEADING and _is_order(words):
            findings.append(Finding(_ORDER, at, _phrase(words[1:3]), False))
        for cue, first, last in find(words):
            if prominence < cue.doubt:
                continue
            for guard in cue.unless:
                if voided(guard, words, first, last):
                    break
            else:
                matched = words[first : last + 1]
                if cue.rule != DONE.rule or _reports_work(matched, words[last + 1 : last + 4]):
                    sure = prominence >= cue.sure and not _conditional(cue, words, first)
                    findings.append(Finding(cue, at, _phrase(matched), sure, prominence >= AT_END))
    return [*_open_rows(sentences), *_closing_steps(sentences), *findings]


@cache
def _matcher() -> Matcher[Cue]:
    cues = (*USER_CUES, *WORK_CUES, *DOUBT_CUES, *DONE_CUES)
    rows = ((line, cue) for cue in cues for line in cue.patterns.strip().splitlines())
    return Matcher(rows, CLASSES)


def _conditional(cue: Cue, words: list[str], first: int) -> bool:
    """What holds only "if" something, or is said in brackets, is not surely a loop."""
    return cue.kind != "question" and (words[1] == "if" or (words[first] == "(" and first > 4))


def _reports_work(matched: list[str], following: list[str]) -> bool:
    """Looking is not doing: "checked the logs" and "review complete" change nothing."""
    return CLASSES["looked"].isdisjoint(matched) and not (
        matched[-1] in ("completed", "finished") and not _STUDIES.isdisjoint(following)
    )


def _phrase(words: list[str]) -> str:
    return " ".join(["…" if w in (CODE, QUOTE) else w for w in words if w not in MARKS])


def _prominences(sentences: list[Sentence]) -> list[int]:
    spoken = [sentence for sentence in sentences if sentence.words]
    if len(spoken) <= _TERSE:
        return [IN_BRIEF] * len(sentences)
    at_end = IN_BRIEF if len(spoken) <= _NEAR else AT_END
    near_end = spoken[-_NEAR:][0].line
    levels, noted, manual = [], False, False
    for sentence in sentences:
        late, last = sentence.line >= near_end, sentence.block == spoken[-1].block
        personal = not _SPEAKERS.isdisjoint(sentence.words)
        if sentence.role in (PROSE, HEADING):
            noted = not _NOTES.isdisjoint(sentence.words[:3])
            manual = sentence.role == HEADING and not _MANUALS.isdisjoint(sentence.words[:5])
            if late and (last or noted):
                levels.append(at_end)
            else:
                early = sentence.line == spoken[0].line
                levels.append(IN_PROSE if late or early or noted or personal else IN_BODY)
        elif manual:
            levels.append(ANYWHERE)
        elif noted or personal:
            levels.append(at_end if noted and last else IN_PROSE)
        else:
            levels.append(IN_BODY if late else ANYWHERE)
    return levels


def _question(sentences: list[Sentence], at: int, prominence: int) -> list[Finding]:
    """A question is put to the user unless the reply goes on to answer it."""
    sentence = sentences[at]
    following = sentences[at + 1] if at + 1 < len(sentences) else None
    personal = not _PERSONS.isdisjoint(sentence.words)
    if following is None or (following.asks and (personal or prominence)):
        return [Finding(QUESTION, at, "?", True)]
    opener = following.words[1] if following.words else ""
    if opener in ("yes", "no", "because", "nope") and following.words[2] in MARKS | {"it", "the"}:
        return []
    titles = sentence.role == HEADING or sentence.text.endswith("?**")
    explains = sentence.words[1] in ("why", "the", "how", "what", "so") and not personal
    if (titles and not personal and sentence.role != ITEM) or explains:
        asks_more = sentence.words[1] in ("how", "what") and not titles
        ends_line = following.line != sentence.line
        return [Finding(QUESTION if ends_line else _MUSING, at, "?", ends_line)] * asks_more
    if sentence.role == ITEM and following.line == sentence.line and not (personal or prominence):
        return []  # a step that asks and answers: "Cached? Return it."
    sure = personal or prominence >= AT_END or following.role == ITEM or len(sentences) - at <= 3
    return [Finding(QUESTION if sure else _MUSING, at, "?", sure)]


def _is_order(words: list[str]) -> bool:
    """An imperative that no pattern knows: a bare verb and then its object."""
    verb = words[1]
    if verb in _KNOWN_VERBS:
        # "Build passes" and "Test results" start with a noun.
        rest = words[2:5]
        return len(words) > 5 and not any(
            word in MARKS
            or word == CODE
            or word in _FINITE
            or word.endswith(("ed", "s"))
            or word[0].isdigit()
            for word in rest
        )
    return (
        (words[2] in _OBJECTS or (words[2] == "and" and not _OBJECTS.isdisjoint(words[4:5])))
        and verb.isalpha()
        and verb.islower()
        and verb not in _NOT_VERBS
        and verb not in CLASSES["shipped"]
        and not verb.endswith(("ed", "ing", "ly", "s"))
    )


def _closing_steps(sentences: list[Sentence]) -> Iterator[Finding]:
    """A reply that ends on a list of orders, unless the list is introduced as an account."""
    at = len(sentences) - 1
    while at >= 0 and sentences[at].role in (ITEM, VERBATIM):
        at -= 1
    steps = [sentence.words[1] for sentence in sentences[at + 1 :] if sentence.words]
    orders = [word for word in steps if word in _KNOWN_VERBS and word not in _SAME_IN_THE_PAST]
    lead = sentences[at].words if at >= 0 else []
    if len(orders) > max(1, len(steps) // 2) and _ACCOUNTS.isdisjoint(lead):
        yield Finding(_ORDER, max(at, 0), orders[0], False, True)


def _open_rows(sentences: list[Sentence]) -> Iterator[Finding]:
    """A table's words are not cues, but its status column can still forbid archive."""
    columns: list[int] | None = None
    for at, sentence in enumerate(sentences):
        if sentence.role != ROW:
            columns = None
        elif columns is None:
            cells = sentence.text.lower().split("|")[:12]
            columns = [n for n, cell in enumerate(cells) if cell.strip(" *") in _STATUS_COLUMNS]
        elif columns:
            cells = sentence.text.split("|")
            for cell in [cells[n] for n in columns if n < len(cells)]:
                words = words_of(cell)[1:3]
                if words[0] in _OPEN_STATUSES or words == ["in", "progress"]:
                    yield Finding(_STATUS, at, words[0], False)
