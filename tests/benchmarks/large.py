"""One very large transcript, and one very large store: memory, an append, and the status line.

python -m tests.benchmarks.large --corpus /path/to/projects
"""

import argparse
import itertools
import json
import shutil
import sys
import tempfile
import uuid
from pathlib import Path

from tests.benchmarks.speed import OL, Machine, medians, shown

PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)
"""


def grow(path, corpus, megabytes):
    """The corpus's sessions end to end, again and again, with no record's id repeated."""
    files = sorted(one for one in corpus.glob("*/*.jsonl") if one.name[:6] != "agent-")
    path.parent.mkdir(parents=True)
    with path.open("wb") as file:
        for number, one in enumerate(itertools.cycle(files)):
            file.write(one.read_bytes().replace(b'"uuid":"', b'"uuid":"%d' % number) + b"\n")
            if file.tell() >= megabytes * 1e6:
                return


def append(path):
    with path.open("a") as file:
        print(json.dumps({"type": "user", "message": {"content": "and then?"}}), file=file)


def digests(machine):
    return [path.read_bytes() for path in sorted(machine.home.rglob("*.md"))]


def large_store(corpus, scratch):
    """A list of 100,000 sessions, whose digests are copies of the corpus's under new ids."""
    machine = Machine(OL, scratch / "many", corpus, None)
    machine.command("sync")
    synced = sorted(machine.home.glob(".local/share/openloops/digests/*/*/*.md"))
    texts = [(path, path.read_text()) for path in synced]
    for number, (path, text) in zip(range(len(texts), 100_000), itertools.cycle(texts)):
        session = str(uuid.uuid5(uuid.NAMESPACE_OID, str(number)))
        path.with_stem(session).write_text(text.replace(path.stem, session))
    steps = {
        "ls, which builds the index": "ls",
        "ls": "ls",
        "loops, which asks git about all of them": "loops",
        "loops": "loops",
        "done": f"done {session}",
        "loops, after that": "loops",
    }
    for name, words in steps.items():
        seconds, peak = machine.run([sys.executable, "-c", PEAK_MEMORY, OL, *words.split()])
        print(f"100,000 sessions, {name}: {shown(seconds)} ms, {int(peak)} MB at the peak")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="a folder of project folders")
    corpus = parser.parse_args().corpus
    with tempfile.TemporaryDirectory() as scratch:
        projects = Path(scratch, "projects")
        big, tiny = projects / "a" / "big.jsonl", projects / "a" / "tiny.jsonl"
        machine = Machine(OL, Path(scratch, "me"), projects, None)

        # A new home gets a new label, which is in the digest.
        machine.env["OPENLOOPS_SOURCE"] = "bench"
        grow(big, corpus, 300)
        seconds, peak = machine.run([sys.executable, "-c", PEAK_MEMORY, OL, "sync"])
        print(f"300 MB, first sync: {shown(seconds)} ms, {int(peak)} MB at the peak")
        [seconds] = medians(lambda: append(big) or machine.command("sync"))
        appended = digests(machine)
        machine.empty()
        machine.command("sync")
        print(f"one more line: {shown(seconds)} ms; same records: {appended == digests(machine)}")

        shutil.rmtree(projects)
        grow(big, corpus, 100)
        machine.command("loop-status --session big")
        large, small, version = medians(
            lambda: append(big) or machine.command("loop-status --session big"),
            lambda: append(tiny) or machine.command("loop-status --session tiny"),
            lambda: machine.command("--version"),
        )
        print(f"loop-status after one more line of 100 MB: {shown(large)} ms")
        print(f"  {large / small:.2f}x a tiny one ({shown(small)} ms)")
        print(f"  {large / version:.2f}x `ol --version` ({shown(version)} ms)")
        large_store(corpus.resolve(), Path(scratch))


if __name__ == "__main__":
    main()
