"""What each agent's reader costs for the same conversations, and what one change in many costs.

python -m tests.benchmarks.agents [--sessions 10000]

A figure is the least CPU time of several runs, with a warm disk cache. The exit status is 1 if a
reader costs more than three times what Claude Code's does.
"""

import argparse
import os
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import openloops
from openloops.adapters.jobs.places import variables
from openloops.adapters.transcripts.find import find_transcripts
from openloops.adapters.transcripts.sessions import digest_files
from tests.adapters.agents import writers as w
from tests.adapters.agents.writers import (
    claude,
    cline,
    codex,
    copilot,
    cursor,
    gemini,
    opencode,
    pi,
    qwen,
    vscode,
)

MOST_TIMES_CLAUDE_CODE = 3
RUNS = 5
WRITERS = {
    "Claude Code": claude.write,
    "Codex": codex.write,
    "GitHub Copilot CLI": copilot.write,
    "Gemini CLI": gemini.write,
    "Gemini CLI, old format": gemini.write_document,
    "Qwen Code": qwen.write,
    "Pi": pi.write,
    "Cline": cline.write,
    "OpenCode 1": opencode.write,
    "OpenCode 2": opencode.write_2,
    "OpenCode, old files": opencode.write_old_files,
    "Kilo": opencode.write_kilo,
    "Cursor": cursor.write,
    "Copilot chat in VS Code": vscode.write,
}
# The number of sessions, and of turns in each.
SHAPES = {"1 session of 300 turns": (1, 300), "50 sessions of 3 turns": (50, 3)}


def conversation(turns):
    """In each turn it reads four files, makes two edits, and runs three commands. One fails."""
    source = "".join(f"def rate_{n}(cart):\n    return cart.total * {n}\n\n" for n in range(90))
    passed = "".join(f"tests/test_cart.py::test_rate_{n} PASSED\n" for n in range(25))
    steps = []
    for turn in range(turns):
        path = f"{w.CWD}/src/cart_{turn % 20}.py"
        steps += [
            w.Typed(f"Round the totals of cart {turn} to whole cents"),
            *[w.Viewed(path, source)] * 4,
            w.Edited(path),
            w.Ran("pytest", f"{passed}FAILED test_round_{turn} - assert 1 == 2\n", 1, "Testing."),
            w.Edited(path),
            w.Ran("pytest", f"{passed}26 passed\n"),
            w.Ran("git status --short", f" M {path}\n"),
            w.Replied(f"Cart {turn} now rounds half up, and all 26 tests pass. Shall I commit it?"),
        ]
    return steps


@contextmanager
def empty_home():
    with tempfile.TemporaryDirectory() as folder:
        for name in (*variables(), "APPDATA"):
            os.environ.pop(name, None)
        os.environ.update(HOME=folder, USERPROFILE=folder)
        yield Path(folder)


def session_id(number):
    return str(uuid.UUID(int=number * (2**107 - 1), version=4))


def least_seconds(work, before=lambda: None):
    seconds = []
    for _ in range(RUNS):
        before()
        started = time.process_time()
        work()
        seconds.append(time.process_time() - started)
    return min(seconds)


def cost_of_digests(write, sessions, turns):
    """From finding the transcripts to their finished digests."""
    with empty_home() as home:
        for number in range(sessions):
            write(session_id(number), conversation(turns))

        def digest_all():
            found = find_transcripts().sessions.values()
            made = [digest_files(copies, "bench", home / "cache", afresh=True) for copies in found]
            assert [one.digest.fields["turns"] for one in made] == [str(turns)] * sessions

        return least_seconds(digest_all)


def compare_readers():
    print(f"| Reader | {' | '.join(SHAPES)} |\n|---|---|---|")
    baseline, worst = [], 0.0
    for name, write in WRITERS.items():
        costs = [cost_of_digests(write, *shape) for shape in SHAPES.values()]
        baseline = baseline or costs
        ratios = [cost / base for cost, base in zip(costs, baseline, strict=True)]
        cells = (
            f"{cost * 1000:.0f} ms, {ratio:.1f}x" for cost, ratio in zip(costs, ratios, strict=True)
        )
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
        worst = max(worst, *ratios)
    return worst


def one_change_among(name, sessions):
    """A sync with nothing new, and one after a single session got another turn."""
    steps = [w.Typed("List the files"), *[w.Ran("ls", "a.c\n")] * 8, w.Replied("Done.")]
    write = WRITERS[name]
    with empty_home():
        if write is claude.write:
            for number in range(sessions):
                write(session_id(number), steps)
        else:
            schema = 1 if write is opencode.write else 2
            with opencode.connected(schema) as opened:
                for session in map(session_id, range(sessions)):
                    opencode.add_session(opened, schema, session)
                    opencode.add_steps(opened, schema, session, steps)
        openloops.sync()

        def add_a_turn():
            steps.extend([w.Typed("Once more"), w.Replied("Done.")])
            write(session_id(0), steps)

        def sync_one():
            assert openloops.sync()["unchanged"] == sessions - 1

        return least_seconds(openloops.sync), least_seconds(sync_one, before=add_a_turn)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sessions", type=int, default=10_000)
    sessions = parser.parse_args().sessions
    worst = compare_readers()
    print(f"\n| A sync of {sessions:,} sessions | Nothing new | One changed |\n|---|---|---|")
    for name in ("Claude Code", "OpenCode 1", "OpenCode 2"):
        idle, changed = one_change_among(name, sessions)
        print(f"| {name} | {idle * 1000:.0f} ms | {changed * 1000:.0f} ms |", flush=True)
    return worst > MOST_TIMES_CLAUDE_CODE


if __name__ == "__main__":
    sys.exit(main())
