from hypothesis import given, settings
from hypothesis import strategies as st

from openloops.core.closing import loops_in, read_closing, read_recap, reports_fixed
from openloops.core.closing.policy import KINDS, WEIGHTS
from openloops.core.closing.reply_loop import TOPICS

quick = settings(max_examples=300, derandomize=True, deadline=None, database=None)

PIECES = [
    *["\n", "\n\n", "- ", "1. ", "- [ ] ", "## ", "> ", "| ", "```", "`", "**", '"', "_", "    "],
    *[". ", "? ", ": ", ", ", " — ", "(", ")", "✅", "❌", "。", "status", "option ", "none"],
    *["Remaining:", "Decisions for you", "---", "Your call.", "### ", "- [x] ", "| status |\n"],
    *["修正しました", "需要", "готово ", "el ", "la ", "und ", "：", "？", "\r", "\x0c"],
    *[
        "done ",
        "not ",
        "next steps",
        "you ",
        "run ",
        "which ",
        "fails ",
        "if ",
        "it ",
        "or ",
        "no ",
    ],
]
markdown = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join)
reports = st.lists(
    st.sampled_from(["Done.", "All tests pass.", "Added the flag.", "Committed and pushed."]),
    min_size=1,
    max_size=6,
)
LOOPS = [
    "Should I drop the table?",
    "You need to rotate the key.",
    "The import still fails.",
    "Waiting on the release job.",
    "I haven't tested it.",
]


@quick
@given(markdown | st.text())
def test_any_text_has_a_well_formed_reading(text):
    reports_fixed(text)
    for reading in (read_closing(text), read_recap(text)):
        assert reading[:2] in {("archive", "high"), ("open", "high"), ("open", "low")}
        assert bool(reading.kind) == (reading.state == "open")
        assert reading.rule and reading.reason
        assert len(reading.sentence.splitlines()) <= 1
        assert reading.sentence or reading.confidence == "low"


@quick
@given(reports, st.sampled_from(LOOPS), reports, st.sampled_from([" ", "\n", "\n\n"]))
def test_no_report_of_work_buries_a_loop(before, loop, after, gap):
    reading = read_closing(gap.join([*before, loop, *after]))
    assert reading.state == "open"
    assert loop in reading.sentence


@quick
@given(reports, st.sampled_from(LOOPS), st.sampled_from(["```\n{}\n```", "> {}", "| a | {} |"]))
def test_code_quotes_and_tables_are_not_cues(report, loop, frame):
    assert read_closing(" ".join(report) + "\n\n" + frame.format(loop)).state == "archive"


@quick
@given(reports, st.sampled_from(LOOPS))
def test_typography_changes_no_verdict(report, loop):
    text = "\n".join([*report, loop])
    for variant in (text.replace("'", "’"), text.replace("\n", "\r\n"), text.upper()):
        assert read_closing(variant)[:4] == read_closing(text)[:4]


@quick
@given(markdown | st.text(), st.sampled_from(["", "Why?", "Fix the crash"]))
def test_any_text_has_well_formed_loops_that_agree_with_its_reading(text, prompt):
    loops, reading = loops_in(text, prompt), read_closing(text, prompt)
    assert bool(loops) == (reading.state == "open")
    for loop in loops:
        assert loop.kind in KINDS and loop.weight in WEIGHTS and loop.topic in (*TOPICS, "")
        assert loop.rule and loop.reason and len(loop.text) <= 300
        assert loop.source in ["", *text.splitlines()]
        assert any(map(str.isalnum, loop.text)) or not loop.sure or "⏳" in text or "❌" in text
        assert loop.sure or (loops == [loop] and loop.weight == "optional")
    if loops:
        assert reading.sentence == min(loops, key=lambda loop: WEIGHTS.index(loop.weight)).text


@quick
@given(reports, st.permutations(LOOPS))
def test_each_of_several_loops_is_listed_in_the_replys_order(report, loops):
    found = loops_in("\n\n".join([*report, *loops]))
    assert [loop.source for loop in found] == loops
