"""Every table is held to its own examples, in which \\n is a line break."""

import pkgutil

import pytest

from openloops.core.closing import cues
from openloops.core.closing.findings import findings_in
from openloops.core.closing.matching import Patterns, lines_of, table_for
from openloops.core.closing.outline import label_of
from openloops.core.closing.reply import Reply
from openloops.core.closing.reply_loop import TOPICS
from openloops.core.closing.sentences import sentence_of, split_sentences
from openloops.core.closing.table import Cue

NAMES = [m.name for m in pkgutil.iter_modules(cues.__path__) if m.name != "borrowed"]
LANGUAGES = {name: table_for(name).language for name in NAMES if not name.startswith("_")}
ROWS = [
    pytest.param(name, row, id=f"{name}-{row.rule}")
    for name, language in LANGUAGES.items()
    for row in (*language.cues, *language.headings, *language.done)
]


def examples(row):
    return [line.replace("\\n", "\n") for line in lines_of(row.examples)]


@pytest.mark.parametrize(("name", "row"), ROWS)
def test_every_pattern_has_an_example(name, row):
    language = LANGUAGES[name]
    sentences = [s for text in examples(row) for s in split_sentences(text)]
    if row in language.headings:
        sentences = [sentence_of(label_of(sentence)[0]) for sentence in sentences]
    patterns = Patterns([(line, 0, line) for line in lines_of(row.patterns)], language)
    fired = {line for sentence in sentences for line, _ in patterns.find(sentence)}
    assert [line for line in lines_of(row.patterns) if line not in fired] == []


@pytest.mark.parametrize(("name", "row"), ROWS)
def test_every_example_fires_its_row_in_spite_of_the_guards(name, row, monkeypatch):
    # An example may be too short to show its language.
    monkeypatch.setattr("openloops.core.closing.reply.languages_of", lambda s: [name] * len(s))

    def fires(text):
        reply = Reply(text, prompt="It crashes.")
        if isinstance(row, Cue):
            return any(finding.cue is row for finding in findings_in(reply))
        return reply.polite if row.rule == "courtesy" else any(d is row for d, _ in reply.reports)

    assert [text for text in examples(row) if not fires(text)] == []


@pytest.mark.parametrize("name", LANGUAGES)
def test_a_table_names_only_known_topics(name):
    language = LANGUAGES[name]
    named = {row.topic for row in (*language.cues, *language.headings)} | set(language.topics)
    assert named <= {*TOPICS, "other", ""}
