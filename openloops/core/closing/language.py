"""Whether the cues, which are English, could have understood a reply."""

from itertools import groupby

from openloops.core.closing.sentences import Sentence
from openloops.core.text import word_set

_ENGLISH = word_set("""
    the and of that it with this are not you now have has from which be when but if all by or at
    were will does they there what its both each into only no for is to in on as was an a i so
    done fixed added updated pass passes passed removed committed pushed created
""")
# Words that English shares with its neighbours prove nothing.
_SHARED = word_set("a i in on no is to an as was so for of at all by have")
_ONLY_ENGLISH = _ENGLISH - _SHARED
# Common words of languages in Latin script that are not also English, or usual in code.
_FOREIGN = word_set("""
    le les des une est sont et pas vous dans avec sur que qui je il reste faut mais du été encore
    el los las una está están con por para pero falta debes ya se y que hay todavía aún es
    der das und ist sind nicht ich noch mit für auf ein eine wurde bitte muss aber zu den sie
    não uma foi você ainda em são mas os precisa che non sono della è gli ancora di devi
    het een niet zijn nog ik van moet maar och att är inte det ikke og jeg på
    nie się jest jeszcze że bir ve için bu değil yang dan sudah belum untuk tidak ini
    và của không đã chưa được
""")
# English seldom goes this many words without one of its small ones.
_LONG_CLAUSE = 9


def is_foreign(sentences: list[Sentence]) -> bool:
    """Whether the reply, or any one sentence of it, is in another language."""
    strange = plainly_english = False
    for sentence in sentences:
        words = sentence.words
        if not _ONLY_ENGLISH.isdisjoint(words):
            plainly_english = True
            continue
        if len(_FOREIGN.intersection(words)) >= 2:
            return True
        if not sentence.text.isascii() and _other_script(words):
            return True
        if len(words) > _LONG_CLAUSE and _ENGLISH.isdisjoint(words):
            strange = strange or _longest_run(words) >= _LONG_CLAUSE
    if plainly_english and not strange:
        return False
    every_word = [word for sentence in sentences for word in sentence.words]
    english = _ENGLISH.intersection(every_word)
    if strange:
        return len(english - _SHARED) < 3
    return len(every_word) > 25 and english <= _SHARED and len(english) < 3


def _longest_run(words: list[str]) -> int:
    return max((len(list(run)) for plain, run in groupby(words, str.isalpha) if plain), default=0)


def _other_script(words: list[str]) -> bool:
    letters = [letter for word in words for letter in word if letter.isalpha()]
    return sum(not letter.isascii() for letter in letters) > max(1, len(letters) // 8)
