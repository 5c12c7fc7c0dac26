import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import pytest

from openloops.adapters.github import predicates
from openloops.core.github.outcomes import judge
from tests.rigs.github import sample_fleet, serving
from tests.rigs.github.fixtures import GH, each_gh, needs_rig

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="predicates are POSIX shell")

WAYS_TO_HIDE_A_FAILURE = [
    "gh api user",
    "! gh api user",
    "! gh api user | grep -q old",
    '[ -z "$(gh api user)" ]',
    "gh api user | head -1",
    "gh api user 2>/dev/null | grep -q y",
    "! gh api user >/dev/null 2>&1",
    "gh api user &>/dev/null",
    "gh api user 2>&1 | grep -qv old",
    "exec 2>&-; gh api user || true",
    "! sh -c 'gh api user' 2>/dev/null",
    "echo user | xargs gh api 2>/dev/null | wc -l",
    "printf '%0500d\\n' 0; gh api user | grep -q y",
    "! $HOME/bin/gh api user 2>/dev/null",
    "$HOME/bin/gh api user 2>/dev/null",
]


def states(commands, timeout=60):
    runs = predicates.run_all(list(commands), timeout=timeout)
    return {command: judge(command, run)[0] for command, run in zip(commands, runs, strict=True)}


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def enter(rig, monkeypatch):
    for name, value in rig.env.items():
        monkeypatch.setenv(name, value)


@needs_rig
@each_gh
@pytest.mark.parametrize("fault", ["logged-out", "401", "rate-limit", "502"])
def test_however_a_failure_of_gh_is_hidden_it_reads_unknown(gh, fault, monkeypatch):
    with serving(sample_fleet(), gh, faults=[fault]) as rig:
        enter(rig, monkeypatch)
        assert states(WAYS_TO_HIDE_A_FAILURE) == dict.fromkeys(WAYS_TO_HIDE_A_FAILURE, "unknown")


@needs_rig
def test_what_gh_did_see_is_an_answer(monkeypatch):
    expected = {
        "gh api user --jq .login | grep -qx ada": "discharged",
        "gh api user 2>/dev/null | grep -q bob": "open",
        "gh api repos/acme/gone": "open",
        "gh api repos/acme/gone &>/dev/null": "open",
        '[ "$(gh api repos/acme/gone --jq length)" -gt 0 ]': "open",
        "! gh api repos/acme/gone 2>/dev/null": "discharged",
        "gh api repos/acme/gone 2>&1 | grep -q 404": "discharged",
        "gh api repos/acme/gone | grep -q .": "unknown",
        "gh api repos/acme/gone || true": "unknown",
        "! gh api user --no-such-flag 2>/dev/null": "unknown",
    }
    with serving(sample_fleet(), GH) as rig:
        enter(rig, monkeypatch)
        monkeypatch.setenv("GH_FORCE_TTY", "1")
        assert states(expected) == expected


def on_github(expected, monkeypatch):
    """The states of some predicates, where acme/on has its task done and acme/off has not."""
    fleet = sample_fleet()
    fleet["rest"] |= {
        "/repos/acme/on": {"name": "on", "has_pages": True},
        "/repos/acme/off": {"name": "off", "has_pages": False},
        "/repos/acme/on/pages": {"cname": "docs.invalid"},
        "/repos/acme/on/keys": [{"title": "ci"}],
        "/repos/acme/off/keys": [],
        "/repos/acme/on/actions/secrets": {"total_count": 1, "secrets": [{"name": "KEY"}]},
        "/repos/acme/off/actions/secrets": {"total_count": 0, "secrets": []},
        "/repos/acme/on/actions/secrets/KEY": {"name": "KEY"},
    }
    with serving(fleet, GH) as rig:
        enter(rig, monkeypatch)
        return states(expected)


@needs_rig
@pytest.mark.skipif(not shutil.which("jq"), reason="jq is not installed")
def test_an_honest_predicate_tells_done_from_open(monkeypatch):
    honest = [
        "gh secret list --repo REPO | grep -q KEY",
        "gh api repos/REPO/actions/secrets/KEY --silent",
        "gh api repos/REPO/actions/secrets/KEY --jq .name",
        "gh api repos/REPO/pages >/dev/null 2>&1 && echo ok",
        "gh api repos/REPO --jq .has_pages | grep true",
        "gh api repos/REPO | jq -e .has_pages",
        "gh api repos/REPO/keys | jq -e 'length > 0'",
        'test "$(gh api repos/REPO/pages --jq .cname)" = docs.invalid',
        'n=$(gh api repos/REPO/keys --jq length); [ "$n" -ge 1 ]',
        "gh api repos/REPO/pages || { echo missing; exit 1; }",
        "gh api repos/REPO/pages --silent || exit 1; echo ok",
        "if gh api repos/REPO/pages --silent; then echo ok; else exit 1; fi",
        "gh api repos/REPO/pages --silent; [ $? -eq 0 ]",
        "gh api repos/acme/gone --silent || gh api repos/REPO/pages --silent",
        "! gh api repos/acme/gone && gh secret list --repo REPO | grep -q KEY",
        "case $(gh api repos/REPO --jq .has_pages) in true) exit 0;; *) exit 1;; esac",
        "for r in acme/on REPO; do gh api repos/$r/pages --silent || exit 1; done",
        "set -e; gh api repos/REPO/pages --silent; test -d /",
        "bash -c 'gh secret list --repo REPO | grep -q KEY'",
    ]
    expected = {command.replace("REPO", "acme/on"): "discharged" for command in honest}
    expected |= {command.replace("REPO", "acme/off"): "open" for command in honest}
    assert on_github(expected, monkeypatch) == expected


@needs_rig
@pytest.mark.skipif(not shutil.which("jq"), reason="jq is not installed")
def test_a_predicate_that_passes_with_its_task_undone_is_unknown(monkeypatch):
    misleading = [
        '[ "$(gh api repos/acme/off/pages --jq .cname)" != null ]',
        '[ -n "$(gh api repos/acme/off/pages 2>/dev/null || echo none)" ]',
        "gh api repos/acme/off/pages | jq -e 'length != 0'",
        "! gh secret list --repo acme/gone | grep -q OLD",
        "gh api repos/acme/off/pages 2>&1 | grep -qv none",
        '[ -n "$(gh api repos/acme/off --jq .has_pages)" ]',
        '(gh api user || gh api repos/acme/on) && [ "$(gh api repos/acme/off/pages)" != null ]',
        'x=$(gh api repos/acme/off/pages); [ "$x" != "" ]',
        "gh api repos/acme/off/pages; gh api repos/acme/on",
        "for r in off on; do gh api repos/acme/$r/pages; done",
        "gh api repos/acme/off --jq .has_pages",
        "gh api repos/acme/off | jq .has_pages",
        "gh api repos/acme/off/keys --silent",
        "gh api repos/acme/off/keys | jq -e length",
        '[ "$(gh api repos/acme/off/keys --jq length)" > 0 ]',
        "gh pr view 72 --repo acme/engine --json state --jq .state",
        "gh api user --silent && gh secret list --repo acme/off",
        "gh secret list --repo acme/off | grep KEY || echo missing",
        "gh secret list --repo acme/off | grep -q KEY; echo $?",
        "gh secret list --repo acme/off | grep KEY | wc -l",
        "gh secret list --repo acme/on | grep -qv OLD",
        "if gh api repos/acme/off/pages; then test -d /; fi",
    ]
    assert on_github(misleading, monkeypatch) == dict.fromkeys(misleading, "unknown")


@pytest.mark.parametrize(
    ("said", "status", "state"),
    [
        ("xcrun: error: invalid active developer path", 1, "unknown"),
        ("Agreeing to the Xcode/iOS license requires admin privileges", 69, "unknown"),
        ("", 69, "unknown"),
        ("words that nobody foresaw", 1, "unknown"),
        ("fatal: Needed a single revision", 128, "discharged"),
        ("warning: redirecting", 1, "discharged"),
    ],
)
def test_a_failure_is_a_no_only_if_the_program_looked(said, status, state, monkeypatch, tmp_path):
    for name in ("git", "terraform"):
        Path(name).write_text(f"#!/bin/sh\necho '{said}' >&2; exit {status}\n")
        Path(name).chmod(0o700)
    monkeypatch.setenv("PATH", f"{tmp_path}:/usr/bin:/bin")
    commands = ["! git show old", "! terraform show 2>/dev/null", "if git show; then exit 1; fi"]
    assert states(commands) == dict.fromkeys(commands, state)
    assert set(states(['[ -z "$(terraform show)" ]']).values()) == {"unknown"}


def test_plain_shell():
    Path("notes").write_text("a b\n")
    expected = {
        "true": "discharged",
        "echo key not found; false": "open",
        "read line": "open",
        '[ -z "$(grep z notes)" ]': "discharged",
        '[ -z "$(ls *.bak 2>/dev/null)" ]': "discharged",
        "! grep -c z notes": "discharged",
        "echo false | grep false": "discharged",
        "sh -c 'echo Hello you >&2; exit 1' 2>&1 | grep -q Hello": "discharged",
        "mkdir notes; test -f notes": "unknown",
        "kill -9 $$": "unknown",
        "if then": "unknown",
        "! no-such-tool": "unknown",
        "! no-such-tool 2>/dev/null": "unknown",
        "X=1 env no-such-tool --version 2>&1 | grep -q 2.0": "unknown",
        "! ./no-such-script 2>/dev/null": "unknown",
        "command -v no-such-tool >/dev/null 2>&1 && no-such-tool": "open",
        "! command -v no-such-tool 2>/dev/null": "discharged",
        "test -f notes || no-such-tool 2>/dev/null": "discharged",
        "! grep -q old no-such-file 2>/dev/null": "unknown",
        "grep -q new no-such-file 2>/dev/null": "open",
        "cd no-such-folder && test -f x": "unknown",
        "cat notes 2>/dev/null | grep -qx 'a b'": "discharged",
        "yes 2>/dev/null | grep -q y": "discharged",
        "ls no-such-file 2>&1 | grep -q no-such-file": "discharged",
        "name=x; export name; printenv name 2>/dev/null | grep -qx x": "discharged",
        "sleep 600 & test -f notes": "discharged",
        "yes": "unknown",
        "yes >&2": "unknown",
        "echo \0": "unknown",
    }
    assert states(expected) == expected


@pytest.mark.skipif(not shutil.which("bash"), reason="bash is not installed")
def test_what_was_written_for_bash_gets_its_answer():
    Path("a").touch()
    Path("b").touch()
    expected = {
        "[[ -f a ]]": "discharged",
        "[[ -f c ]]": "open",
        '[ "$(echo 1)" == 1 ]': "discharged",
        "grep -q 1 <<< 1": "discharged",
        "set -o pipefail; false | true": "open",
        "diff <(echo a) <(echo a)": "discharged",
        "source ./a && true": "discharged",
        "ls {a,b}": "discharged",
        "(( 1 > 2 ))": "open",
        "type no-such-tool": "open",
        "test -f a && command -v no-such-tool": "open",
        "[[ -z $(no-such-tool 2>/dev/null) ]]": "unknown",
        "! no-such-tool |& grep -q old": "unknown",
    }
    assert states(expected) == expected


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_a_silent_curl_still_tells_not_there_from_broken():
    from socketserver import ThreadingUnixStreamServer

    class StatusFromPath(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response_only(int(self.path[1:]))
            self.end_headers()

    curl = "curl -fs --noproxy '*' --unix-socket {} http://localhost/{}".format
    lax = "curl -s --noproxy '*' --unix-socket site http://localhost/{}".format
    code = "-o /dev/null -w '%{http_code}'"
    expected = {
        curl("site", 200): "discharged",
        curl("site", 404): "open",
        curl("site", 502): "unknown",
        f"! {curl('site', 404)}": "discharged",
        f"! {curl('site', 401)}": "unknown",
        f"! {curl('nobody-listens', 200)} | grep -q old": "unknown",
        f"! {lax(200)} | grep -q old": "discharged",
        f"! {lax(404)} | grep -q old": "unknown",
        f"! {lax(502)} | grep -q old": "unknown",
        f"{lax(404)} | grep -q new": "open",
        f"{lax(502)} | grep -q new": "unknown",
        f"{lax(401)} -i | grep -q 401": "discharged",
        lax(404): "unknown",
        f'[ "$({lax(200)} {code})" = 200 ]': "discharged",
        f'[ "$({lax(403)} {code})" = 200 ]': "open",
        f'[ "$({lax(404)} {code})" = 404 ]': "discharged",
        f'[ "$({lax(502)} {code})" != 404 ]': "unknown",
        f"{lax(200)} {code}": "unknown",
    }
    with ThreadingUnixStreamServer("site", StatusFromPath) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        found = states(expected)
        server.shutdown()
    assert found == expected


@pytest.mark.skipif(not shutil.which("timeout"), reason="timeout is not installed")
def test_a_timeout_of_the_predicates_own_is_no_answer_either():
    expected = {
        "timeout 0.1 sleep 600": "unknown",
        "! timeout 0.1 sleep 600": "unknown",
        "! timeout 600 no-such-tool 2>/dev/null": "unknown",
        "timeout 600 false": "open",
        "timeout 600 true": "discharged",
    }
    assert states(expected) == expected


def test_a_timeout_says_so():
    (run,) = predicates.run_all(["sleep 600"], timeout=0.1)
    assert judge("sleep 600", run) == ("unknown", "the predicate timed out after 0.1s")


def test_they_run_side_by_side_but_no_more_than_the_limit():
    meet = "touch here.{}; until [ $(ls here.* | wc -l) -ge {} ]; do sleep 0.02; done".format
    limit = predicates.AT_ONCE
    together = [f"{meet(n, limit)}; touch left" for n in range(limit)]
    assert set(states([*together, "test -e left"]).values()) == {"discharged"}


def test_a_predicate_cannot_set_off_more_predicates():
    code = "from openloops.adapters.github.predicates import *; print(run_all(['true'], timeout=9))"
    (run,) = predicates.run_all([f'"{sys.executable}" -c "{code}"'], timeout=60)
    assert "inside a predicate" in run.stdout


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_ends_them_all_and_starts_no_more(tmp_path, sent):
    code = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from openloops.adapters.github.predicates import run_all\n"
        "run_all(['touch pid.$$; exec sleep 600'] * 20, timeout=600)"
    )
    env = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.DEVNULL, env=env) as ol:
        while len(list(tmp_path.glob("pid.*"))) < predicates.AT_ONCE and ol.poll() is None:
            time.sleep(0.02)
        ol.send_signal(sent)
        ol.wait(60)
    started = [int(path.suffix[1:]) for path in tmp_path.glob("pid.*")]
    assert len(started) == predicates.AT_ONCE
    for pid in started:
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)
    assert not list(tmp_path.glob("openloops-*"))
