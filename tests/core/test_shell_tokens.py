import shlex

from hypothesis import given
from hypothesis import strategies as st

from openloops.core.shell_tokens import substitutions, tokens, unquoted


def test_a_word_stays_whole_across_quotes_and_substitutions():
    word = '"$(a --jq "b|c)" | wc -l)"'
    assert tokens(f"[ {word} != 0 ]&&x 2>&1 # y") == ["[", word, "!=", "0", "]", "&&", "x", "2>&1"]
    assert substitutions(word) == ['a --jq "b|c)" | wc -l']


def test_only_the_outermost_substitutions_that_would_run_are_given():
    assert substitutions("n=$(a $(b))'$(c)'`d`\"it's $(e)\"$((1+2))") == ["a $(b)", "d", "e"]


@given(st.lists(st.text(st.characters(exclude_categories=["Cs"]))))
def test_quoted_words_come_back_as_they_were(words):
    assert [unquoted(token) for token in tokens(shlex.join(words))] == words


def test_thousands_of_opening_brackets_are_one_word():
    assert tokens('"$(' * 5000) == ['"$(' * 5000]
