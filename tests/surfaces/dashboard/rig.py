"""Stored digests made to order, and a browser to open their page in."""

import shutil
from contextlib import contextmanager
from importlib.util import find_spec
from time import time

from openloops.adapters import paths
from openloops.core.digest.stored_text import header_checksum
from openloops.core.loops.loop import Loop
from openloops.core.loops.stored import as_field
from openloops.core.times import DAY, stamp
from tests.transcripts import projects

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
MISSING = "" if CHROMIUM and find_spec("playwright") else "needs playwright, and chromium on PATH"
_QUIET = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


def store(session, *, days=1.5, state="open", body="", weight="must", as_synced=False, **given):
    """Store a digest whose transcript is gone. A field given as None is left out.

    With `as_synced` it has the checksum that a sync writes. Otherwise it reads as edited by hand.
    """
    fields = {
        "session": session,
        "source": "laptop",
        "state": state,
        "title": f"About {session}",
        "project": "widget",
        "last_turn": None if days is None else stamp(time() - days * DAY),
        "confidence": "high",
        "kind": "question",
        "left_open": "Shall I go on?",
        "agent": "claude",
        "format": "1",
        **given,
    }
    if state == "open" and fields["format"]:
        loop = Loop(fields["kind"], weight, fields["left_open"], fields["last_turn"] or "", "asks")
        fields["loops"] = as_field([loop._replace(number="100")])
    if as_synced:
        fields["scrubbed"] = header_checksum({name: one or "" for name, one in fields.items()})
    header = "".join(f"{name}: {value}\n" for name, value in fields.items() if value is not None)
    path = paths.data_dir() / "digests" / "laptop" / state / f"{session}.md"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"---\n{header}---\n\n{body}\n", encoding="utf-8")
    projects().mkdir(parents=True, exist_ok=True)  # without it, a sync complains


def made_up_token():
    return "_".join(["ghp", "aB3dE5gH7jK9mN1pQ2sT4vW6yZ8cF0iL3oR5"])


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        try:
            yield browser
        finally:
            browser.close()
