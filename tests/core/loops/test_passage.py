import pytest
from hypothesis import given
from hypothesis import strategies as st

from openloops.core.loops.passage import excerpt_of, spans_of


@pytest.mark.parametrize(
    ("text", "reply", "found"),
    [
        (
            "Run make deploy now.",
            "Done.\n\nRun `make deploy` **now**.",
            ["Run `make deploy` **now**."],
        ),
        ("Merge it?", "It is green. Merge it?", ["Merge it?"]),
        (
            "Shall I drop it? (The index is unused)",
            "The index is unused. It is big. Shall I drop it?",
            ["Shall I drop it?", "The index is unused."],
        ),
        ("要删除旧缓存吗？", "已完成。要删除旧缓存吗？", ["要删除旧缓存吗？"]),
        (
            "Please run the tests again.",
            "I run the tests. Please run the tests again.",
            ["Please run the tests again."],
        ),
        ("Nothing like it at all", "Something else.", []),
        ("…", "Something else.", []),
    ],
)
def test_a_loops_words_are_found_in_its_reply(text, reply, found):
    assert [reply[start:end] for start, end in spans_of(text, reply)] == found


def test_an_excerpt_begins_at_a_line_ahead_of_the_loop():
    reply = "Far away.\n" * 50 + "Near.\nShall I go on?\n" + "After.\n" * 50
    excerpt = excerpt_of("Shall I go on?", reply, 10, 27)
    assert excerpt == ("… Near.\nShall I go on?\nAfter. …", [(8, 22)], False)


def test_without_the_loops_words_an_excerpt_is_the_end():
    assert excerpt_of("Other words here", "one two " * 50 + "end", 10, 40).text.endswith("two end")


@given(st.text("ab \n.", max_size=30), st.text("ab \n.", max_size=90), st.integers(0, 20))
def test_an_excerpts_spans_lie_in_it_in_order(text, reply, before):
    excerpt = excerpt_of(text, reply, before, 40)
    edges = [0, *(edge for span in excerpt.spans for edge in span), len(excerpt.text)]
    assert edges == sorted(edges)
