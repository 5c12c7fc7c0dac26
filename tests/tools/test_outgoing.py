from openloops.tools._outgoing import scrubbed
from tests.surfaces.dashboard.rig import made_up_token


def test_text_is_masked_wherever_it_lies_and_the_rest_is_kept(home):
    token = made_up_token()
    data = {
        "rows": [{"said": f"use {token}", "in": (f"{home}/code",)}],
        token: [1, 2.5, None, True],
    }
    result = scrubbed(data)
    assert token not in repr(result)
    assert result["rows"][0]["said"].startswith("use [withheld: ")
    assert result["rows"][0]["in"] == ["~/code"]
    assert list(result.values())[1] == [1, 2.5, None, True]
    assert token in data["rows"][0]["said"]


def test_an_invisible_character_does_not_hide_a_credential():
    token = made_up_token()
    assert token[10:] not in scrubbed(f"{token[:10]}\u200b{token[10:]}")


def test_what_cannot_be_encoded_or_would_reorder_text_is_gone():
    assert scrubbed("a\udc80b\u202ec\x1b[31md") == "a?bcd"
