import pytest

from openloops.core.errors import UsageError
from openloops.core.github import query_terms


@pytest.mark.parametrize(
    "alias",
    [
        "search issues --owner a --owner=b --label manual-task",
        "search issues --owner a,b,A",
        "!gh search issues \\\n  --owner 'a' \\\n  --owner \"b\" | less",
        "search issues user:a org:b -user:c",
    ],
)
def test_owners_in_an_alias(alias):
    assert query_terms.owners_in(alias) == ["a", "b"]


@pytest.mark.parametrize("name", ["-a", "a:b", "a/b", 'a"', "a)", "$a", "é", "x" * 40])
def test_a_name_cannot_carry_a_search_term(name):
    with pytest.raises(UsageError, match="not a valid owner"):
        query_terms.checked("owner", ["fine", name])


@pytest.mark.parametrize("label", ["", " ", 'x" user:other "', "a\nb"])
def test_nor_can_a_label(label):
    with pytest.raises(UsageError):
        query_terms.checked_label(label)


def test_one_string_is_not_read_letter_by_letter():
    assert query_terms.checked("owner", "acme, ada_corp") == ["acme", "ada_corp"]
