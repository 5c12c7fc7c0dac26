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


def test_plain_shell():
    Path("notes").write_text("a b\n")
    expected = {
        "true": "discharged",
        "echo key not found; false": "open",
        "read line": "open",
        "kill -9 $$": "unknown",
        "if then": "unknown",
        "! no-such-tool": "unknown",
        "! no-such-tool 2>/dev/null": "unknown",
        "X=1 env no-such-tool --version 2>&1 | grep -q 2.0": "unknown",
        "! ./no-such-script 2>/dev/null": "unknown",
        "command -v no-such-tool >/dev/null 2>&1 && no-such-tool": "open",
        "! command -v no-such-tool 2>/dev/null": "discharged",
        "true || no-such-tool 2>/dev/null": "discharged",
        "! grep -q old no-such-file 2>/dev/null": "unknown",
        "grep -q new no-such-file 2>/dev/null": "open",
        "cd no-such-folder && test -f x": "unknown",
        "cat notes 2>/dev/null | grep -qx 'a b'": "discharged",
        "yes 2>/dev/null | head -1": "discharged",
        "ls no-such-file 2>&1 | grep -q no-such-file": "discharged",
        "name=x; export name; printenv name 2>/dev/null | grep -qx x": "discharged",
        "sleep 600 & true": "discharged",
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
    expected = {
        curl("site", 200): "discharged",
        curl("site", 404): "open",
        curl("site", 502): "unknown",
        f"! {curl('site', 404)}": "discharged",
        f"! {curl('site', 401)}": "unknown",
        f"! {curl('nobody-listens', 200)} | grep -q old": "unknown",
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
