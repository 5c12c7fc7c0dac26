"""Everything in a reply that bears on its verdict, sentence by sentence."""

from collections.abc import Iterator
from functools import cache

from openloops.core.closing.courtesy import without_courtesy
from openloops.core.closing.cues.cue import AT_END, IN_PROSE, Cue, Finding
from openloops.core.closing.cues.english.done import DONE, DONE_CUES
from openloops.core.closing.cues.english.doubt import DOUBT_CUES
from openloops.core.closing.cues.english.failing import FAILING_CUES
from openloops.core.closing.cues.english.lexicon import CLASSES
from openloops.core.closing.cues.english.user import USER_CUES
from openloops.core.closing.cues.english.work import WORK_CUES
from openloops.core.closing.guards import needs_no_checks, voided
from openloops.core.closing.patterns import Matcher
from openloops.core.closing.sentences import HEADING, ITEM, PROSE, ROW, UNTICKED, VERBATIM, Sentence
from openloops.core.closing.words import CODE, MARKS, QUOTE, words_of
from openloops.core.text import word_set

_UNTICKED = Cue("unticked", "deferred", "the reply left a box unticked", "")
_STATUS = Cue("status-table", "unfinished", "a table in the reply marked something not done", "")
_TITLE = Cue("title", "deferred", "a heading in the reply spoke of work left over", "")
_ORDER = Cue("maybe-instruction", "handoff", "the reply may have left a step for the user", "")

_TITLE_WORDS = 8  # with its marks
_UNFINISHED = word_set("""
    remaining remains next todo todos outstanding pending unresolved unfinished deferred later
    follow-up follow-ups blocker blockers blocked stuck incomplete leftovers gaps roadmap yet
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
    enjoy suppose may
""")
# Opening a reply, these are reports and not orders.
_SAME_IN_THE_PAST = word_set("set put cut reset")
_ACCOUNTS = word_set("changes changed commits did done summary now will works flow usage use tests")
_OBJECTS = word_set("the your it them those these")
_STUDIES = word_set("review reviewing audit analysis analyzing investigation reading exploring")
_KNOWN_VERBS = CLASSES["order"] | CLASSES["urge"]
_AFTER_A_REPORT = CLASSES["det"] | {CODE, "as"}
_FINITE = word_set("are were now done complete clean green pass for")


def find_cues(sentences: list[Sentence], prominences: list[int], start: int = 0) -> list[Finding]:
    """The cues in a reply's statements, from sentence `start` on."""
    findings = [*_open_rows(sentences), *_closing_steps(sentences)]
    for at in range(start, len(sentences)):
        sentence, prominence = sentences[at], prominences[at]
        if sentence.role == UNTICKED:
            findings.append(Finding(_UNTICKED, at, "[ ]", True, True))
        if not sentence.words or sentence.asks:
            continue
        words = without_courtesy(sentence.words)
        if len(words) == 2 or needs_no_checks(words):
            continue
        if at == 0 and words[1] in _SAME_IN_THE_PAST and "your" not in words:
            words = [words[0], "changed", *words[2:]]
        if prominence >= IN_PROSE and sentence.role != HEADING and _is_order(words):
            findings.append(Finding(_ORDER, at, _phrase(words[1:3]), False, prominence >= AT_END))
        if _opens_in_the_past(words):
            findings.append(Finding(DONE, at, _phrase(words[1:3]), True, prominence >= AT_END))
        if _titles_leftovers(sentence, words):
            findings.append(Finding(_TITLE, at, _phrase(words[:7]), False))
        for cue, first, last in _matcher().find(words, prominence):
            if sentence.role == HEADING and cue.rule == "promise":
                continue  # "Running the tests" is a title
            for guard in cue.unless:
                if voided(guard, words, first, last):
                    break
            else:
                matched = words[first : last + 1]
                if cue.rule != DONE.rule or _reports_work(matched, words[last + 1 : last + 4]):
                    sure = prominence >= cue.sure and not _conditional(cue, words, first)
                    findings.append(Finding(cue, at, _phrase(matched), sure, prominence >= AT_END))
    return findings


@cache
def _matcher() -> Matcher[Cue]:
    cues = (*USER_CUES, *WORK_CUES, *FAILING_CUES, *DOUBT_CUES, *DONE_CUES)
    rows = ((line, cue.doubt, cue) for cue in cues for line in cue.patterns.strip().splitlines())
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


def _opens_in_the_past(words: list[str]) -> bool:
    """A report that no list of verbs knows: "Debounced the search box"."""
    verb, *following = words[2:6] if words[1] == "✅" else words[1:5]
    return (
        len(verb) > 3
        and verb.endswith("ed")
        and (following[0] in _AFTER_A_REPORT or following[0][0].isdigit())
        and _reports_work([verb], following)
    )


def _titles_leftovers(sentence: Sentence, words: list[str]) -> bool:
    """A title is a few words chosen with care, so one word of unfinished work in it is enough."""
    titles = sentence.role == HEADING or (sentence.role == PROSE and words[-2] == ":")
    return (
        titles
        and len(words) <= _TITLE_WORDS
        and not _UNFINISHED.isdisjoint(words)
        and CLASSES["shipped"].isdisjoint(words[-3:])
        and CLASSES["no"].isdisjoint(words[:2])
    )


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
