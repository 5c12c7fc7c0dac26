"""Scripted service managers, and the means to put a job in a given state."""

import json
import os
import shlex
import sys
import time

import pytest

from openloops.adapters.jobs import health, launchd, places, record

posix_only = pytest.mark.skipif(os.name != "posix", reason="the scripted programs need /bin/sh")

AWKWARD = [
    "with space",
    "100%h %3 %% %PATH%",
    "$x ${HOME} $$ $(id) `id`",
    "a&b<c>;#=",
    'it\'s "so" ‘curly’',
    "back\\slash\\n\\%\\",
    "new\nline\tand\u2028tab",
    "é日本語🙂",
]

_SCRIPT = """#!/bin/sh
PATH=/usr/bin:/bin
cd {folder}
[ "$1" = --user ] && shift
echo "$*" >> calls
if [ -s "$1.answers" ]; then
    read -r status < "$1.answers"
    if [ "$(wc -l < "$1.answers")" -gt 1 ]; then
        tail -n +2 "$1.answers" > rest && mv rest "$1.answers"
    fi
    if [ "$status" != usual ]; then echo "$1 failed: $status" >&2; exit "$status"; fi
fi
case "$1" in
{verbs}
esac
"""
_VERBS = {
    "launchctl": """
        bootstrap) [ -e loaded ] && exit 5; [ -e disabled ] && exit 119; touch loaded;;
        bootout) rm loaded 2> /dev/null || exit 3;;
        print) [ -e loaded ] || exit 113;;
        enable) rm -f disabled;;
        print-disabled) if [ -e disabled ]; then echo '"openloops.sync" => disabled'; fi;;
    """,
    "systemctl": """
        restart) touch loaded;;
        stop) rm -f loaded;;
        is-active) [ -e loaded ] || exit 3;;
        enable) rm -f disabled;;
        disable) touch disabled;;
        is-enabled) if [ -e disabled ]; then echo disabled; exit 1; fi; echo enabled;;
    """,
}


class Scripted:
    """A `launchctl` or `systemctl` that is alone on PATH and keeps its state in files."""

    def __init__(self, name, tmp_path, monkeypatch):
        self.folder = tmp_path / "bin"
        self.folder.mkdir()
        self.program = self.folder / name
        script = _SCRIPT.format(folder=shlex.quote(str(self.folder)), verbs=_VERBS[name])
        self.program.write_text(script)
        self.program.chmod(0o755)
        self.loaded, self.disabled = self.folder / "loaded", self.folder / "disabled"
        monkeypatch.setenv("PATH", str(self.folder))
        monkeypatch.setattr(sys, "platform", "darwin" if name == "launchctl" else "linux")
        monkeypatch.setattr(launchd, "_PAUSE", 0)
        monkeypatch.setattr(launchd, "_POLLS", 5)

    def answer(self, verb, *statuses):
        """Exit statuses, or "usual", for the next calls. The last one repeats."""
        (self.folder / f"{verb}.answers").write_text("".join(f"{s}\n" for s in statuses))

    @property
    def calls(self):
        file = self.folder / "calls"
        return file.read_text().splitlines() if file.exists() else []

    @property
    def verbs(self):
        return [call.split()[0] for call in self.calls]


def ticked(ago=0, awake=None, **fields):
    """Record a tick `ago` seconds back, with the machine `awake` for that long since."""
    installed = health.find()
    environment = installed.job.environment if installed else {}
    clocks = time.time() - ago, time.monotonic() - (ago if awake is None else awake)
    fields = {"marker": "systemd:900", "outcome": "ok", **fields}
    record.save(places.record_file(environment), record.JobRecord(*clocks, **fields))


def write_transcript(root):
    session = "0a1b2c3d-0000-4000-8000-000000000001"
    turns = [("user", "Fix the build."), ("assistant", "Shall I push the fix?")]
    records = [
        {
            "type": role,
            "uuid": f"u{n}",
            "parentUuid": f"u{n - 1}" if n else None,
            "sessionId": session,
            "cwd": "/srv/widget",
            "timestamp": f"2026-08-27T10:0{n}:00.000Z",
            "message": {"role": role, "content": [{"type": "text", "text": text}]},
        }
        for n, (role, text) in enumerate(turns)
    ]
    (root / "-srv-widget").mkdir(parents=True)
    file = root / "-srv-widget" / f"{session}.jsonl"
    file.write_text("".join(json.dumps(item) + "\n" for item in records))
    return file
