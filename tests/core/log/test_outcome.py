import pytest

from openloops.core.kept.message import CUT_SHORT, REPLY, KeptMessage
from openloops.core.log.outcome import outcome_of, telling_reply


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ("Perfect! I **renamed** the `Cart` class.", "I renamed the Cart class."),
        ("## Summary\n\nThe cache is gone. Want me to push?", "The cache is gone."),
        (
            "Here's what I did:\n\n- Split the lexer\n- Added two tests",
            "Split the lexer; Added two tests",
        ),
        (
            "I made two changes:\n\n1. A cache. It is small.\n2. A flag\n\nMore.",
            "I made two changes: A cache; A flag",
        ),
        ("The fix is one line:\n\n```py\nx = 1\n```\n\nIt is unrelated.", "The fix is one line"),
        ("已经重写了缓存模块。要提交吗？", "已经重写了缓存模块。"),
        ("Done.", "Done."),
        ("```\nonly code\n```", ""),
    ],
)
def test_an_outcome_is_the_first_news_of_a_reply(reply, outcome):
    assert outcome_of(reply) == outcome


def test_an_outcome_is_one_short_line():
    assert len(outcome_of("The word " * 5000)) <= 260


def test_the_reply_that_tells_is_the_last_after_much_work():
    said = [
        (REPLY, "planned", 30),
        (REPLY, "built", 20),
        (REPLY, "committed", 2),
        (CUT_SHORT, "now", 50),
    ]
    replies = [KeptMessage(role, "", text, deeds) for role, text, deeds in said]
    assert [telling_reply(some) for some in (replies, replies[3:], [])] == ["built", "now", ""]
