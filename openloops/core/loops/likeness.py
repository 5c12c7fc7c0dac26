"""The words by which two texts are compared, in any language and with or without spaces."""

from collections.abc import Set

from openloops.core.text import regex, word_set

Terms = frozenset[str]

# Chinese, Japanese and Thai put no spaces between words, and Korean joins its particles to them.
_UNSPACED = "\u0e00-\u0e7f\u30a0-\u30ff\u3400-\u9fff\uac00-\ud7af"
_HIRAGANA = "\u3040-\u309f"  # It spells Japanese grammar, so it only separates words.
_LETTER = rf"[^\W{_UNSPACED}{_HIRAGANA}]"
# A path, a version or a name with hyphens is one word.
_WORD = rf"{_LETTER}+(?:[-./:@']{_LETTER}+)*"
# The Chinese and Korean counterparts of `_COMMON`.
_COMMON_UNSPACED = (
    "需要|是否|可以|仍然|已经|现在|一下|记得|帮我|[请你您我的了吗呢吧还要把和是]"
    r"|(?:해 ?주세요|하세요|해야|합니다|입니다|할까요|[을를이가은는])(?!\w)"
)

# These frame a sentence, and say nothing of what it is about.
_COMMON = word_set(
    """a about again ahead already also am an and any are as at be been being but by can could d did
    do does don't either else for forget from go going got had has have here i i'd i'll i'm i've if
    in into is it it's its just know let let's like ll make may me might must my need needed needs
    note now of ok okay on once one or our please really remember reminder s shall should so some
    still sure than that that's the their them then there these they this those to too up us very
    want wants was we we'll were what when whenever whether which who will with would yet you you'd
    you'll you're you've your yourself
    al con de del el en es la las lo los para por que se su tu un una y
    as com da do dos e em na no o os um uma você
    au des du est et il je le les pour tu une veux vous
    bitte das dem den der die du ein eine ich ist mit noch sie soll und zu
    che di per
    в вы же и ли мне на нужно с что я"""
)
# The longest comes first. A stem keeps at least `_SHORTEST_STEM` letters.
_ENDINGS = (
    *("ations", "ation", "ating", "ments", "ated", "ates", "ment", "ate", "ing"),
    *("ed", "es", "e", "s"),
)
_SHORTEST_STEM = 3


def words(text: str) -> list[str]:
    """The words of the scripts that have spaces, in order and as they are written."""
    return regex(_WORD).findall(text.replace("’", "'"))


def terms(text: str) -> Terms:
    """What a text is about: its words without the common ones, in lower case and without endings.

    In a script without spaces, each pair of neighbouring characters stands for a word.
    """
    found = {stem(word) for word in words(text.lower()) if word not in _COMMON}
    if not text.isascii():
        for run in regex(f"[{_UNSPACED}]+").findall(regex(_COMMON_UNSPACED).sub(" ", text)):
            found.update(run[at : at + 2] for at in range(max(1, len(run) - 1)))
    return frozenset(found)


def stem(word: str) -> str:
    """A lower-case word without its English ending, so that "rotated" matches "rotate"."""
    word = word.removesuffix("'s")
    if not word.isalpha() or word.endswith("ss"):
        return word
    for ending in _ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_STEM:
            word = word.removesuffix(ending)
            break
    # English doubles a last letter before an ending, as in "committed".
    return word[:-1] if len(word) > _SHORTEST_STEM and word[-1] == word[-2] else word


def names(text: str) -> Terms:
    """The terms that name one particular thing: identifiers, paths and numbers."""
    return frozenset(stem(word.lower()) for word in words(text) if _is_name(word))


def _is_name(word: str) -> bool:
    if word.isalpha():
        return not word[1:].islower() and not word.isupper() and word.lower() != word  # camelCase
    return word not in ("e.g", "i.e") and bool(regex(r"[\d_./:@]").search(word))


def share(part: Set[str], whole: Set[str]) -> float:
    """How much of `part` is in `whole`, from 0 to 1. It is 0 if `part` is empty."""
    return len(part & whole) / len(part) if part else 0.0


def likeness(one: Set[str], other: Set[str]) -> float:
    """The share of all their terms that both have, from 0 to 1."""
    return share(one | other, one & other)
