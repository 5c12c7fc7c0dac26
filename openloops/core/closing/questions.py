"""Which question marks wait for the user, and which the reply answers itself."""

from openloops.core.closing.courtesy import is_idle_question
from openloops.core.closing.cues.cue import AT_END, Cue, Finding
from openloops.core.closing.sentences import HEADING, ITEM, Sentence
from openloops.core.closing.words import MARKS
from openloops.core.text import word_set

QUESTION = Cue("question", "question", "the reply put a question to the user", "")
_MUSING = Cue("musing", "question", "the reply raised a question and may not have answered it", "")

_PERSONS = word_set("you your i me we us my our want shall should ok okay ready")
_ACCOUNTS = word_set("checks logic flow works algorithm")
_ADDRESSED = word_set("you your i me want shall")


def find_questions(sentences: list[Sentence], prominences: list[int]) -> list[Finding]:
    """The questions that a reply leaves unanswered."""
    return [
        finding
        for at, sentence in enumerate(sentences)
        if sentence.asks and not is_idle_question(sentence.words)
        for finding in _question(sentences, at, prominences[at])
    ]


def addresses_user(sentence: Sentence) -> bool:
    """Whether a question says "you" or "I" or adds a choice, as a musing does not."""
    return sentence.words[1] == "or" or not _ADDRESSED.isdisjoint(sentence.words)


def _question(sentences: list[Sentence], at: int, prominence: int) -> list[Finding]:
    """A question is put to the user unless the reply goes on to answer it."""
    sentence = sentences[at]
    following = sentences[at + 1] if at + 1 < len(sentences) else None
    personal = not _PERSONS.isdisjoint(sentence.words)
    if following is None or (following.asks and (personal or prominence)):
        return [Finding(QUESTION, at, "?", True)]
    if sentence.role == ITEM and not personal and _in_account(sentences, at):
        return []
    if sentence.text.endswith("?)") and sentence.words[1] != "(" and not personal:
        return [Finding(_MUSING, at, "?", False)]  # an aside: "the slow part (the proxy?)"
    opener = following.words[1] if following.words else ""
    if opener in ("yes", "no", "because", "nope") and following.words[2] in MARKS | {"it", "the"}:
        return []
    titles = sentence.role == HEADING or sentence.text.endswith("?**")
    explains = sentence.words[1] in ("why", "the", "how", "what", "so") and not personal
    if (titles and not personal and sentence.role != ITEM) or explains:
        asks_more = sentence.words[1] in ("how", "what") and not titles
        ends_line = following.line != sentence.line
        return [Finding(QUESTION if ends_line else _MUSING, at, "?", ends_line)] * asks_more
    if sentence.role == ITEM and following.line == sentence.line and not (personal or prominence):
        return []  # a step that asks and answers: "Cached? Return it."
    sure = personal or prominence >= AT_END or following.role == ITEM or len(sentences) - at <= 3
    return [Finding(QUESTION if sure else _MUSING, at, "?", sure)]


def _in_account(sentences: list[Sentence], at: int) -> bool:
    """Whether a listed question is one that the code asks: "What it checks: Is the file there?"."""
    lead = next((s for s in reversed(sentences[max(0, at - 8) : at]) if s.role != ITEM), None)
    return lead is not None and not _ACCOUNTS.isdisjoint(lead.words)
