"""What the words around a match do to it: deny it, suppose it, or put it in the past."""

from itertools import pairwise, takewhile

from openloops.core.closing.cues.english.lexicon import CLASSES
from openloops.core.closing.reply import Hit
from openloops.core.closing.words import CODE
from openloops.core.text import word_set

# How far to look from a match. The bound keeps a sentence of any length linear.
_NEAR, _CLAUSE, _SENTENCE = 5, 12, 40

_BREAKS = word_set("^ , ; : — ( ) but so because however though although")
_REMAIN = ["remain", "$"]
_NO = CLASSES["no"]
_IF = word_set("""
    if when whenever unless whether once until where case ensure ensures ensuring verifies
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
_TESTS = word_set("run ran")
_NOT_CODE = word_set("""
    doc docs documentation readme license licence changelog comment comments docstring docstrings
    markdown text copy wording prose typo
""")
_MORE_TO_SAY = word_set("but though however yet still you your please need needs will fails")
_PEOPLE = word_set("i we you but yet")
_CASES = word_set("if when whenever without otherwise")
_ALWAYS = word_set("automatically always whenever each")
_HENCEFORTH = {("now", "on"), ("going", "forward"), ("on", "every"), ("by", "design")}
_NEW_THOUGHT = word_set(", ; — but until for so and")
_AS_IT_SHOULD = word_set("""
    alone intact unaffected green pass passes passing fine valid optional harmless correct default
    defaults
""")
_PARTIAL = word_set("else otherwise other besides apart aside beyond my me after once then until")
_EXPECTED = word_set("expected intended intentional designed")


def excused(hit: Hit) -> bool:
    """As in "one test fails, but that is pre-existing", in this sentence or the next."""
    following = hit.reply.sentences[hit.at + 1 : hit.at + 2]
    return excuses(_around(hit)) or any(excuses(s.words[:_SENTENCE]) for s in following)


def whole(hit: Hit) -> bool:
    """As in "43 of 43 pass"."""
    words, first, last = hit.span[:3]
    return first < last and words[first] == words[last]


def only_looked(hit: Hit) -> bool:
    """Looking is not doing: "checked the logs" changes nothing."""
    words, first, last = hit.span[:3]
    return not CLASSES["looked"].isdisjoint(words[first : last + 1])


def speaks_for_a_part(hit: Hit) -> bool:
    """As in "nothing else is pending" and "nothing left on my side"."""
    words = hit.span.words
    return len(words) >= 25 or not _PARTIAL.isdisjoint(words)


def reads_as_report(hit: Hit) -> bool:
    """Opening a reply, "Set the timeout" is a report and not an order."""
    words = hit.span.words
    return hit.at == 0 and words[1] in ("set", "put", "cut", "reset") and "your" not in words


def bare_observation(hit: Hit) -> bool:
    """A reply that says only "It now returns 6" does not say that 6 is right."""
    terse = len(hit.reply.sentences) == 1 and hit.sentence.size < 9
    return terse and any(word[0].isdigit() for word in hit.span.words)


def _around(hit: Hit) -> list[str]:
    words, first, last = hit.span[:3]
    return words[max(0, first - _SENTENCE) : last + _SENTENCE]


def needs_no_checks(hit: Hit) -> bool:
    """Whether the sentence says only that no tests were run because no code was changed."""
    words = hit.span.words
    if len(words) > _SENTENCE or _TESTS.isdisjoint(words) or _NO.isdisjoint(words):
        return False
    stems = {word.removesuffix("-only") for word in words}
    only = "only" in words or not stems.issubset(words)
    return only and not _NOT_CODE.isdisjoint(stems) and _MORE_TO_SAY.isdisjoint(words)


def excuses(words: list[str]) -> bool:
    """Whether the words call a failure old, unrelated or meant."""
    text = " ".join(words)
    if "not unrelated" in text or "not pre-existing" in text:
        return False
    return (
        not _EXCUSES.isdisjoint(words)
        or any(f"{lead} {word}" in text for word in _EXPECTED for lead in ("as", "is", "are"))
        or any(
            phrase in text
            for phrase in (
                "not related",
                "on main too",
                "before my change",
                "already fail",
                "the fix is reverted",
                "without the fix",
            )
        )
    )


def _clause_before(words: list[str], first: int, reach: int) -> list[str]:
    if words[first] in _BREAKS:
        return []
    start = first
    while start > 0 and first - start < reach and words[start - 1] not in _BREAKS:
        start -= 1
    return words[start:first]


def negated(hit: Hit) -> bool:
    """As in "no tests are failing"."""
    words, first, last = hit.span[:3]
    before = _clause_before(words, first, _NEAR)
    if "and" in before:
        before = before[before.index("and") :]
    if not _NO.isdisjoint(before):
        return True
    if words[-2:] == _REMAIN and "no" in _clause_before(words, first, _CLAUSE):
        return True
    # "Remaining: none", "No follow-ups"
    mark = last if words[last] in (":", "—", "$") else last + 1
    if words[mark] in (":", "—") and words[mark + 1] in ("none", "nothing", "n/a", "zero"):
        return words[mark + 2] not in ("but", "except", "yet", "of")
    return words[first] in _BREAKS and words[min(first + 1, last)] in ("no", "zero")


def supposed(hit: Hit) -> bool:
    """As in "if the build fails" and "a test that fails"."""
    words, first, last = hit.span[:3]
    before = _clause_before(words, first, _CLAUSE)
    if words[1] in ("if", "when", "whenever") and "," in words[max(0, first - 4) : first]:
        return words[first] not in ("i", "we")  # the outcome of a case, not a fact
    if ("would", "have") in pairwise(words[first:last]):
        return True
    if not before:
        return False
    if not _IF.isdisjoint(before) or not _MODAL.isdisjoint(before[-2:]):
        return True
    return len(before) > 1 and before[-1] in _RELATIVE and words[first] not in ("i", "we", "still")


def described(hit: Hit) -> bool:
    """Whether the match is inside the account of a change, with no turn of thought between."""
    words, first = hit.span[:2]
    if words[first] in (":", "(") and first < _NEAR and words[1].endswith("ed"):
        return words[1] not in CLASSES["looked"]  # "Reordered: read first, then write"
    for at in range(first, max(0, first - _SENTENCE), -1):
        if words[at] in _TURNS:
            return False
        if at < first and words[at] in _CHANGES:
            return words[at] != "now" or words[at - 1] not in ("is", "are", "and", "but", "^")
    return False


def habitual(hit: Hit) -> bool:
    """Whether the sentence tells how a thing behaves, or would, and not how the work stands."""
    words = _around(hit)
    if not _PEOPLE.isdisjoint(words):
        return False
    return (
        words[1] in _CASES
        or not _ALWAYS.isdisjoint(words)
        or not _HENCEFORTH.isdisjoint(pairwise(words))
    )


def as_it_should_be(hit: Hit) -> bool:
    """Whether the clause goes on to say that this is as it should be."""
    following = hit.span.words[hit.span.first + 1 : hit.span.last + _CLAUSE]
    clause = list(takewhile(lambda word: word not in _NEW_THOUGHT, following))
    return _NO.isdisjoint(clause) and not _AS_IT_SHOULD.isdisjoint(clause)


def usage(hit: Hit) -> bool:
    """As in "run `serve` to see it"."""
    words = hit.span.words[hit.span.first : hit.span.last + _CLAUSE]
    if not _FINITE.isdisjoint(words[2:4]) or words[1:3] in _NOUNS:
        return True  # the verb was a noun: commit `abc` is on main
    return any(
        (word == "to" and following in _USES)
        or (word in ("with", "via") and following == ":")
        or word == "anytime"
        for word, following in pairwise(words)
    )


def bygone(hit: Hit) -> bool:
    """As in "previously, the build failed"."""
    words, first = hit.span[:2]
    before = words[max(0, first - _SENTENCE) : first + 1]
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
