"""The real command, under real tmux."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import tempfile
import time

import pytest

import openloops
from tests.support import OL, ol
from tests.surfaces.inbox.rig import PATIENCE, states, three_sessions

needs_tmux = pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")


def wait_for(is_so, describe=str):
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline, describe()
        time.sleep(0.05)


class Window:
    """An 80x24 window that runs `ol inbox`, and then says how it left the terminal."""

    def __init__(self, socket, home):
        self.socket, self.home = socket, home

    def tmux(self, *words):
        command = ["tmux", "-u", "-f", os.devnull, "-S", self.socket, *words]
        return subprocess.run(command, capture_output=True, encoding="utf-8").stdout

    def start(self, variables=""):
        inbox = shlex.quote(f"echo $$ >pid; exec env {variables} {shlex.join(OL)} inbox")
        script = f'a=$(stty -g); sh -c {inbox}; s=$?; [ "$a" = "$(stty -g)" ] && echo sane $s; cat'
        self.tmux("new", "-d", "-x", "80", "-y", "24", "-c", self.home, "sh", "-c", script)
        self.sees("You fix the parser")

    def sees(self, text):
        wait_for(lambda: text in self.screen(), self.screen)

    def screen(self, *flags):
        return self.tmux("capture-pane", "-p", *flags)

    def modes(self):
        return self.tmux(
            "display", "-p", "#{alternate_on} #{mouse_any_flag} #{cursor_flag}"
        ).split()

    @property
    def pid(self):
        return int((self.home / "pid").read_text())


@pytest.fixture
def window(home):
    three_sessions()
    with tempfile.TemporaryDirectory() as folder:  # A socket's path has to be short.
        window = Window(f"{folder}/tmux", home)
        yield window
        window.tmux("kill-server")


@needs_tmux
def test_it_is_emptied_without_colour_and_gives_the_terminal_back(window):
    window.start("NO_COLOR=1")
    assert window.modes() == ["1", "1", "0"]
    styled = window.screen("-e")
    assert "7m" in styled and not re.search(r"[\[;][34][0-8][;m]", styled)
    window.tmux("send-keys", "n", "稍后 do", "Enter", "s", "Down", "d", "d", "q")
    window.sees("sane 0")
    assert window.modes() == ["0", "0", "1"]
    assert states() == {"aaaa1111": "snoozed", "bbbb2222": "done", "cccc3333": "done"}
    assert openloops.loops(state="snoozed")["rows"][0]["notes"] == ["稍后 do"]


@needs_tmux
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGHUP"])
def test_a_signal_saves_and_gives_the_terminal_back(window, name):
    window.start()
    window.tmux("send-keys", "d")
    window.sees("Open 2")
    os.kill(window.pid, signal.Signals[name])
    window.sees(f"sane {128 + signal.Signals[name]}")
    assert (window.modes(), states()["aaaa1111"]) == (["0", "0", "1"], "done")


@needs_tmux
def test_closing_the_window_saves_and_ends_it(window):
    def has_ended():
        state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
        return state.strip()[:1] in (b"", b"Z")

    window.start()
    pid = window.pid
    window.tmux("send-keys", "d")
    window.sees("Open 2")
    window.tmux("kill-server")
    wait_for(has_ended)
    assert states()["aaaa1111"] == "done"


@needs_tmux
def test_enter_hands_a_restored_terminal_to_the_agent(window, home):
    agent = home / "claude"
    agent.write_text('#!/bin/sh\necho "agent got $*"\n')
    agent.chmod(0o755)
    window.start(f"PATH={home}:/usr/bin:/bin")
    window.tmux("send-keys", "d", "Enter")
    window.sees("sane 0")
    assert "agent got --resume bbbb2222" in window.screen() and states()["aaaa1111"] == "done"


def test_without_a_terminal_it_says_what_to_use():
    run = ol("inbox", input="")
    assert (run.returncode, run.stdout) == (2, "") and "`ol done ID`" in run.stderr


def test_json_needs_no_terminal_and_is_the_python_result():
    three_sessions()
    assert json.loads(ol("inbox", "--json").stdout) == openloops.inbox()
