"""Whether English words say enough: to be quoted alone, or to be an answer."""

from itertools import pairwise

from openloops.core.closing.cues.english.lexicon import CLASSES
from openloops.core.closing.sentences import VERBATIM, Sentence
from openloops.core.closing.words import CODE, MARKS
from openloops.core.text import word_set

# Words that say nothing about what the work is.
_EMPTY = word_set("""
    ^ $ , ; : — ( ) a an the this that these those it them one ones any either both all some each
    i me we us you your my our is are am be do does did have has can could will would shall should
    may to of for with on in at as or and but so if then now not no yes ok okay please what which
    how when whenever whether where want like prefer rather think let know tell say word go ahead
    proceed continue sound sounds look looks good right work works make change changes fix fixes
    apply implement start try again option options approach way direction next step steps thoughts
    call ready happy up something else different first more here there need pick choose keep going
    add update give take handle address done out shot too instead get other two three
    match thinking behavior behaviour feedback concerns adjustments before implementing about sense
    tackle continue go-ahead preference fine seem plan intent mind at from was were
    anything tweak
""")
_LABELS = word_set("b c d 1 2 3 4")
_POINTERS = word_set("that it this these those them both which")
_REVOKING = word_set("rotate rotated rotating revoke revoked revoking")
_NARRATIVE = word_set("i we my no none only below was were got hit")
# With fewer words than this and no cue, a reply is a remark and not an answer.
_ANSWER_WORDS = 9
# With this many, it is an explanation whatever its tense.
_EXPLANATION_WORDS = 16


def is_vague(sentence: Sentence) -> bool:
    """Whether a sentence names nothing, as "Want me to fix it?" does."""
    if sentence.words[1] in ("or", "it", "they", "those", "both"):
        return True
    if sentence.words[1:3] in (["this", "is"], ["that", "is"]) and sentence.size <= 8:
        return True
    if not _REVOKING.isdisjoint(sentence.words) and CLASSES["setting"].isdisjoint(sentence.words):
        return True  # It does not say which credential.
    if sentence.size <= 2 and CODE not in sentence.words:
        return True
    telling = [word for word in sentence.words if word not in _EMPTY and word not in _LABELS]
    if CODE in telling:
        return sentence.asks and len(sentence.words) == 3
    return len(telling) <= (0 if _POINTERS.isdisjoint(sentence.words) else 2)


def explains(sentences: list[Sentence]) -> bool:
    """Whether a reply that reports no work has the substance of an answer."""
    words = [word for sentence in sentences[:40] for word in sentence.words if word not in MARKS]
    # A command or a snippet can be the whole answer, with hardly a word around it.
    if len(words) >= _EXPLANATION_WORDS or sentences[0].role == VERBATIM:
        return True
    last_word = sentences[-1].text.rpartition(" ")[2]
    names_something = words[-2:-1] in (["is"], ["are"]) and last_word[:1].isupper()
    return (len(words) >= _ANSWER_WORDS or names_something) and not _narrates(words)


def _narrates(words: list[str]) -> bool:
    """Whether a few words tell of an event or a lack, where an answer would state a fact."""
    return not _NARRATIVE.isdisjoint(words) or any(
        word.endswith("ed") and before not in ("is", "are", "be", "gets", "a", "an", "the")
        for before, word in pairwise(words)
    )
