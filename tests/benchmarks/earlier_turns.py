"""How well loops are carried from earlier turns.

python -m tests.benchmarks.earlier_turns [FILE.jsonl] [--show]

With no file, it scores the model-written conversations of tests/training, by language. A line of
the file has `turns`, each with `prompt` and `text`, and `loops`, each with `text`, `weight` and
the number of its `turn`. `--show` prints every miss.
"""

import argparse
import json
from collections import Counter, defaultdict

from openloops.core.loops.find import loops_of_session
from tests.benchmarks.closings import quotes
from tests.training.conversations import LANGUAGES, conversations
from tests.transcripts import exchange, session_of


def must_loops(records, words):
    loops = loops_of_session(session_of(records))
    return [loop for loop in loops if loop.weight == "must" and words in loop.text]


def written_checks(language):
    """Each figure that a conversation counts towards, whether it holds, and what to show if not."""
    for one in conversations(language):
        loops = must_loops(one.records(), one.words)
        is_open = any(loop.kind not in ("cut-off", "unfinished") for loop in loops)
        was_read = must_loops(exchange(one.reply, one.prompt), one.words)
        about = f"{one.words}{'' if was_read else ' (its reply was not read so)'}: {one.sequel}"
        yield "kept" if one.stays_open else "dropped", is_open == one.stays_open, about


def labelled_checks(items):
    for item in items:
        turns = [exchange(turn["text"], turn["prompt"] or "Go on.") for turn in item["turns"]]
        loops = loops_of_session(session_of([record for turn in turns for record in turn]))
        listed = [loop for loop in loops if loop.weight != "optional"]
        for one in item["loops"]:
            if one["weight"] == "must" and one["turn"] < len(turns):
                yield "earlier must listed", any(quotes(loop, one) for loop in listed), one["text"]
        for loop in loops:
            if loop.rule.startswith("carried-"):
                is_right = any(quotes(loop, one) for one in item["loops"])
                yield "carried rows right", is_right, f"[{loop.rule}] {loop.text}"


def score(checks, show=False):
    """For each figure, how often it held and how often not."""
    figures = defaultdict(Counter)
    for name, held, about in checks:
        figures[name][held] += 1
        if show and not held:
            print(f"  not {name}: {' '.join(about.split())[:240]}")
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=argparse.FileType(encoding="utf-8"))
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    if options.file:
        groups = {"all": labelled_checks(map(json.loads, options.file))}
    else:
        groups = {language: written_checks(language) for language in LANGUAGES}
    for group, checks in groups.items():
        figures = sorted(score(checks, options.show).items())
        print(f"{group}:", ", ".join(f"{name} {n[True]}/{n.total()}" for name, n in figures))


if __name__ == "__main__":
    main()
