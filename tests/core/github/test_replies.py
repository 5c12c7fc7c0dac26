from hypothesis import given
from hypothesis import strategies as st

from openloops.core.github import queries
from openloops.core.github.issues import PROBLEM
from openloops.core.github.replies import pages

SEARCH = queries.search("acme", queries.WantedIssues(queries.TASK), 10)


def page_of(found, *errors, part=SEARCH):
    reply = {"data": {"part0": found, "owner0": {"login": "acme"}}, "errors": list(errors)}
    return pages([part], reply)[0]


def test_an_error_inside_an_issue_is_put_on_that_issue():
    error = {"path": ["part0", "nodes", 1, "editor"], "message": "hidden"}
    page = page_of({"nodes": [{"number": 1}, {"number": 2, "editor": None}]}, error)
    assert [node.get(PROBLEM) for node in page.nodes] == [None, "hidden"]
    assert not page.gaps


def test_an_error_about_nothing_in_particular_is_a_gap():
    (gap,) = page_of({"nodes": [{"number": 1}]}, {"message": "too heavy"}).gaps
    assert gap["cause"] == "acme: too heavy"


def test_a_cursor_that_does_not_move_ends_the_paging():
    found = {"nodes": [], "pageInfo": {"hasNextPage": True, "endCursor": "x"}}
    page = page_of(found, part=SEARCH.after("x"))
    assert page.gaps and not page.cursor


def test_a_search_that_matched_more_than_it_gives_is_short():
    assert page_of({"nodes": [{"number": 1}], "issueCount": 1200}).is_short


keys = st.sampled_from(["nodes", "number", "pageInfo", "path", "message", "part0", "issueCount"])
anything = st.recursive(
    st.none() | st.integers() | keys,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=8,
)


@given(anything, anything)
def test_a_reply_of_any_shape_is_an_answer_or_a_gap(found, error):
    page = page_of(found, error)
    assert page.answered or page.gaps
