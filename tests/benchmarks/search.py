"""Kept conversations and their search: what is found, how fast, and in how much disk and memory.

python -m tests.benchmarks.search --corpus /path/to/projects

Times are processor times, as medians of runs that take turns. Install with bytecode, as pip does.
"""

import argparse
import itertools
import json
import random
import re
import resource
import shutil
import statistics
import sys
import tempfile
import uuid
from collections import Counter
from pathlib import Path
from string import ascii_lowercase

from openloops.core.kept import record
from openloops.core.kept.message import PROMPT, KeptMessage
from tests.benchmarks.large import PEAK_MEMORY, grow
from tests.benchmarks.speed import OL, Machine, multiply

FIND_EACH = """
import json, sys, openloops
words = json.load(open(sys.argv[1]))
print(json.dumps([[row["session"] for row in openloops.search(word)] for word in words]))
"""
MOST_WORDS = 1000


def data_of(machine):
    return machine.home / ".local" / "share" / "openloops"


def index_of(machine):
    return machine.home / ".local" / "state" / "openloops" / "search"


def words_by_turn(path):
    """The words of each prompt and of the last text before the next, read without our reader."""
    turns = []
    for line in path.read_bytes().splitlines():
        try:
            record = json.loads(line)
            content = record["message"]["content"]
        except (ValueError, KeyError, TypeError):
            continue
        blocks = [{"text": content}] if isinstance(content, str) else content
        text = "\n".join(block.get("text", "") for block in blocks).strip()
        if not text or any(map(record.get, ("isSidechain", "isMeta", "isCompactSummary"))):
            continue
        if record["type"] == "user" and not text.startswith(("<", "[Request interrupted")):
            turns.append([text, ""])
        elif record["type"] == "assistant" and turns:
            turns[-1][1] = text
    return [set(re.findall(r"\w{4,}", " ".join(turn).lower())) for turn in turns]


def recall(corpus, scratch):
    """Words that one session alone has, in neither its first turn nor its last."""
    projects = scratch / "projects"
    shutil.copytree(corpus, projects, copy_function=shutil.copyfile)
    for folder in (projects, *filter(Path.is_dir, projects.rglob("*"))):
        folder.chmod(0o700)
    files = [path for path in sorted(projects.glob("*/*.jsonl")) if path.name[:6] != "agent-"]
    turns = {path.stem: words_by_turn(path) for path in files}
    sessions_with = Counter(word for said in turns.values() for word in set().union(*said))
    wanted = [
        (word, session)
        for session, said in turns.items()
        for word in sorted(set().union(*said[1:-1]).difference(*said[:1], *said[-1:]))
        if sessions_with[word] == 1
    ]
    wanted = random.Random(1).sample(wanted, min(MOST_WORDS, len(wanted)))
    machine = Machine(OL, scratch / "me", projects, None)
    machine.command("sync")
    shutil.rmtree(projects)
    (scratch / "words").write_text(json.dumps([word for word, _ in wanted]))
    found = json.loads(machine.run([sys.executable, "-c", FIND_EACH, scratch / "words"])[1])
    pairs = list(zip(wanted, found, strict=True))
    missed = [word for (word, session), rows in pairs if session not in rows]
    first = sum(rows[:1] == [session] for (_, session), rows in pairs)
    print(f"{len(pairs)} words from the middle of {len({one for _, one in wanted})} sessions")
    print(
        f"  found: {1 - len(missed) / len(pairs):.1%}; in the first row: {first / len(pairs):.1%}"
    )
    print(f"  missed: {missed[:20]}")


def processor_time(machine, *words):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    machine.run([OL, *words])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def megabytes(folder):
    """On the disk, where each file takes whole blocks."""
    return sum(path.stat().st_blocks * 512 for path in folder.rglob("*")) / 1e6


def size(corpus, scratch):
    projects = scratch / "projects"
    multiply(corpus, projects, 900)
    machine = Machine(OL, scratch / "me", projects, None)
    machine.env["OPENLOOPS_SOURCE"] = "bench"
    times = {"off": [], "on": []}
    for _, (keeping, taken) in itertools.product(range(3), times.items()):
        machine.empty()
        machine.env["OPENLOOPS_KEEP_CONVERSATIONS"] = keeping
        taken.append(processor_time(machine, "sync"))
    without, kept = map(statistics.median, times.values())
    indexing = processor_time(machine, "search", "zebra")
    print(f"900 sessions, {megabytes(projects):.0f} MB of transcripts")
    print(f"  first sync: {kept:.1f} s, and {without:.1f} s with keeping off")
    print(f"  first search: {indexing:.1f} s")
    parts = [data_of(machine) / "digests", data_of(machine) / "conversations", index_of(machine)]
    print("  " + "; ".join(f"{part.name}: {megabytes(part):.1f} MB" for part in parts))
    print(f"  data and state folders: {megabytes(machine.home):.1f} MB")
    shutil.rmtree(projects)
    return machine


def multiply_store(machine, sessions):
    """Copy the records under new ids. Each copy gets 20 words of its own, as real sessions have."""
    data, chance = data_of(machine), random.Random(1)
    digests = sorted(data.glob("digests/*/*/*.md"))
    for number, digest in zip(range(len(digests), sessions), itertools.cycle(digests)):
        session = str(uuid.uuid5(uuid.NAMESPACE_URL, str(number)))
        words = " ".join(f"w{chance.getrandbits(40):x}" for _ in range(19))
        added = record.written(KeptMessage(PROMPT, text=f"rare{number}word {words}").as_scrubbed())
        for path, more in ((digest, ""), (data / "conversations" / "bench" / digest.name, added)):
            if path.exists():
                text = path.read_text().replace(digest.stem, session)
                path.with_stem(session).write_text(text + more)


def speed(machine):
    multiply_store(machine, 10_000)
    seconds = processor_time(machine, "search", "zebra")
    print(
        f"10,000 sessions\n  first search: {seconds:.1f} s; {megabytes(index_of(machine)):.0f} MB"
    )
    grown = next(data_of(machine).glob("conversations/*/*.md"))

    def after_a_change():
        with grown.open("a") as file:
            file.write(record.written(KeptMessage(PROMPT, text="and then?").as_scrubbed()))
        return processor_time(machine, "search", "rare7000word")

    queries = ["zebra", "rare7000word", "the", "error", "the test", "package.json", '"of the"']
    measures = {"ol --version": lambda: processor_time(machine, "--version")}
    for query in queries:
        measures[query] = lambda query=query: processor_time(machine, "search", query)
    measures["the --since 2020-01-01"] = lambda: processor_time(
        machine, "search", "the", "--since", "2020-01-01"
    )
    measures["rare7000word, after a session grew"] = after_a_change
    times = {name: [] for name in measures}
    for _, name in itertools.product(range(11), measures):
        times[name].append(measures[name]())
    version = statistics.median(times["ol --version"])
    for name, taken in times.items():
        seconds = statistics.median(taken)
        print(f"  {name}: {seconds * 1000:.0f} ms, {seconds / version:.1f}x")


def only_talk(path, megabytes):
    """The worst case: a transcript of which every byte is kept."""
    chance = random.Random(1)
    words = ["".join(chance.choices(ascii_lowercase, k=7)) for _ in range(5000)]
    path.parent.mkdir(parents=True)
    with path.open("w") as file:
        for number in itertools.count():
            role = ("user", "assistant")[number % 2]
            content = [{"type": "text", "text": " ".join(chance.choices(words, k=400))}]
            at = f"2026-08-20T10:00:00.{number:06}Z"
            record = {"type": role, "timestamp": at, "message": {"role": role, "content": content}}
            print(json.dumps(record), file=file)
            if file.tell() > megabytes * 1e6:
                return


def memory(corpus, scratch):
    path = scratch / "projects" / "a" / "big.jsonl"
    makers = {
        "30 MB of real sessions": lambda: grow(path, corpus, 30),
        "300 MB of real sessions": lambda: grow(path, corpus, 300),
        "10 MB of nothing but prompts and replies": lambda: only_talk(path, 10),
        "50 MB of nothing but prompts and replies": lambda: only_talk(path, 50),
    }
    for name, make in makers.items():
        make()
        machine = Machine(OL, scratch / "me", scratch / "projects", None)
        peaks = [
            int(machine.run([sys.executable, "-c", PEAK_MEMORY, OL, *words])[1])
            for words in (["sync"], ["search", "abc", "the"])
        ]
        print(f"one transcript, {name}: sync {peaks[0]} MB, first search {peaks[1]} MB")
        shutil.rmtree(scratch / "projects")


PARTS = {
    "recall": recall,
    "speed": lambda corpus, scratch: speed(size(corpus, scratch)),
    "memory": memory,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="a folder of project folders")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=list(PARTS))
    options = parser.parse_args()
    for name in options.only:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[name](options.corpus, Path(scratch))


if __name__ == "__main__":
    main()
