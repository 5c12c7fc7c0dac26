import json
import os
import stat
import sys

import pytest

import openloops
from tests.rigs import github
from tests.rigs.github.fixtures import GH, needs_rig
from tests.support import OL, ol
from tests.surfaces.dashboard.rig import store
from tests.terminal import on_a_terminal
from tests.transcripts import state_dir

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


def test_stdout_is_utf_8_whatever_the_locale():
    store("aaaa", title="Café ☕")
    done = ol("dashboard", "--no-github", env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("<!doctype html>") and "Café ☕" in done.stdout


def test_json_is_the_python_result():
    assert json.loads(ol("dashboard", "--demo", "--json").stdout) == openloops.dashboard(demo=True)


@posix
def test_out_writes_a_private_file_through_a_link(home):
    page, link = home / "page.html", home / "link.html"
    page.write_text("old")
    link.symlink_to(page)
    done = ol("dashboard", "--demo", "--out", "link.html")
    assert (done.returncode, done.stdout, done.stderr) == (0, "Wrote link.html\n", "")
    assert page.read_text(encoding="utf-8").endswith("</html>\n")
    assert stat.S_IMODE(page.stat().st_mode) == 0o600
    assert link.is_symlink() and sorted(home.iterdir()) == [link, page]


@posix
@pytest.mark.parametrize("out", ["pipe", ".", "new/", ""])
def test_out_replaces_only_an_ordinary_file(home, out):
    os.mkfifo(home / "pipe")
    done = ol("dashboard", "--demo", "--out", out)
    assert done.returncode == 2 and "ordinary file" in done.stderr
    assert [path.is_fifo() for path in home.iterdir()] == [True]


def test_a_failed_write_keeps_the_problems_of_the_sync(home):
    (home / "file").touch()
    done = ol("dashboard", "--no-github", "--out", "file/page.html")
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert "no transcript folder" in done.stderr and done.stderr.count("ol: ") == 2


def test_without_gh_the_page_is_still_written(home):
    store("aaaa")
    done = ol("dashboard", "--out", "page.html", env={"PATH": str(home)})
    assert done.returncode == 1 and "owed: GitHub could not be asked: gh is not" in done.stderr
    page = (home / "page.html").read_text(encoding="utf-8")
    assert page.count("gh is not on PATH") == 2 and "ol resume aaaa" in page


@needs_rig
def test_the_page_holds_the_issues_of_a_fleet():
    with github.serving(github.sample_fleet(), GH) as rig:
        page = rig.run(*OL, "dashboard").stdout
    assert '<a href="https://github.com/acme/widget/issues/109"' in page
    assert "Free for 5 days" in page and "was closed as not planned" in page
    assert "gh secret list --repo acme/widget" in page and "Its check was not run" in page
    assert "Owners: ada, acme, widgets." in page


@posix
def test_a_terminal_gets_a_file_in_a_browser_and_forget_removes_it(home):
    store("aaaa")
    browser = home / "browser"
    browser.write_text('#!/bin/sh\necho "opened $1"\n')
    browser.chmod(0o755)
    shown = on_a_terminal("dashboard", "--no-github", env={"BROWSER": str(browser)})
    page = state_dir() / "dashboard.html"
    assert f"Wrote {page}" in shown and f"opened {page.as_uri()}" in shown and "<html" not in shown
    assert "About aaaa" in page.read_text("utf-8")
    openloops.forget("aaaa")
    assert not page.exists()


@posix
def test_without_a_browser_it_says_where_the_page_is(home):
    nothing = {"BROWSER": "", "DISPLAY": "", "WAYLAND_DISPLAY": "", "PATH": str(home)}
    assert "open that file" in on_a_terminal("dashboard", "--demo", env=nothing)
