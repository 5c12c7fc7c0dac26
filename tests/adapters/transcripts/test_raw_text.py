import io

import pytest

import openloops
from openloops.adapters.transcripts.raw_text import passages
from tests.transcripts import calls, everything_written, result, says, user, write

VALUE = "Zq7" + "hT2mK9xW4p"


@pytest.mark.parametrize(
    "given",
    [
        {"content": f"PRIVATE_KEY={VALUE}"},
        {"content": f"DB_PASSWORD={VALUE}", "path": ".env"},
        {"lines": [f"api_token: {VALUE}"]},
        {"content": f'secret = "{VALUE}"'},
        {"password": VALUE},
        {"password": VALUE, "user": "root"},
    ],
)
def test_a_value_at_the_end_of_a_json_string_is_found_without_what_follows(given):
    write("s1", [user("go"), calls("mcp__save", **given), result("ok"), says(f"Keep {VALUE}?")])
    [error] = openloops.sync()["errors"]
    assert "withheld" in error["what"] and VALUE.encode() not in everything_written()


def test_a_passage_has_a_line_end_where_a_json_string_ends():
    file = io.BytesIO(b'{"input":{"content":"say \\"a\\", KEY=word"}}\n')
    [(_, _, passage)] = passages(file, 0, ["word"])
    assert 'say "a", KEY=word\n' in passage
