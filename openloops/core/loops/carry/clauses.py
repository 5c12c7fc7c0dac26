"""A text as clauses, and a clause as the words that say what it is about."""

from functools import cached_property
from itertools import pairwise
from unicodedata import normalize

from openloops.core.loops.carry.vocabulary import Vocabularies
from openloops.core.loops.likeness import terms
from openloops.core.text import regex

_UNSPACED = "ぁ-ヿ㐀-鿿가-힣"
_STEM = 6  # Words that begin with the same this many letters count as one word.
_ENDING = r"(?<=\w{3})(?:[ao]|[аеиоуыяюь]|[аое]м|[оеыи][вйех]|ами|ая|ую)$"
# A folder's name is left out, since it reads differently once a home path has been rewritten.
_PLACES = r"https?://\S+|(?<![\w.~/-])[~/][\w./-]*/"
_MARKUP = r"\[withheld: [a-z-]+\]|[`*\"“”«»「」]"
_SCRIPT_CHANGE = rf"(?<=[a-z0-9])(?=[{_UNSPACED}])|(?<=[{_UNSPACED}])(?=[a-z0-9])"
_CLAUSE_END = r"([?]+|[.!:;,](?=\s|$)|[\n。、;()—]| - |(?<=[^\x00-\x7f])[,!:]|[,!](?=[^\x00-\x7f]))"
_VARIABLE = r"(?<![A-Za-z0-9_])[A-Z][A-Z0-9]+(?:_[A-Z0-9]+)+(?![A-Za-z0-9_])"
# Chinese, Japanese and Korean mark the past with a word of its own, which is this near its verb.
_NEAR = 6

_LONGEST = 400  # In characters. What runs on for longer without a stop was pasted.
_SILENT = ("undone", "fillers")
_GAP = "\0"


def folded(text: str) -> str:
    """The text that a table's patterns are matched against."""
    if not text.isascii():
        text = normalize("NFKC", text).replace("’", "'").replace("ё", "е")
    if "/" in text:
        text = regex(_PLACES).sub("", text)
    text = regex(_MARKUP).sub("", text.lower()).replace("_", " ")
    return regex(_SCRIPT_CHANGE).sub(" ", text) if _is_unspaced(text) else text


def _is_unspaced(text: str) -> bool:
    """Whether it holds Chinese, Japanese or Korean, whose patterns are slow to compile."""
    return not text.isascii() and any("ぁ" <= letter <= "힣" for letter in set(text))


def variables_in(text: str) -> set[str]:
    """Names such as STRIPE_KEY, as they read in folded text."""
    return set(map(folded, regex(_VARIABLE).findall(text))) if "_" in text else set()


def stems(text: str) -> set[str]:
    """Its terms, without the endings by which the Romance languages and Russian inflect them."""
    found = terms(regex(r"[-/']").sub(" ", text))
    return {regex(_ENDING).sub("", term)[:_STEM] for term in found if len(term) > 1}


class Clause:
    """Some folded text. Each of its properties is worked out only if a rule asks for it."""

    def __init__(self, text: str, language: Vocabularies, has_question_mark: bool = False) -> None:
        self.text = text
        self.language = language
        self._has_question_mark = has_question_mark
        self._has: dict[str, bool] = {}
        self._without: dict[tuple[str, ...], set[str]] = {}

    def has(self, *fields: str) -> bool:
        """Whether it holds a word from one of these fields of a `Vocabulary`."""
        for field in fields:
            if field not in self._has:
                self._has[field] = self.language.pattern(field).search(self.text) is not None
            if self._has[field]:
                return True
        return False

    def starts_with(self, field: str) -> bool:
        return self.language.pattern(field).match(self.text) is not None

    def is_all(self, field: str) -> bool:
        return self.language.pattern(field).fullmatch(self.text) is not None

    def reports(self, *verbs: str) -> bool:
        """Whether one of these verbs is in the past. In "added a way to run it", "run" is not."""
        if not self.has(*verbs):
            return False
        reach = _NEAR if _is_unspaced(self.text) else 0
        return any(
            past.start() < verb.end() + reach and verb.start() < past.end() + reach
            for field in verbs
            for verb in self.language.pattern(field).finditer(self.text)
            for past in self.language.pattern("done").finditer(self.text)
        )

    @cached_property
    def asks(self) -> bool:
        """Whether it asks about something. "Can you run it?" asks for something instead."""
        return self.has("asking") or (self._has_question_mark and not self.has("requesting"))

    @property
    def affirms(self) -> bool:
        """Whether it states or orders something, without denying it or putting it off."""
        return not self.asks and not self.has("undone")

    def subject(self, *known: str) -> set[str]:
        """The stems that say what it is about, apart from the words of these fields."""
        if known not in self._without:
            self._without[known] = stems(self._blanked(self.text, (*known, "links")))
        return self._without[known]

    def owners(self, noun: str, *known: str) -> list[set[str]]:
        """For each time that it uses a noun of this field, the words that say which one it means.

        Those are its neighbours: "Stripe" in "the Stripe key" and in "la clave de Stripe".
        """
        pieces = [
            self._blanked(self.language.pattern("links").sub(" ", piece), known).split(_GAP)
            for piece in self.language.pattern(noun).split(self.text)
        ]
        return [stems(f"{before[-1]} {after[0]}") for before, after in pairwise(pieces)]

    def _blanked(self, text: str, fields: tuple[str, ...]) -> str:
        for field in (*fields, *_SILENT):
            text = self.language.pattern(field).sub(_GAP, text)
        return text


def clauses_of(text: str, language: Vocabularies) -> list[Clause]:
    """The clauses of some folded text."""
    text = language.pattern("breaks").sub("\n", text)
    parts = [*regex(_CLAUSE_END).split(text), ""]
    return [
        Clause(words[:_LONGEST], language, end.startswith("?"))
        for part, end in zip(parts[::2], parts[1::2], strict=True)
        if (words := part.strip(" \t-#>¿¡"))
    ]
