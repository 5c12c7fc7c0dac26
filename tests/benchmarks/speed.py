"""Every operation at several sizes, through the command line, Python and MCP, beside the original.

python -m tests.benchmarks.speed --original /path/to/ol --corpus /path/to/projects

The sessions are copies of those in the corpus folder, under new ids. Each figure is the median
of several runs with a warm disk cache. Install with bytecode, as pip does.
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
from pathlib import Path

OL = str(Path(sys.executable).with_name("ol"))
IN_PYTHON = """
import sys, time, openloops
call = compile("openloops." + sys.argv[1], "", "eval")
started = time.perf_counter()
eval(call)
print(time.perf_counter() - started)
"""
# The command's words, the Python call, the MCP tool and its arguments, and whether 0.1.6 has it.
OPERATIONS = {
    "sync, nothing new": ("sync", "sync()", None, True),
    "bare `ol`": ("", "brief()", None, True),
    "ls": ("ls", "ls()", ("ls", {}), True),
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

    def run(self, argv):
        """Seconds, and what it printed. Infinite if it outlasted our patience."""
        started = time.perf_counter()
        try:
            done = subprocess.run(
                argv,
                env=self.env,
                cwd=self.home,
                input=b"",
                capture_output=True,
                timeout=self.patience,
            )
        except subprocess.TimeoutExpired:
            return float("inf"), b""
        assert done.returncode in (0, 1) and b"Traceback" not in done.stderr, done.stderr
        return time.perf_counter() - started, done.stdout

    def command(self, words):
        return self.run([self.program, *words.split()])[0]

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
        if measure and (sum(taken) < 10 or (len(taken) < 3 and sum(taken) < 50)):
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


def table(projects, scratch, original, patience):
    files = sorted(projects.glob("*/*.jsonl"), key=lambda path: path.stat().st_size)
    chosen = files[len(files) // 2]
    ours = Machine(OL, scratch / "ours", projects, None)
    theirs = original and Machine(original, scratch / "theirs", projects, patience)
    size = sum(path.stat().st_size for path in files) / 1e6
    print(f"\n### {len(files):,} sessions, {size:,.0f} MB\n")
    print("| ms | 0.1.6 | command | ratio | Python | MCP |\n|---|--:|--:|--:|--:|--:|")

    def row(name, words, call, compared, served=None, before=lambda machine: None):
        old, python, new = medians(
            theirs and compared and (lambda: before(theirs) or theirs.command(words)),
            lambda: before(ours) or ours.python(call),
            lambda: before(ours) or ours.command(words),
        )
        ratio = f"{old / new:.1f}x" if old and old != float("inf") else ""
        cells = name, shown(old, patience), shown(new), ratio, shown(python), shown(served)
        print(f"| {' | '.join(cells)} |", flush=True)
        return old

    if row("first sync", "sync", "sync()", True, before=Machine.empty) == float("inf"):
        shutil.copytree(
            ours.home, theirs.home, dirs_exist_ok=True
        )  # so that it has a store to list

    def append(machine):
        with chosen.open("a") as file:
            print(
                "\n" + json.dumps({"type": "user", "message": {"content": str(time.time())}}),
                file=file,
            )

    operations = json.loads(json.dumps(OPERATIONS).replace("{id}", chosen.stem))
    served = ours.mcp({name: one[2] for name, one in operations.items() if one[2]})
    for name, (words, call, _, compared) in operations.items():
        row(name, words, call, compared, served.get(name))
    row("sync, one session grew", "sync", "sync()", True, before=append)
    [decoding] = medians(lambda: decoding_alone(projects))
    print(f"| decoding alone, one core | | | | {shown(decoding)} | |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="a folder of project folders")
    parser.add_argument("--original", help="the `ol` of openloops 0.1.6")
    parser.add_argument("--sizes", type=int, nargs="+", default=[10, 1000, 10_000])
    parser.add_argument("--patience", type=int, default=60, help="seconds to wait for the original")
    parser.add_argument("--as-is", action="store_true", help="time the corpus itself, once")
    options = parser.parse_args()
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores")
    for size in [0] if options.as_is else options.sizes:
        with tempfile.TemporaryDirectory() as folder:
            if options.as_is:
                shutil.copytree(options.corpus, Path(folder, "projects"))
            else:
                multiply(options.corpus, Path(folder, "projects"), size)
            table(Path(folder, "projects"), Path(folder), options.original, options.patience)


if __name__ == "__main__":
    main()
