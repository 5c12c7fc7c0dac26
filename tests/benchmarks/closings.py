"""How well replies are read, by language, against a file of labelled ones.

python -m tests.benchmarks.closings FILE.jsonl [--language fr] [--by repository] [--show buried]

A line of the file has `text`, `prompt`, `language`, `label` (open, finished or unclear) and
`loops`, each with `text` and `weight`. `--show` prints the misses of one figure, or of `all`.
"""

import argparse
import json
import re
import time
from collections import Counter, defaultdict

from openloops.core.closing import loops_in

# For these figures, lower is better.
FAULTS = ("buried", "needlessly listed", "needlessly must")


def grams(text):
    letters = re.sub(r"\W+", "", text.lower())
    return {letters[at : at + 4] for at in range(len(letters) - 3)}


def quotes(loop, labelled):
    """Whether a loop's text and a labelled loop share half of the shorter one."""
    ours, theirs = grams(loop.text), grams(labelled["text"])
    return bool(ours and theirs) and 2 * len(ours & theirs) >= min(len(ours), len(theirs))


def described(loops):
    return " || ".join(f"[{o.rule} {o.weight} {o.cues[:2]}] {o.text[:170]}" for o in loops)


def checks(item):
    """Each figure that a reply counts towards, whether it holds, and what to show for a miss."""
    loops = loops_in(item["text"], item.get("prompt") or "")
    listed = [loop for loop in loops if loop.weight != "optional"]
    labelled = item.get("loops", [])
    must = [loop for loop in labelled if loop["weight"] == "must"]
    if item["label"] == "finished":
        yield "cleared", not loops, described(loops)
    else:
        yield "buried", not loops, labelled[0]["text"] if labelled else item["text"][-400:]
    if "loops" not in item:
        return
    if must:
        yield "must listed", bool(listed), f"{must[0]['text'][:300]} <> {described(loops)}"
    else:
        ours = [loop for loop in loops if loop.weight == "must"]
        yield "needlessly must", bool(ours), described(ours)
        if all(loop["weight"] == "optional" for loop in labelled):
            yield "needlessly listed", bool(listed), f"{item['label']} {described(listed)}"
    for one in must:
        yield "must quoted", any(quotes(loop, one) for loop in loops), one["text"][:300]
    for loop in listed:
        yield "rows right", any(quotes(loop, one) for one in labelled), described([loop])


def score(items, by="language", show=()):
    """For each group of replies, and each figure, how often it held and how often not."""
    groups = defaultdict(lambda: defaultdict(Counter))
    for item in items:
        if item["label"] == "unclear":
            continue
        for name, held, about in checks(item):
            groups[item.get(by, "all")][name][held] += 1
            if held == (name in FAULTS) and (name in show or "all" in show):
                print(f"{name}: {item.get('id', '')[:6]}: {' '.join(about.split())}")
    return groups


def share(counts):
    return counts[True] / max(1, counts.total())


def report(groups):
    for group, figures in sorted(groups.items()):
        parts = (f"{n} {share(c):.1%} ({c[True]}/{c.total()})" for n, c in sorted(figures.items()))
        print(f"{group}: {', '.join(parts)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--language")
    parser.add_argument("--by", default="language")
    parser.add_argument("--show", action="append", default=[])
    args = parser.parse_args()
    with open(args.file, encoding="utf-8") as lines:
        items = [json.loads(line) for line in lines]
    items = [item for item in items if args.language in (None, item.get("language"))]
    report(score(items, args.by, args.show))
    start = time.process_time()
    for item in items:
        loops_in(item["text"])
    print(f"{(time.process_time() - start) / len(items) * 1000:.2f} ms of CPU a reply")


if __name__ == "__main__":
    main()
