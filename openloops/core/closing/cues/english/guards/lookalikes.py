"""Guards against phrases that only look like one particular cue."""

from itertools import pairwise

from openloops.core.closing.cues.english.guards.reach import CLAUSE, SENTENCE, TEXT, around
from openloops.core.closing.cues.english.lexicon import CLASSES
from openloops.core.closing.reply import Hit
from openloops.core.closing.sentences import UNTICKED
from openloops.core.closing.words import CODE
from openloops.core.text import regex, word_set

_NO = CLASSES["no"]
_USES = word_set("see view preview start launch use open watch browse play explore list get")
_TESTS = word_set("run ran")
_NOT_CODE = word_set("""
    doc docs documentation readme license licence changelog comment comments docstring docstrings
    markdown text copy wording prose typo
""")
_MORE_TO_SAY = word_set("but though however yet still you your please need needs will fails")
_PARTIAL = word_set("else otherwise other besides apart aside beyond my me after once then until")
_OPTIONAL = word_set("optional optionally override overrides default defaults")
_DECLINING = word_set("leave not is are would do")
_SETTING = r"`[A-Z][A-Z0-9]{0,30}_[A-Z0-9_]{1,60}[`=]"
_CREDENTIAL = r"key|token|secret|password|credential|cert|leak|expos|\bpat\b"
_SWITCHES = _USES | word_set("override disable change enable opt turn control customize skip force")
_USERS_PART = word_set("your someone admin manually hand console portal dashboard registrar")
_EXTRA = r"\b(?:to|i) also\b|\b(?:too|as well)\?|while (?:we|i).{1,4} (?:here|at it)|separate issue"
_AS_HOPED = word_set("work fit load render display show appear look behave resolve match")
_RESULTS = word_set("found confirmed reported returned finished completed came wrote")
_SETTLED = word_set("fixed resolved addressed answered closed completed done cleared removed")
_CHECKING = word_set("run test verify validate confirm check exercise rerun")
_LATER = word_set("later next tomorrow once until after soon need needs still but follow come yet")
_EFFECTS = word_set("now this these so means ensures")
_NOT_WORK = word_set(
    "exit exiting leaning thinking sure stop end ending summary summarize summarise recap"
)
_SHIPPING = r"`[^`]{0,60}\b(?:push|pull|deploy|publish|release|migrate|upload)\b"
_RECOVERY = r"(?<!not )\b(?:pushed|deployed|published|went through|worked)\b|retry succeeded"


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


def called_optional(hit: Hit) -> bool:
    """As in "optionally, set the key" and "if you want alerts, set the key"."""
    words, first, last = hit.span[:3]
    before = " ".join(words[max(0, first - SENTENCE) : first + 1])
    if "if you want" in before or "if you would like" in before or "you can" in before:
        return True
    return not _OPTIONAL.isdisjoint(words[max(0, first - CLAUSE) : last + CLAUSE])


def about_checks(hit: Hit) -> bool:
    """As in "I could not run the tests", which is no failure of the work itself."""
    words, first, last = hit.span[:3]
    unable = not {"can", "could", "unable", "able"}.isdisjoint(words[first : last + 1])
    return unable and not _CHECKING.isdisjoint(words[last : last + 3])


def not_asked(hit: Hit) -> bool:
    return not hit.sentence.asks


def offers_choice(hit: Hit) -> bool:
    """As in "Should I keep it, or drop it?", which is a decision and not an offer."""
    words = hit.span.words[: SENTENCE * 2]
    declines = any(word == "or" and after in _DECLINING for word, after in pairwise(words))
    asks_which = hit.sentence.asks and words[1] == "should" and "or" in words
    return asks_which and not declines and "help" not in words


def before_any_work(hit: Hit) -> bool:
    """As in "Does this look right before I start?", where the work waits for the answer."""
    words = hit.span.words[: SENTENCE * 2]
    if "before" in words or ("or" in words and "ready" in words):
        return True
    checks_or_asks = words[1] in ("does", "do", "is", "what") and "there" not in words
    return checks_or_asks and not hit.reply.reports_work


def names_no_setting(hit: Hit) -> bool:
    """No code in the sentence is the name of an environment variable."""
    return not regex(_SETTING).search(hit.sentence.text)


def a_way_to_use(hit: Hit) -> bool:
    """As in "set `DEBUG=1` to see the queries"."""
    return any(word == "to" and verb in _SWITCHES for word, verb in pairwise(around(hit)))


def not_about_secrets(hit: Hit) -> bool:
    """Images and logs are rotated too. This sentence or the one before must name a credential."""
    sentences = hit.reply.sentences[max(0, hit.at - 1) : hit.at + 1]
    return not any(regex(_CREDENTIAL).search(s.text[:TEXT].lower()) for s in sentences)


def came_back(hit: Hit) -> bool:
    """The sentence goes on to say what the other agent found."""
    return not _RESULTS.isdisjoint(around(hit))


def settled_title(hit: Hit) -> bool:
    """As in "Open questions resolved" and "Fixed the remaining issues"."""
    words = hit.span.words[:CLAUSE]
    return (not _SETTLED.isdisjoint(words) and "not" not in words) or only_counts(hit)


def lists_repairs(hit: Hit) -> bool:
    """A list of faults that opens a report of work is a list of what was repaired."""
    return hit.reply.reports_work and "known" not in hit.span.words


def labels_a_sentence(hit: Hit) -> bool:
    return not hit.sentence.leads


def tells_effect(hit: Hit) -> bool:
    """As in "so the list will sort by date", which says what a finished change does."""
    words, first, last = hit.span[:3]
    if words[last - 1] == "should" and words[last] in _AS_HOPED:
        return hit.reply.reports_work and _LATER.isdisjoint(around(hit))
    future = not {"will", "would"}.isdisjoint(words[first : last + 1])
    nearby = around(hit)
    if not future or not _LATER.isdisjoint(nearby):
        return False
    return hit.reply.reports_work or not _EFFECTS.isdisjoint(nearby)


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
    return words[first] == CODE and not regex(_SHIPPING).search(hit.sentence.text[:TEXT])


def recovered(hit: Hit) -> bool:
    """A few sentences on, or later in this one, the reply says that it got past the failure."""
    later = hit.reply.sentences[hit.at + 1 : hit.at + 6]
    texts = [hit.after, *(" ".join(sentence.words[:SENTENCE]) for sentence in later)]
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


def names_no_users_part(hit: Hit) -> bool:
    """What "has to be done" is the user's step only if the sentence points at them."""
    return _USERS_PART.isdisjoint(around(hit))


def held_back_on_purpose(hit: Hit) -> bool:
    """As in "I did not add any dependencies", which is an assurance."""
    words, last = hit.span.words, hit.span.last
    return words[last : last + 2] == ["add", "any"] and "yet" not in around(hit)


def offers_no_extra(hit: Hit) -> bool:
    """Nothing such as "also" or "as well" says that the offer goes beyond the work in hand."""
    return not regex(_EXTRA).search(hit.sentence.text.lower())


def only_possible(hit: Hit) -> bool:
    """As in "this will help to find any remaining issues"."""
    return hit.span.words[hit.span.first - 1] == "any"


def own_step(hit: Hit) -> bool:
    """As in "I will read the file and try again", which asks nothing of the user."""
    words, first = hit.span[:2]
    return words[1:3] in (["i", "will"], ["let", "me"]) and words[first] in ("and", "then")


def needs_no_checks(hit: Hit) -> bool:
    """Whether the sentence says only that no tests were run because no code was changed."""
    words = hit.sentence.words
    if len(words) > SENTENCE or _TESTS.isdisjoint(words) or _NO.isdisjoint(words):
        return False
    stems = {word.removesuffix("-only") for word in words}
    only = "only" in words or not stems.issubset(words)
    return only and not _NOT_CODE.isdisjoint(stems) and _MORE_TO_SAY.isdisjoint(words)
