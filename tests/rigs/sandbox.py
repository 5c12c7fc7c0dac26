"""A private network in which only a scripted model API answers, for running agents' real clients.

The home is the test's own, the environment is made from nothing, and whatever a client starts ends
with the sandbox.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest

PATIENCE = 90  # seconds; only a test that is about to fail waits this long
_PROGRAMS = ("unshare", "nsenter", "ip", "tmux", "git")


def _unshare():
    user = [] if os.geteuid() == 0 else ["--user", "--map-root-user"]
    return ["unshare", *user, "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]


@cache
def obstacle():
    """Why a client cannot be run here, or ""."""
    if missing := [name for name in _PROGRAMS if not shutil.which(name)]:
        return f"the client's sandbox needs {', '.join(missing)}"
    trial = subprocess.run([*_unshare(), "ip", "link", "set", "lo", "up"], capture_output=True)
    return f"no private network can be made: {trial.stderr.decode()}" if trial.returncode else ""


def until(condition, explain=str):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"waited in vain\n{explain()}"
        time.sleep(0.05)
    return found


@contextmanager
def private_network(api):
    """Start the module `api` in one, and give its folder and the id of its process."""
    if reason := obstacle():
        pytest.skip(reason)
    # Not under the home folder: the path of a socket must be short.
    with tempfile.TemporaryDirectory(prefix="ol") as folder:
        serve = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh", sys.executable, "-I"]
        holder = subprocess.Popen(
            [*_unshare(), *serve, api.__file__, folder], env={"PATH": os.environ["PATH"]}
        )
        try:
            until(lambda: (Path(folder) / "port").exists() or holder.poll() is not None)
            assert holder.poll() is None, "the scripted API did not start"
            yield Path(folder), holder.pid
        finally:
            holder.kill()
            holder.wait()


class Sandbox:
    def __init__(self, home, folder, holder):
        self.home, self.project, self._folder = home, home / "shop", folder
        self._script = {}
        self.script("", [])
        namespaces = f"/proc/{holder}/ns"
        self._enter = [
            shutil.which("nsenter"),
            *([f"--user={namespaces}/user", "--preserve-credentials"] if os.geteuid() else []),
            f"--net={namespaces}/net",
            f"--mount={namespaces}/mnt",
            f"--pid={namespaces}/pid_for_children",
        ]
        self.bin = home / "bin"
        self.bin.mkdir()
        (self.bin / "tmux").symlink_to(shutil.which("tmux"))
        self.url = f"http://127.0.0.1:{(folder / 'port').read_text()}"
        self.env = {
            "HOME": str(home),
            "PATH": f"{self.bin}:/usr/bin:/bin",
            "TMPDIR": str(folder),
            "LANG": "C.UTF-8",
            "SHELL": "/bin/bash",
            "TERM": "xterm-256color",
            "OPENLOOPS_SOURCE": "laptop",
        }
        self.project.mkdir()
        self.run("git", "init", "--quiet")

    def run(self, *argv, check=True):
        """Run a program in the sandbox, in the project's folder."""
        # A `cd` comes last, since entering a mount namespace changes the directory.
        inside = ["sh", "-c", 'cd "$0" && exec "$@"', self.project, *argv]
        done = subprocess.run(
            [*self._enter, *map(str, inside)],
            env=self.env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    def script(self, prompt, steps):
        self._script[prompt] = steps
        (self._folder / "script.new").write_text(json.dumps(self._script))
        (self._folder / "script.new").rename(self._folder / "script.json")

    def requests(self):
        """What the model has been sent, in order."""
        log = self._folder / "requests.jsonl"
        return list(map(json.loads, log.read_text().split("\n")[:-1])) if log.exists() else []

    def _tmux(self, *words):
        return self.run("tmux", "-f", os.devnull, "-S", self._folder / "tmux", *words, check=False)

    def start(self, *argv):
        """Start a program on a terminal."""
        self._tmux("new-session", "-d", "-x", "200", "-y", "70", *argv)

    def press(self, *keys):
        self._tmux("send-keys", *keys)

    def screen(self):
        return self._tmux("capture-pane", "-p").stdout

    def expect(self, text):
        """Wait for `text`, and return the screen that showed it."""
        return until(
            lambda: text in (screen := self.screen()) and screen,
            lambda: f"for {text!r} in:\n{self.screen()}",
        )
