"""A whole agent, to show what one takes. Its sessions are rows of one SQLite database."""

import io
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from openloops.adapters import paths
from openloops.adapters.agents import Agent, Transcript
from openloops.adapters.agents.registry import Registered
from openloops.core.transcript import events


class ToyReader(Struct):
    latest: str = ""

    def read(self, lines):
        found = []
        for row in map(json.loads, bytes(lines).splitlines()):
            self.latest = at = row["at"]
            found.append(events.Setting(at, "cwd", row["cwd"]))
            said = events.Prompt if row["who"] == "user" else events.AgentText
            found.append(said(at, row["text"]))
        return found

    def scrub_state(self, clean):
        """It holds no text."""


class Toy(Agent):
    resume_command = ("toy", "--again")

    def roots(self):
        return [paths.named("TOY_HOME") or Path.home() / ".toy"]

    def find(self, root, unreadable, prefix):
        path = root / "toy.db"
        for session, count in _rows(path, "SELECT session, count(*) FROM said GROUP BY session"):
            if session.startswith(prefix):
                modified = path.stat().st_mtime
                yield Transcript(session, "toy", str(path), 0, modified, str(count), root=str(root))

    def reader(self):
        return ToyReader

    def open(self, transcript, path):
        rows = _rows(path, "SELECT record FROM said WHERE session = ?", transcript.session)
        return io.BytesIO("".join(f"{record}\n" for (record,) in rows).encode())

    def only_grows(self, path):
        return False


def _rows(path, query, *values):
    with closing(sqlite3.connect(f"{Path(path).as_uri()}?mode=ro", uri=True)) as database:
        return database.execute(query, values).fetchall()


AGENT = Toy()
REGISTERED = Registered("Toy", __name__, ("~/.toy",), ("TOY_HOME",), "TOY_SESSION")
