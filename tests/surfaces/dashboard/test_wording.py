import pytest

from openloops.surfaces.dashboard import wording


@pytest.mark.parametrize(
    "url",
    [
        "javascript:alert(1)",
        "http://example.com/",
        "//example.com/",
        "data:text/html,x",
        " https://example.com/",
        "https://example.com/\nx",
        "https://github.com@example.com/",
        "https://",
        "",
    ],
)
def test_only_a_plain_https_address_is_a_link(url):
    assert wording.link(url) == ""


@pytest.mark.parametrize("short_id", ["a;b", "$(b)", "a b", "--help", "a\nb"])
def test_an_id_that_a_shell_would_misread_gets_no_command(short_id):
    assert wording.resume_command(short_id) == ""


def test_only_whole_code_spans_are_code():
    assert wording.spans("run `make` or `ma") == ["run ", "make", " or `ma"]
    assert wording.spans("```sh x```") == ["```sh x```"]


def test_flags_read_as_they_were_typed():
    assert wording.flags({"project": "web", "here": True}) == "--project web --here"
