import json
import subprocess
import sys

import pytest

import openloops
from openloops.adapters.store import store_of
from openloops.tools._outgoing import scrubbed
from openloops.tools._removal import exposure_problems
from tests.support import ol
from tests.surfaces.dashboard.rig import made_up_token
from tests.tools.test_withholding import ASKS, SETTING, VALUE
from tests.transcripts import data_dir, everything_written, exchange, write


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


OLD = f"""---
session: s1
source: laptop
state: open
title: try {VALUE} on staging
ended: 2026-08-20T10:00:01.000Z
turns: 1
confidence: high
---

**open** — it ended on a question

## The session's last word (2026-08-20T10:00:01.000Z)

I set {SETTING} there.
{ASKS}
"""


@pytest.fixture(params=["of 0.1", "edited"])
def exposed(request, monkeypatch):
    """The file of a digest that holds a credential, and has no transcript."""
    monkeypatch.setenv("OPENLOOPS_KEEP_CONVERSATIONS", "off")
    path = data_dir() / "digests" / "laptop" / "open" / "s1.md"
    transcript = write("s1", exchange("Can you log in with it?", "try it on staging"))
    openloops.sync()
    transcript.unlink()
    edited = path.read_text().replace("with it", f"with {VALUE}") + f"\nNote: {SETTING}\n"
    path.write_text(OLD if request.param == "of 0.1" else edited)
    return path


@pytest.mark.parametrize(
    "command", ["", "ls", "show s1", "search log in", "resume s1 --from-digest --print"]
)
def test_a_stored_credential_is_masked_on_every_way_out(exposed, command):
    for flags in ([], ["--json"]):
        run = ol(*command.split(), *flags)
        assert "log in with [withheld: password]?" in run.stdout
        assert VALUE[:4] not in run.stdout + run.stderr


def test_doctor_names_each_file_with_a_credential_until_it_is_taken_out(exposed):
    earlier = exposed.parent.parent / "earlier" / "s1.0badcafe.txt"
    earlier.parent.mkdir()
    earlier.write_text(OLD)
    [problem] = exposure_problems(store_of(None))
    assert str(exposed) in problem["cause"] and str(earlier) in problem["cause"]
    report = json.dumps(openloops.doctor())
    assert earlier.name in report and VALUE not in report
    assert ol("redact", "--recognised").returncode == 0
    assert VALUE.encode() not in everything_written() and not exposure_problems(store_of(None))
    assert openloops.ls()[0]["left_open"] == "Can you log in with [withheld: password]?"


def test_a_field_that_was_added_by_hand_is_masked():
    write("s1", exchange())
    openloops.sync()
    path = data_dir() / "digests" / "laptop" / "open" / "s1.md"
    path.write_text(path.read_text().replace("\nturns:", f"\npassword: {VALUE}\nturns:"))
    assert VALUE not in json.dumps([openloops.ls(), openloops.show("s1")])


def test_a_list_of_digests_as_they_were_written_does_not_load_the_scrubber():
    write("s1", exchange(SETTING))
    openloops.sync()
    assert "scrubbed" not in openloops.ls()[0]
    program = "import sys, openloops; openloops.ls(); openloops.brief(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "openloops.core.scrub.withholding" not in loaded
