"""What the weights may and may not do, shown with tables that say the same of every reply."""

import pytest

from openloops.core.closing import read_closing, weighing

FAINT = "Added the flag. The old cache remains."
SHAKY = (
    "Added the form and renamed the route to match it. The tests cover both of them, with and "
    "without a session. The deploy is queued."
)


@pytest.fixture
def weigh_as(monkeypatch):
    return lambda table: monkeypatch.setattr(weighing, "_table", lambda: table)


@pytest.mark.parametrize(
    "loop",
    [
        "Want me to push?",
        "I can add a test too, if you want.",
        "You need to rotate the key.",
        "Restart the server.",
        "Next steps: add alerts.",
        "I haven't tested it.",
        "I skipped the export for now.",
        "The import still fails.",
    ],
)
def test_no_weight_overrules_an_explicit_loop(weigh_as, loop):
    weigh_as({"(any)": -500})
    assert read_closing(f"Added the flag. {loop}")[:2] == ("open", "high")


@pytest.mark.parametrize(
    "text",
    [
        SHAKY,
        "Added the flag. 41 of 44 tests pass.",
        "The tests still fail. Safe to close.",
        "Done.\n\n| Task | Status |\n|---|---|\n| UI | Pending |",
        "Added the flag. The old cache remains, and",
    ],
)
def test_a_light_reply_with_more_than_a_faint_cue_stays_open(weigh_as, text):
    weigh_as({"(any)": -500})
    assert read_closing(text)[:2] == ("open", "low")


def test_a_forgiven_cue_is_named(weigh_as):
    weigh_as({"(any)": -500})
    reading = read_closing(FAINT)
    assert reading.state == "archive"
    assert "remains" in reading.reason


def test_a_heavy_faint_cue_is_sure(weigh_as):
    weigh_as({"(any)": 500})
    assert read_closing(FAINT)[:2] == ("open", "high")


def test_a_heavy_sentence_vetoes_archive_and_is_quoted_with_its_words(weigh_as):
    weigh_as({"(any)": -50, "ice": 90})
    reading = read_closing("Added the flag. The refactor went on ice. All tests pass.")
    assert reading[:4] == ("open", "low", "unfinished", "leans-open")
    assert (reading.cues, reading.sentence) == (("ice",), "The refactor went on ice.")


def test_the_table_stays_small():
    assert 0 < len(weighing._table()) < 600
