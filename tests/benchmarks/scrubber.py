"""How many secrets the scrubber misses, and how many alarms it raises on real prose.

python -m tests.benchmarks.scrubber [--show] [BATCH ...]

A batch has a line for each secret: the text with `{}` where the secret stands, a tab, and the
secret. `⏎` is a line break, and a slot such as `{hex:32}` is filled at random (see made_up.py).
A secret is missed unless all of it is found. Without a batch, the tests' own samples are scored.
`--show` prints each miss and each alarm. Real prose is read from ../shared/data, if it is there.
"""

import json
import random
import sys
import time
from pathlib import Path

from openloops.core.scrub import rewrite_homes
from openloops.core.scrub.credentials import find_credentials
from tests.core.scrub.made_up import SAMPLE_FILES, sample

DATA = Path(__file__).parents[3] / "shared" / "data"
SOURCES = ("real", "histories", "codex", "agents", "closings", "conversations.jsonl")
PROSE_FIELDS = {"text", "prompt", "content", "message", "summary", "title", "lastPrompt"}
PROSE_FIELDS |= {"customTitle", "aiTitle", "last_agent_message"}
COMMAND_FIELDS = {"command", "cmd"}
# Records and fields that hold what a tool was given or printed, which is not prose.
TOOL_RECORDS = {"tool_result", "toolResult", "function_call_output", "tool.execution_complete"}
TOOL_RECORDS |= {"attachment", "progress"}
TOOL_FIELDS = {"toolUseResult", "result", "output", "resultDisplay", "base_instructions"}
INPUT_FIELDS = {"input", "arguments", "args"}


def score(batch, show):
    lines = batch.read_text(encoding="utf-8").splitlines()
    missed = loose = 0
    for number, line in enumerate(lines):
        text, start, end = sample(line, random.Random(number))
        spans = [(found.start, found.end) for found in find_credentials(text)]
        if (start, end) in spans:
            continue
        is_covered = any(first <= start and end <= last for first, last in spans)
        loose += is_covered
        missed += not is_covered
        if show:
            taken = [text[first:last] for first, last in spans]
            print("  too wide" if is_covered else "  missed", repr(text), taken)
    share = missed / len(lines)
    print(f"{batch.name}: {missed} of {len(lines)} missed ({share:.1%}), {loose} found too wide")


def records_in(path):
    text = path.read_text(encoding="utf-8", errors="replace")
    for line in [text] if path.suffix == ".json" else text.split("\n"):
        try:
            yield json.loads(line)
        except ValueError:
            continue


def collect(node, prose, commands, field=""):
    """Add the prose and the shell commands in a JSON value to the two sets."""
    if isinstance(node, str):
        if field in COMMAND_FIELDS:
            commands.add(node)
        elif field in PROSE_FIELDS:
            prose.add(node)
    elif isinstance(node, list):
        for item in node:
            collect(item, prose, commands, field)
    elif isinstance(node, dict):
        if {str(node.get("type")), str(node.get("role"))} & TOOL_RECORDS:
            return
        for name, value in node.items():
            if name not in TOOL_FIELDS:
                collect(value, set() if name in INPUT_FIELDS else prose, commands, name)


def real_texts():
    prose, commands = set(), set()
    for source in SOURCES:
        root = DATA / source
        for path in [root] if root.is_file() else root.rglob("*.json*"):
            if path.is_file() and path.suffix in (".json", ".jsonl"):
                for record in records_in(path):
                    collect(record, prose, commands)
    return sorted(prose), sorted(commands)


def scan(name, texts, show):
    alarms = {}
    for text in texts:
        for pattern_name, start, end in find_credentials(text):
            alarms[text[start:end]] = (pattern_name, text[max(0, start - 90) : end + 30])
    started = time.process_time()
    for text in texts:
        find_credentials(text)
        rewrite_homes(text, {})
    megabytes = sum(map(len, texts)) / 1e6
    speed = megabytes / (time.process_time() - started)
    print(f"{name}: {len(alarms)} distinct alarms in {len(texts)} texts", end=", ")
    print(f"{megabytes:.1f} MB at {speed:.0f} MB/s")
    if show:
        for value, (pattern_name, context) in alarms.items():
            print(f"  {pattern_name} {value[:60]!r} in {context!r}")


if __name__ == "__main__":
    show = "--show" in sys.argv
    batches = [Path(argument) for argument in sys.argv[1:] if argument != "--show"]
    for batch in batches or SAMPLE_FILES:
        score(batch, show)
    if DATA.is_dir():
        prose, commands = real_texts()
        scan("real prose", prose, show)
        scan("real shell commands", commands, show)
    else:
        print("real prose: skipped, because ../shared/data is absent")
