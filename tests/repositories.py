"""Real git repositories, and sessions that work in them. Times are seconds after `START`."""

import os
import subprocess
from datetime import timezone
from pathlib import Path

import openloops
from tests.transcripts import START, calls, projects, result, says, user, write

BEFORE, DURING, AFTER = -3600, 30, 3600
EPOCH = int(START.replace(tzinfo=timezone.utc).timestamp())


class Clone:
    def __init__(self, folder):
        self.folder = Path(folder)

    @classmethod
    def new(cls, name="shop"):
        """`~/code/NAME`, with one commit that its remote has too."""
        home = Path(os.environ["HOME"])
        origin, clone = cls(home / "remotes" / f"{name}.git"), cls(home / "code" / name)
        for one, options in ((origin, ["--bare"]), (clone, [])):
            one.folder.mkdir(parents=True)
            one.git("init", "-b", "main", *options)
        clone.git("config", "user.name", "Dev")
        clone.git("config", "user.email", "dev@example.com")
        clone.git("remote", "add", "origin", origin.folder)
        files = {"cart.py": "cart\n", "tax.py": "tax\n", ".gitignore": "*.log\n"}
        clone.commit("Begin", files, at=BEFORE)
        clone.git("push", "-u", "origin", "main", at=BEFORE)
        return clone

    def git(self, *words, at=AFTER, **variables):
        date = f"{EPOCH + at} +0000"
        env = {**os.environ, "GIT_AUTHOR_DATE": date, "GIT_COMMITTER_DATE": date, **variables}
        argv = ["git", "-C", self.folder, *words]
        return subprocess.run(argv, env=env, check=True, capture_output=True, text=True).stdout

    def put(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(text.encode())

    def commit(self, subject, files=(), *, at=AFTER, author=None):
        """Commit some files, which are written first if they come with a text, or else all."""
        if isinstance(files, dict):
            self.put(files)
        self.git("--literal-pathspecs", "add", "-A", "--", *files)
        options = [f"--author={author}"] if author else []
        return self.git("commit", "-m", subject, *options, at=at)

    def worktree(self, folder, branch):
        self.git("worktree", "add", "-b", branch, folder, at=BEFORE)
        return Clone(folder)

    def session(self, *steps, name="s1", prompt="work on the cart", folder=None):
        """A text is the reply, a mapping is edits to make, and a list is records."""
        records = [user(prompt)]
        for step in steps:
            if isinstance(step, dict):
                self.put(step)
                for path in step:
                    call = f"e{len(records)}"
                    edit = calls("Write", call, file_path=str(self.folder / path))
                    records += [edit, result("ok", call)]
            else:
                records += [says(step)] if isinstance(step, str) else step
        branch = self.git("rev-parse", "--abbrev-ref", "HEAD").strip()
        write(name, records, cwd=str(folder or self.folder), gitBranch=branch)

    def committing_session(self, reply, files, *, subject="Add discounts", **options):
        """A session that edits and commits the files, and then replies."""
        output = self.commit(subject, files, at=2 * len(files) + 1)
        self.session(files, ran(f"git commit -am '{subject}'", output), reply, **options)


def ran(command, output=""):
    return [calls("Bash", command, command=command), result(output, command)]


def delete_transcripts():
    for path in projects().rglob("*.jsonl"):
        path.unlink()


def loop(session="s1"):
    """The session's one loop, after a sync."""
    assert openloops.sync()["errors"] == []
    (row,) = openloops.loops(state="all", session=session)["rows"]
    return row


def state(session="s1"):
    return loop(session)["state"]
