"""Guards that deny a match, suppose it, put it in the past or excuse it."""

from itertools import pairwise, takewhile

from openloops.core.closing.cues.english.guards.reach import CLAUSE, NEAR, SENTENCE, around
from openloops.core.closing.cues.english.lexicon import CLASSES
from openloops.core.closing.reply import Hit
from openloops.core.closing.words import CODE
from openloops.core.text import word_set

_BREAKS = word_set("^ , ; : — ( ) but so because however though although")
_REMAIN = ["remain", "$"]
_NO = CLASSES["no"]
_IF = word_set("""
    if when whenever while unless whether once until where case ensure ensures ensuring verifies
    asserts confirmed verified before instead rather prevent prevents avoid avoids why
""")
_RELATIVE = word_set("that which who")
_MODAL = word_set("would could might may should must")
_PAST = word_set("previously originally earlier formerly initially")
_PAST_LABELS = word_set("before was old")
_CHANGES = CLASSES["shipped"] - {"done"} | word_set("now fixes adds handles covers")
_TURNS = word_set("^ , ; : — ( but so though although however except yet and")
_FINITE = word_set("is are was were has have passes passed contains")
_NOUNS = (["commit", CODE], ["test", CODE], ["build", CODE])
_USES = word_set("see view preview start launch use open watch browse play explore list get")
_EXCUSES = word_set("pre-existing unrelated harmless benign gracefully")
_PEOPLE = word_set("i we you but yet")
_CASES = word_set("if when whenever without otherwise")
_ALWAYS = word_set("automatically always whenever each")
_HENCEFORTH = {("now", "on"), ("going", "forward"), ("on", "every"), ("by", "design")}
_NEW_THOUGHT = word_set(", ; — but until for so and")
_AS_IT_SHOULD = word_set("""
    alone intact unaffected green pass passes passing fine valid optional harmless correct default
    defaults
""")
_REFERRING = word_set("""
    it this that these those they both all failure failures error errors pre-existing unrelated same
""")
_LOCAL_WORK = word_set("changes work edits unstaged uncommitted local in-progress files")
_EXPECTED = word_set("expected intended intentional designed")


def negated(hit: Hit) -> bool:
    """As in "no tests are failing"."""
    words, first, last = hit.span[:3]
    if words[first] in ("until", "unless") and first < last:
        return False  # "It is not live until you deploy" denies something else.
    before = _clause_before(words, first, NEAR)
    if "and" in before:
        before = before[before.index("and") :]
    if not _NO.isdisjoint(before):
        return True
    if words[-2:] == _REMAIN and "no" in _clause_before(words, first, CLAUSE):
        return True
    # "Remaining: none", "No follow-ups"
    mark = last if words[last] in (":", "—", "$") else last + 1
    if words[mark] in (":", "—") and words[mark + 1] in ("none", "nothing", "n/a", "zero"):
        return words[mark + 2] not in ("but", "except", "yet", "of")
    return words[first] in _BREAKS and words[min(first + 1, last)] in ("no", "zero")


def supposed(hit: Hit) -> bool:
    """As in "if the build fails" and "a test that fails"."""
    words, first, last = hit.span[:3]
    before = _clause_before(words, first, CLAUSE)
    if words[1] in ("if", "when", "whenever") and "," in words[max(0, first - 4) : first]:
        return words[first] not in ("i", "we")  # the outcome of a case, not a fact
    if ("would", "have") in pairwise(words[first:last]):
        return True
    if not before:
        return False
    if not _IF.isdisjoint(before) or not _MODAL.isdisjoint(before[-2:]):
        return True
    return len(before) > 1 and before[-1] in _RELATIVE and words[first] not in ("i", "we", "still")


def bygone(hit: Hit) -> bool:
    """As in "previously, the build failed"."""
    words, first = hit.span[:2]
    before = words[max(0, first - SENTENCE) : first + 1]
    for turn in ("but", "now", "still", ";"):
        if turn in before:
            before = before[before.index(turn) :]
    if not _PAST.isdisjoint(before):
        return True
    labelled = words[1] in _PAST_LABELS and words[2] in (":", ",", "(") and before[0] == "^"
    text = " ".join(before)
    return labelled or any(
        phrase in text
        for phrase in (
            "used to",
            "was that",
            "issue was",
            "problem was",
            "bug was",
            "cause was",
            "before the fix",
            "without the fix",
        )
    )


def described(hit: Hit) -> bool:
    """Whether the match is inside the account of a change, with no turn of thought between."""
    words, first = hit.span[:2]
    if words[first] in (":", "(") and first < NEAR and words[1].endswith("ed"):
        return words[1] not in CLASSES["looked"]  # "Reordered: read first, then write"
    for at in range(first, max(0, first - SENTENCE), -1):
        if words[at] in _TURNS:
            return False
        if at < first and words[at] in _CHANGES:
            return words[at] != "now" or words[at - 1] not in ("is", "are", "and", "but", "^")
    return False


def habitual(hit: Hit) -> bool:
    """Whether the sentence tells how a thing behaves, or would, and not how the work stands."""
    words = around(hit)
    if not _PEOPLE.isdisjoint(words):
        return False
    return (
        words[1] in _CASES
        or not _ALWAYS.isdisjoint(words)
        or not _HENCEFORTH.isdisjoint(pairwise(words))
    )


def excused(hit: Hit) -> bool:
    """As in "one test fails, but that is pre-existing", in this sentence or the next."""
    following = [s.words[:SENTENCE] for s in hit.reply.sentences[hit.at + 1 : hit.at + 2]]
    about_it = [words for words in following if not _REFERRING.isdisjoint(words[:5])]
    return any(map(_excuses, [around(hit), *about_it]))


def as_it_should_be(hit: Hit) -> bool:
    """Whether the clause goes on to say that this is as it should be."""
    following = hit.span.words[hit.span.first + 1 : hit.span.last + CLAUSE]
    clause = list(takewhile(lambda word: word not in _NEW_THOUGHT, following))
    return _NO.isdisjoint(clause) and not _AS_IT_SHOULD.isdisjoint(clause)


def whole(hit: Hit) -> bool:
    """As in "43 of 43 pass"."""
    words, first, last = hit.span[:3]
    return first < last and words[first] == words[last]


def usage(hit: Hit) -> bool:
    """As in "run `serve` to see it"."""
    words = hit.span.words[hit.span.first : hit.span.last + CLAUSE]
    if not _FINITE.isdisjoint(words[2:4]) or words[1:3] in _NOUNS:
        return True  # the verb was a noun: commit `abc` is on main
    return any(
        (word == "to" and following in _USES)
        or (word in ("with", "via") and following == ":")
        or word == "anytime"
        for word, following in pairwise(words)
    )


def _clause_before(words: list[str], first: int, reach: int) -> list[str]:
    if words[first] in _BREAKS:
        return []
    start = first
    while start > 0 and first - start < reach and words[start - 1] not in _BREAKS:
        start -= 1
    return words[start:first]


def _excuses(words: list[str]) -> bool:
    """Whether the words call a failure old, unrelated or meant."""
    text = " ".join(words)
    if "not unrelated" in text or "not pre-existing" in text:
        return False
    if any(word == "unrelated" and noun in _LOCAL_WORK for word, noun in pairwise(words)):
        return False
    return (
        not _EXCUSES.isdisjoint(words)
        or any(f"{lead} {word}" in text for word in _EXPECTED for lead in ("as", "is", "are"))
        or any(
            phrase in text
            for phrase in (
                "not related",
                "on main too",
                "occur on main",
                "fail on main",
                "parent commit",
                "without the change",
                "before my change",
                "already fail",
                "the fix is reverted",
                "falsely",
                "without the fix",
            )
        )
    )
