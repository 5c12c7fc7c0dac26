"""What the words around a match do to it: deny it, suppose it, or put it in the past."""

from functools import lru_cache
from itertools import pairwise, takewhile

from openloops.core.closing.cues.english.lexicon import CLASSES
from openloops.core.closing.reply import Hit
from openloops.core.closing.sentences import UNTICKED
from openloops.core.closing.words import CODE
from openloops.core.text import regex, word_set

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
_OPTIONAL = word_set("optional optionally override overrides default defaults")
_PROMPT = 600  # How many characters of a prompt are read.
_QUESTION = r"\?|^(?:what|why|how|where|which|is|are|does|should|explain|describe|compare)\b"
_REQUEST = r"\b(?:(?:can|could|would|will) (?:you|u)(?! explain| tell| describe)|please|fix)\b"
_HOW_TO = r"\bhow (?:do|can|would|should|could) (?:i|we|you)\b|\bhow to\b|\bwhat command"
_REPAIR = r"error|exception|traceback|fail|broken|bug|crash|\bfix|\bstill\b|n.?t work|not work"
_DECLINING = word_set("leave not is are would do")
_SETTING = r"`[A-Z][A-Z0-9]{0,30}_[A-Z0-9_]{1,60}[`=]"
_CREDENTIAL = r"key|token|secret|password|credential|cert|leak|expos|\bpat\b"
_SWITCHES = _USES | word_set("override disable change enable opt turn control customize skip force")
_RESULTS = word_set("found confirmed reported returned finished completed came")
_SETTLED = word_set("fixed resolved addressed answered closed completed done cleared removed")
_CHECKING = word_set("run test verify validate confirm check exercise rerun")
_LATER = word_set("later next tomorrow once until after soon need needs still but follow come yet")
_EFFECTS = word_set("now this these so means ensures")
_REFERRING = word_set("""
    it this that these those they both all failure failures error errors pre-existing unrelated same
""")
_LOCAL_WORK = word_set("changes work edits unstaged uncommitted local in-progress files")
_NOT_WORK = word_set("exit exiting stop end ending summary summarize summarise recap")
_SHIPPING = r"`[^`]{0,60}\b(?:push|pull|deploy|publish|release|migrate|upload)\b"
_RECOVERY = r"(?<!not )\b(?:pushed|deployed|published|went through|worked)\b|retry succeeded"
_EXPECTED = word_set("expected intended intentional designed")


def excused(hit: Hit) -> bool:
    """As in "one test fails, but that is pre-existing", in this sentence or the next."""
    following = [s.words[:_SENTENCE] for s in hit.reply.sentences[hit.at + 1 : hit.at + 2]]
    about_it = [words for words in following if not _REFERRING.isdisjoint(words[:5])]
    return any(map(excuses, [_around(hit), *about_it]))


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


def answers_question(hit: Hit) -> bool:
    """The user asked for an explanation and the reply did no work, so its advice is the answer."""
    return not hit.reply.reports_work and _is_question(hit.reply.prompt[-_PROMPT:])


def answers_how_to(hit: Hit) -> bool:
    """The user asked how to do something, so the reply's steps are the answer."""
    prompt = hit.reply.prompt[-_PROMPT:]
    return not hit.reply.reports_work and bool(regex(_HOW_TO).search(prompt.lower()))


def no_repair_was_asked(hit: Hit) -> bool:
    """The prompt neither reports a fault nor asks for a change."""
    prompt = hit.reply.prompt[:_PROMPT].lower()
    return answers_question(hit) or not regex(_REPAIR).search(prompt)


def called_optional(hit: Hit) -> bool:
    """As in "optionally, set the key" and "if you want alerts, set the key"."""
    words, first, last = hit.span[:3]
    before = " ".join(words[max(0, first - _SENTENCE) : first + 1])
    if "if you want" in before or "if you would like" in before or "you can" in before:
        return True
    return not _OPTIONAL.isdisjoint(words[max(0, first - _CLAUSE) : last + _CLAUSE])


def about_checks(hit: Hit) -> bool:
    """As in "I could not run the tests", which is no failure of the work itself."""
    words, first, last = hit.span[:3]
    unable = not {"can", "could", "unable", "able"}.isdisjoint(words[first : last + 1])
    return unable and not _CHECKING.isdisjoint(words[last : last + 3])


@lru_cache(maxsize=1)
def _is_question(prompt: str) -> bool:
    text = prompt.lower().strip()
    return bool(regex(_QUESTION).search(text)) and not regex(_REQUEST).search(text)


def not_asked(hit: Hit) -> bool:
    return not hit.sentence.asks


def offers_choice(hit: Hit) -> bool:
    """As in "Should I keep it, or drop it?", which is a decision and not an offer."""
    words = hit.span.words[: _SENTENCE * 2]
    declines = any(word == "or" and after in _DECLINING for word, after in pairwise(words))
    asks_which = hit.sentence.asks and words[1] == "should" and "or" in words
    return asks_which and not declines and "help" not in words


def before_any_work(hit: Hit) -> bool:
    """As in "Does this look right before I start?", where the work waits for the answer."""
    words = hit.span.words[: _SENTENCE * 2]
    if "before" in words or ("or" in words and "ready" in words):
        return True
    checks_or_asks = words[1] in ("does", "do", "is", "what") and "there" not in words
    return checks_or_asks and not hit.reply.reports_work


def names_no_setting(hit: Hit) -> bool:
    """No code in the sentence is the name of an environment variable."""
    return not regex(_SETTING).search(hit.sentence.text)


def a_way_to_use(hit: Hit) -> bool:
    """As in "set `DEBUG=1` to see the queries"."""
    return any(word == "to" and verb in _SWITCHES for word, verb in pairwise(_around(hit)))


def not_about_secrets(hit: Hit) -> bool:
    """Images and logs are rotated too. This sentence or the one before must name a credential."""
    sentences = hit.reply.sentences[max(0, hit.at - 1) : hit.at + 1]
    return not any(regex(_CREDENTIAL).search(s.text[:_PROMPT].lower()) for s in sentences)


def came_back(hit: Hit) -> bool:
    """The sentence goes on to say what the other agent found."""
    return not _RESULTS.isdisjoint(_around(hit))


def settled_title(hit: Hit) -> bool:
    """As in "Open questions resolved" and "Fixed the remaining issues"."""
    words = hit.span.words[:_CLAUSE]
    return (not _SETTLED.isdisjoint(words) and "not" not in words) or only_counts(hit)


def lists_repairs(hit: Hit) -> bool:
    """A list of faults that opens a report of work is a list of what was repaired."""
    return hit.reply.reports_work and "known" not in hit.span.words


def labels_a_sentence(hit: Hit) -> bool:
    return not hit.sentence.leads


def tells_effect(hit: Hit) -> bool:
    """As in "so the list will sort by date", which says what a finished change does."""
    words, first, last = hit.span[:3]
    future = not {"will", "would"}.isdisjoint(words[first : last + 1])
    around = _around(hit)
    if not future or not _LATER.isdisjoint(around):
        return False
    return hit.reply.reports_work or not _EFFECTS.isdisjoint(around)


def only_talk(hit: Hit) -> bool:
    """As in "I will now exit" and "let me write a summary", which announce no work."""
    words, last = hit.span.words, hit.span.last
    return not _NOT_WORK.isdisjoint(words[last : last + 4])


def before_the_work(hit: Hit) -> bool:
    """The reply goes on to report work, so the other agent was a step on the way."""
    return hit.at < hit.reply.last_work and hit.sentence.words[1:3] == ["i", "spawned"]


def no_step_was_named(hit: Hit) -> bool:
    """The code that failed is not a command that ships the work."""
    words, first = hit.span[:2]
    return words[first] == CODE and not regex(_SHIPPING).search(hit.sentence.text[:_PROMPT])


def recovered(hit: Hit) -> bool:
    """A few sentences on, or later in this one, the reply says that it got past the failure."""
    later = hit.reply.sentences[hit.at + 1 : hit.at + 6]
    texts = [hit.after, *(" ".join(sentence.words[:_SENTENCE]) for sentence in later)]
    repaired = hit.reply.last("fixed") >= hit.at
    return repaired or any(regex(_RECOVERY).search(text) for text in texts)


def in_case_of_trouble(hit: Hit) -> bool:
    """As in "If you see errors, paste them and I will look"."""
    return hit.span.words[1] == "if"


def only_counts(hit: Hit) -> bool:
    """As in "Deferred: 4", a line of statistics."""
    words = hit.sentence.words
    return len(words) <= 7 and words[-3] == ":" and words[-2].isdigit()


def no_boxes_follow(hit: Hit) -> bool:
    return all(s.role != UNTICKED for s in hit.reply.sentences[hit.at + 1 : hit.at + 3])


def offers_more(hit: Hit) -> bool:
    """As in "Want me to add tests, or would you rather stop here?" after work that is done."""
    return hit.reply.reports_work and hit.span.words[hit.span.first - 1] == "or"


def repaired_later(hit: Hit) -> bool:
    """A later sentence reports a repair. Checks that pass say nothing of a risk."""
    return hit.reply.last("fixed") > hit.at


def own_step(hit: Hit) -> bool:
    """As in "I will read the file and try again", which asks nothing of the user."""
    words, first = hit.span[:2]
    return words[1:3] in (["i", "will"], ["let", "me"]) and words[first] in ("and", "then")


def _around(hit: Hit) -> list[str]:
    words, first, last = hit.span[:3]
    return words[max(0, first - _SENTENCE) : last + _SENTENCE]


def needs_no_checks(hit: Hit) -> bool:
    """Whether the sentence says only that no tests were run because no code was changed."""
    words = hit.sentence.words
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
                "before my change",
                "already fail",
                "the fix is reverted",
                "falsely",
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
