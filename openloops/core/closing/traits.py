"""What the weights are about: a sentence's words, the sorts they belong to, and its cues."""

from itertools import pairwise

from openloops.core.closing.cues.cue import Finding
from openloops.core.closing.cues.english.lexicon import CLASSES
from openloops.core.closing.words import MARKS
from openloops.core.text import word_set

# A sort lets a word that the fitting never met count like its neighbours.
_SORTS = {
    "future": "will going shall ahead upcoming",
    "later": """later tomorrow soon next eventually afterwards tonight morning shortly future
        follow-up another separate""",
    "until": "until once before unless pending",
    "interim": "yet far meanwhile meantime moment temporary temporarily interim present",
    "leftover": """remaining remain remains left rest remainder leftover outstanding leaves leaving
        other others half""",
    "denial": "not never no nothing none neither nor without",
    "part": "only some few most mostly partly partial partially almost nearly except apart handful",
    "makeshift": """stub stubs stubbed placeholder placeholders dummy mock mocked hardcoded todo
        draft scaffold skeleton outline skipped disabled commented guess blind unchecked""",
    "need": "need needs needed must require requires required wants ought deserves lacks",
    "modal": "would could might may should",
    "speaker": "i me my",
    "together": "we us our",
    "listener": "you your yours yourself",
    "third-party": "someone somebody admin team owner reviewer vendor human",
    "contrast": "but though although however unfortunately sadly whereas",
    "condition": "if when whenever whether",
    "cause": "because since so hence means therefore why",
    "bygone": "was were had did",
    "result": "now already longer",
    "success": """pass passes passed passing green clean cleanly works working fine correct safe
        verified confirmed matches match right healthy good harmless expected intact unchanged""",
    "whole": "all every each both everything always any automatically",
    "under-way": """wait waiting waits queue queued running progress minutes hour hours underway
        background started polling watching""",
    "fault": " ".join(CLASSES["trouble"] | CLASSES["fault"]) + " failed crashed blocked timeout",
    "release": """merge push deploy commit release publish apply restart review approve approval
        install rebuild reload ship rotate""",
    "plan": "fix change step steps plan approach option solution piece task job",
    "shipped": " ".join(CLASSES["shipped"]),
}
_SORTS_OF: dict[str, list[str]] = {}
for _sort, _words in _SORTS.items():
    for _word in _words.split():
        _SORTS_OF.setdefault(_word, []).append(f"<{_sort}>")

_VERBS = CLASSES["order"] | CLASSES["urge"]
_BEFORE_ING = word_set("^ is are am still keeps")
_BEFORE_ORDER = word_set("^ ; — so then")
_BEFORE_ED = word_set("^ i and")
_BEFORE_VERB = _BEFORE_ING | _BEFORE_ORDER | _BEFORE_ED
_SMALL = word_set("i you is are has have not no for to will can still so")
_SUBORDINATE = word_set("if when whenever because which that so while without where")


def wording(words: list[str]) -> set[str]:
    """A sentence's words, its first word marked as such, and the pairs after a small word."""
    words = words[1:-1]
    found = {*words, *["^" + word for word in words[:1]]}
    found.update([f"{word} {following}" for word, following in pairwise(words) if word in _SMALL])
    return found - MARKS


def sorts_of(word: str) -> list[str]:
    """The sorts that a word belongs to."""
    return _SORTS_OF.get(word, [])


def grammar(words: list[str]) -> set[str]:
    """The sorts of word in a sentence, and the forms of its verbs."""
    found = {sort for word in _SORTS_OF.keys() & words for sort in _SORTS_OF[word]}
    for before, word in pairwise(words):
        if before not in _BEFORE_VERB:
            continue
        if before in _BEFORE_ING and word.endswith("ing"):
            found.add("<progressive>")
        elif before in _BEFORE_ED and word.endswith("ed"):
            found.add("<past>")
        elif before in _BEFORE_ORDER and word in _VERBS:
            found.add("<imperative>")
    return found


def cues(words: list[str], findings: list[Finding], sort: str) -> set[str]:
    """The cues that stand in a sentence, and how, in a reply that is a "report" or "talk"."""
    found = set()
    for finding in findings:
        found.add(f"[{finding.cue.rule}]")
        if finding.cue.kind:
            phrase = finding.phrase.split()[:4]
            found.add("[sure]" if finding.sure else "[doubt]")
            found.add(f"[{finding.cue.rule} in {sort}]")
            found.update(f"[on {word}]" for word in phrase)
            before = words[: words.index(phrase[0])] if phrase and phrase[0] in words else []
            if not _SUBORDINATE.isdisjoint(before):
                found.add("[in a side clause]")
    return found
