from pathlib import Path

import pytest

from openloops.core.closing.cues.english import LANGUAGE
from openloops.core.closing.cues.english.lexicon import CLASSES
from openloops.core.closing.matching import lines_of
from openloops.core.closing.patterns import Matcher
from openloops.core.closing.sentences import sentence_of, split_sentences
from openloops.core.closing.words import CODE, END, QUOTE, START, words_of

CASES = Path(__file__).parent / "cases"
ROWS = (*LANGUAGE.cues, *LANGUAGE.headings, *LANGUAGE.done)
# The patterns that belong to no row: those of the topics, and the table's plain strings.
PLAIN = [*LANGUAGE.topics.values(), *(field for field in LANGUAGE if isinstance(field, str))]
PATTERNS = [line for text in (*(row.patterns for row in ROWS), *PLAIN) for line in lines_of(text)]


@pytest.mark.parametrize(
    ("pattern", "yes", "no"),
    [
        ("all done", "It's ALL done", "Install done"),
        ("^ run|try CODE $", "Try `x`.", "Then try `x`."),
        ("tests now? pass", "tests pass", "tests never pass"),
        ("i can !not", "I can push", "I can't push"),
        ("keep _ open", "keep it open", "keep, open"),
        ("no .. yet", "no word of it yet", "no, not yet"),
        ("if ... i will", "If so, then I'll go", "I'll go if so"),
        ("worth *ing", "worth trying", "worth it"),
        ("# @pet", "3 dogs", "three dogs"),
    ],
)
def test_the_pattern_language(pattern, yes, no):
    matcher = Matcher([(pattern, 0, None)], {"pet": frozenset({"dogs"})})
    assert list(matcher.find(words_of(yes)))
    assert not list(matcher.find(words_of(no)))


def test_every_pattern_has_a_plain_slot_to_be_filed_under():
    def is_plain(slot):
        return slot not in ("_", "..", "...") and not set(slot) & set("!?*#")

    assert [p for p in PATTERNS if not any(map(is_plain, p.split()))] == []


def test_every_word_of_a_pattern_can_occur():
    words = {word for p in PATTERNS for slot in p.split() for word in slot.strip("!?").split("|")}
    words = words.union(*CLASSES.values()) - {CODE, QUOTE, START, END, "_", "..", "..."}
    assert {w for w in words if w[0] not in "@*#" and words_of(w) != [START, w, END]} == set()


def test_every_class_is_used():
    named = {word for p in PATTERNS for slot in p.split() for word in slot.strip("!?").split("|")}
    assert {name for name in CLASSES if f"@{name}" not in named} == {"looked"}


def test_every_topic_and_mark_fires_on_a_written_sentence():
    texts = [path.read_text("utf-8") for path in sorted(CASES.glob("*.txt"))]
    texts += [row.examples for row in ROWS]
    parts = "\n".join(texts).replace("\\n", "\n").replace("|", "\n").splitlines()
    sentences = [sentence for part in parts for sentence in split_sentences(part)]
    # A topic is also looked for inside code.
    sentences += [sentence_of(sentence.text.replace("`", " ")) for sentence in sentences]
    lines = [line for text in PLAIN for line in lines_of(text)]
    matcher = Matcher([(line, 0, line) for line in lines], CLASSES)
    fired = {line for sentence in sentences for line, _, _ in matcher.find(sentence.words)}
    assert [line for line in lines if line not in fired] == []
