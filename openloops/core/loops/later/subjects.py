"""Whether two texts ask for one and the same thing.

Shared words are not enough: "rotate the Stripe key" and "rotate the AWS key" share most of theirs,
and "shall I commit?" is the same in every session.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from openloops.core.loops.likeness import Terms, names, share, terms, words
from openloops.core.text import regex

# Any piece of work can be spoken of in these words, so they do not tell one from another.
_STOCK = """add address all apply approach approve back before begin better both branch build change
    check choose ci code commit complete confirm continue create deploy different direction doc
    documentation done error everything fail feature feedback file finish first fix how idea
    implement implementation issue item keep later left look main manual merge migration more move
    new next no not open option other part pass phase plan pr prefer problem proceed pull push
    question ready refresh release reload remain request rest restart result review right rotate run
    same see server set something start step task tell test thing think try update use verify wait
    way work anything comment further good sound take time hear adjust meet expect happy
    api access key token secret password credential
    continuar opción opção prefieres prefere quieres quer option préfères voulez möchtest"""
_CREDENTIALS = "key token secret password credential"
# A restatement adds or drops these freely.
_COLOUR = "leaked exposed old compromised soon asap today actually first manually again outstanding"
# Two texts that differ in one of these ask for different things, however alike the rest is.
_CONTRASTS = """production prod staging stage dev development local live sandbox preview
    not no never rotate revoke delete remove disable enable revert"""
# What follows one of these only says more about what went before.
_ASIDE = (
    r"(?i)[.;!?](?:\s|$)|[(),:—–。，；：（）！？]| - "
    r"|\b(?:that|which|because|since|before|after|so|as|when|once|until)\b"
)
_PLACE = r"(?i)\b(?:in|on|at|via|from)\b"
# In a script without spaces a word is a pair of characters, and a short phrase has many pairs.
_PAIRS_IN_A_WORD = 2.5
# With this many terms, one more or less is a matter of wording.
_LONG_SUBJECT = 5
_LONGEST_KEYED = 12


class Subject(NamedTuple):
    head: Terms  # The first clause that names something particular. It is empty if none does.
    whole: Terms
    names: Terms  # Identifiers, numbers and capitalised names.


@lru_cache
def _terms_of(table: str) -> Terms:
    return terms(table)


@lru_cache(maxsize=1024)  # One text is asked about several times in a row.
def subject_of(text: str) -> Subject:
    colour = _terms_of(_COLOUR)
    whole = terms(text) - colour
    named = (names(text) | _capitalised(text)) & whole - _terms_of(_STOCK)
    # A value that was withheld may be all that told two texts apart.
    head = frozenset() if "[withheld: " in text else _head(text, named)
    return Subject(head, whole, named)


def _head(text: str, named: Terms) -> Terms:
    colour = _terms_of(_COLOUR)
    for clause in (*regex(_ASIDE).split(text), text):
        without_place = terms(regex(_PLACE).split(clause)[0]) - colour
        if _is_particular(without_place, named):
            return without_place
        whole = terms(clause) - colour
        # "The deploy key" is one key, though neither word is particular.
        if _is_particular(whole, named) or (len(whole) > 2 and whole & _terms_of(_CREDENTIALS)):
            return whole
    return frozenset()


def _capitalised(text: str) -> Terms:
    """A capital at the start of a sentence shows nothing."""
    sentences = regex(r"[.:!?(] ?").split(text)
    inner = [word for sentence in sentences for word in words(sentence)[1:]]
    return terms(" ".join(word for word in inner if word[0].isupper()))


def _is_particular(clause: Terms, named: Terms) -> bool:
    own = clause - _terms_of(_STOCK)
    if len(clause) > 1 and any(not name.isdigit() for name in own & named):
        return True
    return sum(1 / _PAIRS_IN_A_WORD if term[0] >= "\u0e00" else 1 for term in own) >= 2


def particulars(text: str) -> Terms:
    """The terms that could not be said of just any work."""
    return terms(text) - _terms_of(_STOCK)


def is_stock(text: str) -> bool:
    return not particulars(text)


def names_something(text: str) -> bool:
    subject = subject_of(text)
    return bool(subject.names or subject.whole & _terms_of(_CREDENTIALS))


def keys_of(text: str) -> Iterator[str]:
    """Two texts with the same subject share one of these."""
    subject = subject_of(text)
    if not subject.head:
        return
    # The numbers and identifiers must be the same anyway, and they keep each key's list short.
    exact = " ".join(sorted(names(text)))
    yield f"{exact}: {' '.join(sorted(subject.head))}"
    if _LONG_SUBJECT <= len(subject.head) <= _LONGEST_KEYED:
        for spare in subject.head - subject.names:
            yield f"{exact}: {' '.join(sorted(subject.head - {spare}))}"


def is_restated(older_text: str, newer_text: str) -> bool:
    """Whether the newer text asks for all that the older one does, and of the same things."""
    older, newer = subject_of(older_text), subject_of(newer_text)
    if not older.head or not newer.head or names(older_text) != names(newer_text):
        return False
    if not older.names <= newer.whole or (older.whole ^ newer.whole) & _terms_of(_CONTRASTS):
        return False
    shorter, longer = sorted((older.head, newer.head), key=len)
    added = longer - shorter
    is_wording = len(added) == 1 and len(longer) >= _LONG_SUBJECT
    is_wording = is_wording and longer.isdisjoint(_terms_of(_CREDENTIALS))
    if not shorter <= longer or (added and not is_wording) or added & (older.names | newer.names):
        return False
    dropped, gained = older.whole - newer.whole, newer.whole - older.whole
    if dropped and regex(r"(?i)\b(?:and|also|then|too)\b|;").search(older_text):
        return False  # The older one may ask for a second thing.
    # One of them may say more. If both do, they must say much the same.
    rest = older.whole - older.head, newer.whole - newer.head
    return not (dropped and gained) or min(share(*rest), share(*reversed(rest))) > 0.7
