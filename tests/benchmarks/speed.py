"""Every operation at several sizes, through the command line, Python and MCP, beside the original.

python -m tests.benchmarks.speed --original /path/to/ol --corpus /path/to/projects

The sessions are copies of those in the corpus folder, under new ids. With `--replies FILE.jsonl` in
place of a corpus, they are made of that file's prompts and replies, in every agent's format. Each
figure is the median of several runs with a warm disk cache. Install with bytecode, as pip does.
"""

import argparse
import asyncio
import itertools
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from datetime import datetime
from pathlib import Path

from tests.benchmarks.mixed import mixed_home
from tests.transcripts import append, exchange

OL = str(Path(sys.executable).with_name("ol"))
IN_PYTHON = """
import sys, time, openloops
call = compile("openloops." + sys.argv[1], "", "eval")
started = time.perf_counter()
eval(call)
print(time.perf_counter() - started)
"""
ON_A_TERMINAL = "on a terminal"  # In place of a command's words: bare `ol`, at 80 by 24.
# The command's words, the Python call, the MCP tool and its arguments, and whether 0.1.6 has it.
OPERATIONS = {
    "sync, nothing new": ("sync", "sync()", None, True),
    "bare `ol`, on a terminal": (ON_A_TERMINAL, "brief()", None, False),
    "bare `ol`, every row to a pipe": ("", "brief(limit=0)", None, True),
    "loops": ("loops", "loops()", ("loops", {}), False),
    "ls": ("ls", "ls()", ("ls", {}), True),
    "log": ("log", "log()", ("log", {}), False),
    "show --full": ("show {id} --full", "show('{id}', full=True)", None, False),
    "show": ("show {id}", "show('{id}')", ("show", {"session": "{id}"}), True),
    "status": ("status", "status()", ("status", {}), True),
    "search, rare word": (
        "search zebra",
        "search('zebra')",
        ("search", {"words": ["zebra"]}),
        False,
    ),
    "search, common words": (
        "search the test",
        "search('the test')",
        ("search", {"words": ["the", "test"]}),
        False,
    ),
    "search, filtered": (
        "search the --kind question",
        "search('the', kind='question')",
        None,
        False,
    ),
    "done": ("done {id}", "done('{id}')", None, False),
    "add": ("add Renew it", "add('Renew it')", ("add", {"text": "Renew it"}), False),
    "undo": ("undo", "undo()", None, False),
    "resume --print": ("resume {id} --print", "resume('{id}')", None, False),
    "loop-status": (
        "loop-status -s {id}",
        "loop_status(session='{id}')",
        ("loop_status", {"session": "{id}"}),
        False,
    ),
    "loop-report --all": (
        "loop-report --all",
        "loop_report(all=True)",
        ("loop_report", {"all": True}),
        False,
    ),
    "dashboard": ("dashboard", "dashboard()", None, False),
    "doctor": ("doctor", "doctor()", None, False),
    "job-status": ("job-status", "job_status()", ("job_status", {}), True),
}


def multiply(corpus, target, sessions):
    """Copies, spread evenly over the corpus's sizes, so that bytes grow with the count."""
    files = [
        p for p in corpus.glob("*/*.jsonl") if p.stat().st_size > 2000 and p.name[:6] != "agent-"
    ]
    files.sort(key=lambda path: (path.stat().st_size, path.name))
    ids = [str(uuid.uuid5(uuid.NAMESPACE_OID, str(number))) for number in range(sessions)]
    for number, session in enumerate(ids):
        path = files[int((number + 0.5) / sessions * len(files))]
        data = re.sub(rb'(uid":")[0-9a-f]{8}', rb"\g<1>%08x" % number, path.read_bytes())
        folder = target / f"-srv-project-{number % 40}"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{session}.jsonl").write_bytes(
            data.replace(path.stem.encode(), session.encode())
        )
    return ids


class Machine:
    """A scratch home and a clean environment."""

    def __init__(self, program, home, projects, patience):
        self.program, self.home, self.patience = program, home, patience
        self.env = {"HOME": str(home), "CLAUDE_PROJECTS_DIR": str(projects), "PATH": str(home)}
        self.empty()

    def empty(self):
        shutil.rmtree(self.home, ignore_errors=True)
        self.home.mkdir()

    def run(self, argv, stdout=subprocess.PIPE):
        """Seconds, and what it printed. Infinite if it outlasted our patience."""
        started = time.perf_counter()
        try:
            done = subprocess.run(
                argv,
                env=self.env,
                cwd=self.home,
                input=b"",
                stdout=stdout,
                stderr=subprocess.PIPE,
                timeout=self.patience,
            )
        except subprocess.TimeoutExpired:
            return float("inf"), b""
        assert done.returncode in (0, 1) and b"Traceback" not in done.stderr, done.stderr
        return time.perf_counter() - started, done.stdout

    def command(self, words):
        if words != ON_A_TERMINAL:
            return self.run([self.program, *words.split()])[0]
        screen, terminal = os.openpty()  # With no size set, it counts as 80 by 24.
        with open(screen), open(terminal, "w") as stdout:
            return self.run([self.program], stdout)[0]

    def python(self, call):
        return float(self.run([sys.executable, "-c", IN_PYTHON, call])[1])

    def mcp(self, calls):
        """The median seconds of each call to one running server."""
        from mcp import Client, StdioServerParameters

        async def session():
            server = StdioServerParameters(
                command=self.program, args=["mcp"], env=self.env, cwd=self.home
            )
            times = {name: [] for name in calls}
            async with Client(server) as client:
                for (name, (tool, arguments)), _ in itertools.product(calls.items(), range(5)):
                    started = time.perf_counter()
                    assert not (await client.call_tool(tool, arguments)).is_error
                    times[name].append(time.perf_counter() - started)
            return {name: statistics.median(taken) for name, taken in times.items()}

        return asyncio.run(session())


def medians(*measures):
    """Of up to nine runs each, fewer if they are long. They take turns, to share any noise."""
    times = [[] for _ in measures]
    for _, (measure, taken) in itertools.product(range(9), zip(measures, times, strict=True)):
        if measure and (sum(taken) < 5 or (len(taken) < 3 and sum(taken) < 40)):
            taken.append(measure())
    return [statistics.median(taken) if taken else None for taken in times]


def decoding_alone(projects):
    """Seconds for one core to read the files and decode them into the reader's records."""
    from openloops.adapters.transcripts.chunks import chunks
    from openloops.core.agents.claude.shapes import RECORDS

    started = time.perf_counter()
    for path in projects.glob("*/*.jsonl"):
        with path.open("rb", buffering=0) as file:
            for run in chunks(file):
                RECORDS.decode(run.lines)
    return time.perf_counter() - started


def shown(seconds, patience=0):
    if seconds is None:
        return ""
    return f"over {patience} s" if seconds == float("inf") else f"{seconds * 1000:,.0f}"


def table(ours, theirs, session, add_a_turn):
    print("| ms | 0.1.6 | command | times faster | times `--version` | Python | MCP |")
    print("|---|--:|--:|--:|--:|--:|--:|")

    def row(name, words, call, compared, served=None, before=lambda machine: None):
        old, python, new, version = medians(
            theirs and compared and (lambda: before(theirs) or theirs.command(words)),
            lambda: before(ours) or ours.python(call),
            lambda: before(ours) or ours.command(words),
            lambda: ours.command("--version"),
        )
        faster = f"{old / new:.1f}" if old and old != float("inf") else ""
        cells = shown(old, theirs and theirs.patience), shown(new), faster, f"{new / version:.1f}"
        print(f"| {' | '.join((name, *cells, shown(python), shown(served)))} |", flush=True)
        return old

    if row("first sync", "sync", "sync()", True, before=Machine.empty) == float("inf"):
        # It is given our digests, so that it has a store to list.
        shutil.copytree(ours.home, theirs.home, dirs_exist_ok=True)

    operations = json.loads(json.dumps(OPERATIONS).replace("{id}", session))
    served = ours.mcp({name: one[2] for name, one in operations.items() if one[2]})
    for name, (words, call, _, compared) in operations.items():
        row(name, words, call, compared, served.get(name))
    name = "bare `ol`, after one more turn"
    row(name, ON_A_TERMINAL, "brief()", False, before=lambda machine: add_a_turn())


def time_copies(projects, scratch, options):
    files = sorted(projects.glob("*/*.jsonl"), key=lambda path: path.stat().st_size)
    chosen = files[len(files) // 2]
    ours = Machine(OL, scratch / "ours", projects, None)
    original = options.original
    theirs = original and Machine(original, scratch / "theirs", projects, options.patience)
    size = sum(path.stat().st_size for path in files) / 1e6
    print(f"\n### {len(files):,} sessions, {size:,.0f} MB\n")

    def add_a_turn():
        turn = exchange(prompt=f"Now add export number {time.time_ns()}")
        append(chosen, turn, start=datetime.now())

    table(ours, theirs, chosen.stem, add_a_turn)
    [decoding] = medians(lambda: decoding_alone(projects))
    print(f"| decoding alone, one core | | | | | {shown(decoding)} | |")


def time_every_agent(sessions, scratch, options):
    with mixed_home(options.replies, sessions) as (home, session, add_a_turn):
        ours = Machine(OL, scratch / "ours", "", None)
        ours.env.update(
            HOME=str(home),
            OPENLOOPS_DATA_DIR=str(ours.home / "data"),
            OPENLOOPS_STATE_DIR=str(ours.home / "state"),
        )
        print(f"\n### {sessions:,} sessions of every agent\n")
        table(ours, None, session, add_a_turn)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    given = parser.add_mutually_exclusive_group(required=True)
    given.add_argument("--corpus", type=Path, help="a folder of project folders")
    given.add_argument("--replies", type=Path, help="JSON lines with `prompt` and `text`")
    parser.add_argument("--original", help="the `ol` of openloops 0.1.6")
    parser.add_argument("--sizes", type=int, nargs="+", default=[10, 1000, 10_000])
    parser.add_argument("--patience", type=int, default=60, help="seconds to wait for the original")
    parser.add_argument("--as-is", action="store_true", help="time the corpus itself, once")
    parser.add_argument("--without", nargs="+", default=[], help="the names of rows to leave out")
    options = parser.parse_args()
    for name in options.without:
        del OPERATIONS[name]
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores")
    for size in [0] if options.as_is else options.sizes:
        with tempfile.TemporaryDirectory() as folder:
            projects = Path(folder, "projects")
            if options.replies:
                time_every_agent(size, Path(folder), options)
                continue
            if options.as_is:
                shutil.copytree(options.corpus, projects)
            else:
                multiply(options.corpus, projects, size)
            time_copies(projects, Path(folder), options)


if __name__ == "__main__":
    main()
