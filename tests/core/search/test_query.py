"""What matches, and the passage that shows it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from openloops.core.search.passage import PASSAGE, fit_of, passage
from openloops.core.search.query import query_of

# What is typed, a text, and whether that matches. The index is held to the same table.
CASES = [
    ("nv_allow_x", "export NV_ALLOW_X=1", True),
    ("NV_ALLOW_X", "nv allow x", False),
    ("ALLOW", "export NV_ALLOW_X=1", True),
    ("a.b/c", "see (a.b/c).", True),
    ("a.b/c", "a b c", False),
    ("c++", "written in C++17", True),
    ("c++", "written in C", False),
    ("--force", "git push --force", True),
    ("--force", "use force", False),
    ("error", "a TypeError", True),
    ("eError:", "a TypeError", True),
    ("Error.stack", "TypeError.stackTrace", True),
    ("migrat", "the migrations", True),
    ("id", "a valid one", False),
    ("id", "its identity", True),
    ("parser?", "the parser is slow", True),
    ("run()", "call `run` first", True),
    ("resume", "her RÉSUMÉ", True),
    ("RE\u0301SUME\u0301", "her resume", True),
    ("istanbul", "İSTANBUL", True),
    ("ΟΔΌΣ", "οδος", True),
    ("еще", "ЕЩЁ раз", True),
    ("ｆｕｌｌ", "full", True),
    ("don't", "don’t", True),
    ("数据", "请检查数据库连接", True),
    ("数库", "请检查数据库连接", False),
    ("api", "调用API接口", True),
    ("設定", "日本語の設定を直す", True),
    ("ガイド", "ｶﾞｲﾄﾞを読む", True),
    ("カイト", "ガイドを読む", False),
    ("설정", "환경설정을 바꿔", True),
    ("ทดสอบ", "การทดสอบระบบ", True),
    ("🚀", "ship it🚀now", True),
    ("key rotate", "rotate the key", True),
    ('"key rotate"', "rotate the key", False),
    ('"rotate the key"', "Rotate\nthe **`key`**", True),
    ("cats OR dogs", "cats", False),
    ("cats NOT dogs", "cats, not dogs", True),
    ("NEAR(a b)", "a b", False),
    ("tokens:cat", "cat", False),
    ("ca*t", "cat", False),
    ('say "hi', 'say "hi"', True),
    ("^cat", "cat", False),
    ('"', 'a " b', True),
    ("'; DROP TABLE texts; --", "texts", False),
    ("a\0b \udc80 cat", "a b cat", True),
]


@pytest.mark.parametrize(("typed", "text", "matches"), CASES, ids=ascii)
def test_matching(typed, text, matches):
    query = query_of(typed)
    assert query.is_met(fit_of(text, query)) is matches


@pytest.mark.parametrize(
    ("typed", "text", "start"),
    [
        ("key", "first line\n- the key is here\nlast key", "the key is here"),
        (
            "rotate key",
            "a key\n" + "word " * 50 + "rotate that key",
            "… word word word word rotate",
        ),
        ("the key", "the one " * 30 + "and then the key", "… the one and then the key"),
        ("设定", "很" * 300 + "设定" + "长" * 300, "… " + "很" * 20 + "设定"),
        ("strasse", "ß" * 200 + " a b c d Straße", "… a b c d Straße"),
        ("the key", "rotate the\nkey now", "rotate the key now"),
    ],
)
def test_the_passage_begins_a_little_before_the_match(typed, text, start):
    assert passage(text, query_of(typed)).startswith(start)


@given(st.text(max_size=400), st.text(max_size=8))
def test_any_text_and_query_give_one_short_line(text, typed):
    shown = passage(text, query_of(f"{typed} a"))
    assert len(shown) <= PASSAGE and "\n" not in shown


@given(st.lists(st.text(max_size=12), min_size=1), st.data())
def test_any_word_of_a_text_finds_it(words, data):
    text = " ".join(words)
    query = query_of(data.draw(st.sampled_from(text.split() or [""])))
    assert query.is_met(fit_of(text, query))
