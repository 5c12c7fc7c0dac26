import sys

import pytest

from openloops.adapters.github import gh as adapter
from openloops.core.github import GhUnavailable, query_terms
from openloops.tools.blocked import blocked
from openloops.tools.owed import owed
from tests.rigs.github import sample_fleet, serving
from tests.rigs.github.fixtures import each_gh, needs_rig


@pytest.fixture
def fake_gh(tmp_path, monkeypatch):
    if sys.platform == "win32":
        pytest.skip("the fake gh is a shell script")
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(script):
        (tmp_path / "gh").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "gh").chmod(0o700)

    return install


def test_without_gh(fake_gh):
    with pytest.raises(GhUnavailable, match="not on PATH"):
        adapter.login()


@pytest.mark.parametrize(
    "script",
    [
        "exit 0",
        "echo '<html>'",
        "echo '[]'",
        "echo '{\"data\": null}'",
        "echo '{\"data\": {}}'",
        'echo \'{"data": {"part0": {"nodes": [\'',
        "kill -9 $$",
    ],
)
@pytest.mark.parametrize("operation", [owed, blocked])
def test_a_reply_that_says_nothing_is_not_an_empty_list(fake_gh, script, operation):
    fake_gh(script)
    result = operation()
    assert not result["listed"] and result["error"]


def test_what_gh_says_is_masked(fake_gh):
    token = "ghp_" + "a1B2" * 9
    fake_gh(f"echo 'refused {token}' >&2; exit 1")
    with pytest.raises(GhUnavailable, match="refused") as caught:
        adapter.login()
    assert token not in str(caught.value)


def test_the_alias_list_of_an_old_gh(fake_gh):
    fake_gh("printf 'co:\\tpr checkout\\nowe:\\t!gh search issues --owner a # x: y\\n'")
    assert query_terms.owners_in(adapter.Gh(60).alias("owe")) == ["a"]


@needs_rig
@each_gh
def test_login_and_a_multi_line_alias_whatever_the_environment(gh, monkeypatch):
    aliases = {"owe": "!gh search issues \\\n  --owner a \\\n  --owner b", "z": "--owner c"}
    meddlers = {"GH_FORCE_TTY": "1", "CLICOLOR_FORCE": "1", "GH_DEBUG": "api"}
    with serving({**sample_fleet(), "aliases": aliases}, gh) as rig:
        for name, value in (rig.env | meddlers).items():
            monkeypatch.setenv(name, value)
        assert adapter.login(60) == "ada"
        assert query_terms.owners_in(adapter.Gh(60).alias("owe")) == ["a", "b"]
