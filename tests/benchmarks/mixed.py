"""A home folder with sessions of every agent, made of a file's prompts and replies."""

import itertools
import json
import random
from contextlib import contextmanager

from tests.adapters.agents import writers as w
from tests.benchmarks.agents import WRITERS, empty_home, session_id

SESSIONS_A_PROJECT = 50
# OpenCode reads its old files only if it has no database, and a database has one version.
LEFT_OUT = ("OpenCode, old files", "OpenCode 2")


def steps_of(exchanges, chance):
    steps = []
    for one in chance.sample(exchanges, chance.randint(1, 6)):
        path = f"src/part_{chance.randrange(500)}.py"
        passed = w.Ran("pytest", f"{chance.randrange(1, 300)} passed\n")
        steps += [w.Typed(one["prompt"] or "Go on"), w.Edited(path), passed, w.Replied(one["text"])]
    return steps


@contextmanager
def mixed_home(replies, sessions):
    """The folder, the id of one session in it, and a function that gives that one another turn."""
    exchanges = list(map(json.loads, replies.read_text("utf-8").splitlines()))
    writers = [write for name, write in WRITERS.items() if name not in LEFT_OUT]
    chance = random.Random(1)
    with empty_home() as home:
        for number, write in zip(range(1, sessions), itertools.cycle(writers)):
            place = {"cwd": f"/srv/project-{number // SESSIONS_A_PROJECT}"}
            if write is WRITERS["Codex"]:
                place = {}  # Its sessions are all in one project, which is then a large one.
            write(session_id(number), steps_of(exchanges, chance), **place)
        growing = []

        def add_a_turn():
            growing.extend([w.Typed(f"Now part {len(growing)}"), w.Replied("Shall I go on?")])
            writers[0](session_id(0), growing, cwd="/srv/project-0")

        add_a_turn()
        yield home, session_id(0), add_a_turn
