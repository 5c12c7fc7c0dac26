import pytest

from openloops.core.loops.likeness import likeness, names, share, terms


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Rotate the Stripe key.", "The Stripe keys still need to be rotated"),
        ("Shall I commit the migration?", "I committed the migrations"),
        ("请轮换数据库密码", "你还需要轮换数据库密码。"),
        ("データベースを移行してください", "データベースの移行"),
        ("토큰을 교체해 주세요", "토큰 교체"),
    ],
)
def test_the_framing_of_a_sentence_is_no_part_of_its_terms(one, other):
    assert terms(one) and terms(one) == terms(other)


def test_a_latin_word_is_found_between_characters_that_have_no_spaces():
    assert "stripe_key" in terms("请设置STRIPE_KEY变量")
    assert 0 < likeness(terms("轮换数据库密码"), terms("轮换邮箱密码")) < 0.5


def test_names_are_identifiers_paths_and_numbers():
    text = "I set API_KEY in src/app.ts for getUser, e.g. on PR 12. A well-known Thing is OK."
    assert names(text) == {"api_key", "src/app.ts", "getuser", "12"}
    assert names(text) <= terms(text)


def test_shares_of_nothing_are_zero():
    assert share(terms("the"), terms("key")) == likeness(terms(""), terms("")) == 0
    assert share(terms("key"), terms("rotate the key")) == 1
    assert likeness(terms("key"), terms("rotate the key")) == 0.5
