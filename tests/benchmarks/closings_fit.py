"""Fit the weights in openloops/core/closing/weights.py. Needs numpy and scipy.

python -m tests.benchmarks.closings_fit            # cross-validate
python -m tests.benchmarks.closings_fit --write    # fit on everything and rewrite the table

The held-out closings take no part.
"""

import argparse
import re
import textwrap
from collections import Counter, defaultdict
from pathlib import Path
from unittest import mock

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from openloops.core.closing import weighing, weights
from openloops.core.closing.decide import EXPLICIT
from openloops.core.closing.findings import find_cues
from openloops.core.closing.prominence import prominences_of
from openloops.core.closing.questions import find_questions
from openloops.core.closing.sentences import split_sentences
from openloops.core.closing.settling import reports_work, unsettled
from tests.benchmarks.closings import COLUMNS, LEFT_OUT, load, ours, records, share
from tests.benchmarks.closings_written import FOLDS, cases, composed, fold_of, replies

# How much a closing of each source counts.
COUNTS = {"real": 1.0, "unasked": 0.4, "replies": 2.0, "cases": 0.7, "composed": 0.33}
OFFSET = ("unasked", "cases", "composed")
# Each closing is also shown without its open cues, so that words learn to stand in for them.
WITHOUT_CUES = 0.2
# A word must occur in this many sentences, some of them not from the one team of the real ones.
SELDOM, SELDOM_ELSEWHERE = 6, 3
RIDGE, LASSO = 3.0, 1.0
OFFER = re.compile(
    r"(?:(?:Do you want|Want|Would you like) me to|(?:Should|Shall) I) "
    r"(?:implement|fix|apply|make|proceed|update|add|refactor|address|change|go ahead|do|remove)\b"
)
HEADER = '''"""What each trait of a sentence adds to the log odds that it is open, in tenths.

Plain entries are words, with ^ on the first of a sentence. <These> are sorts of word,
[these] are cues, and (these) are its place. Written by tests/benchmarks/closings_fit.py.
"""
'''


def examples():
    real = [
        {**row, "source": "real", "fold": fold_of(row["text"])}
        for row in load()
        if row["part"] != "held out"
    ]
    return [*real, *unasked(), *replies(), *cases(), *composed()]


def unasked():
    """Real diagnoses and plans, cut off before their "Want me to fix it?". Most stay open."""
    rows = load()
    held_out = {row["text"][:200] for row in rows if row["part"] == "held out"}
    usable = {
        row["text"]: row["repo"]
        for row in [*rows, *records("unlabelled.jsonl")]
        if row["repo"] != LEFT_OUT and row["text"][:200] not in held_out
    }
    for whole, repo in usable.items():
        offer = OFFER.search(whole, 200)
        text = whole[: offer.start()].strip() if offer else ""
        sentences = split_sentences(text)
        if offer and not reports_work(find_cues(sentences, prominences_of(sentences))):
            fold = fold_of(whole)
            yield {"source": "unasked", "label": "open", "text": text, "fold": fold, "repo": repo}


def views(row):
    """The closing as sentences with traits, with its cues and without, and how much each counts."""
    sentences = split_sentences(row["text"])
    if not any(sentence.words for sentence in sentences):
        return
    prominences = prominences_of(sentences)
    findings = find_questions(sentences, prominences) + find_cues(sentences, prominences)
    standing = unsettled(findings, sentences)
    described = weighing.describe(sentences, prominences, findings, standing)
    counted = [traits.counts() for traits in described.values()]
    # The sources differ in how often they are open. That is fitted apart, and then thrown away.
    source = {f"={row['source']}": 1.0} if row["source"] in OFFSET else {}
    count = COUNTS[row["source"]]
    # The weights are never asked about a question, nor about an explicit cue.
    sure = {finding.cue.rule for finding in standing if finding.sure}
    if sure.isdisjoint(EXPLICIT):
        yield [traits | source for traits in counted], count
    if standing and "question" not in sure:
        bare = [{t: n for t, n in traits.items() if t[0] != "["} for traits in counted]
        yield [traits | source | {"=bare": 1.0} for traits in bare], count * WITHOUT_CUES


def vocabulary(rows):
    everywhere, elsewhere = Counter(), Counter()
    met = set()  # composed replies repeat their sentences
    for row in rows:
        for traits in (traits for sentences, _ in row["views"] for traits in sentences):
            words = frozenset(trait for trait in traits if trait[0] not in "(=")
            seen = [trait for trait in traits if words not in met or trait not in words]
            met.add(words)
            everywhere.update(seen)
            elsewhere.update(() if "repo" in row else seen)
    return sorted(
        trait
        for trait, count in everywhere.items()
        if count >= SELDOM and elsewhere[trait] >= SELDOM_ELSEWHERE
    )


def design(rows, names):
    """A matrix of sentences by traits, the view that each belongs to, and the views' labels."""
    column = {name: at for at, name in enumerate(names)}
    values, columns, starts, owners, labels, counts = [], [], [0], [], [], []
    for row in rows:
        for sentences, count in row["views"]:
            for traits in sentences:
                known = [trait for trait in traits if trait in column]
                values += [traits[trait] for trait in known]
                columns += [column[trait] for trait in known]
                starts.append(len(values))
                owners.append(len(labels))
            labels.append(float(row["label"] == "open"))
            counts.append(count)
    matrix = csr_matrix((values, columns, starts), shape=(len(owners), len(names)))
    return matrix, np.array(owners), np.array(labels), np.array(counts)


def fit(rows):
    """Logistic regression on the summed odds of each closing's sentences, with an elastic net."""
    names = vocabulary(rows)
    matrix, owners, labels, counts = design(rows, names)
    penalty = np.array([0.01 if name[0] == "=" or name == "(any)" else 1.0 for name in names])

    def loss(table):
        odds = np.exp(np.clip(matrix @ table, -40, 40))
        total = np.bincount(owners, odds)
        errors = counts * (total / (1 + total) - labels)
        size = np.sqrt(table**2 + 1e-3)  # a smooth stand-in for the absolute value
        value = counts @ (np.log1p(total) - labels * np.log(total))
        value += penalty @ (RIDGE / 2 * table**2 + LASSO * size)
        slope = matrix.T @ (errors[owners] * odds / total[owners])
        return value, slope + penalty * (RIDGE * table + LASSO * table / size)

    start = np.zeros(len(names))
    table = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 200}).x
    fitted = zip(names, (table * 10).round().astype(int).tolist(), strict=True)
    return {name: weight for name, weight in fitted if weight and name[0] != "="}


def read_with(table, rows, column):
    with mock.patch.object(weighing, "_table", lambda: table):
        for row in rows:
            row[column] = ours(row["text"])


def report(name, rows, column):
    cells = [share(rows, column, label, outcome) for _, label, outcome in COLUMNS]
    print(f"| {name} |", " | ".join(cells), "|")


def validate(rows):
    print("| unseen by the weights |", " | ".join(title for title, _, _ in COLUMNS), "|")
    print("|---" * (len(COLUMNS) + 1) + "|")
    for fold in range(FOLDS):
        table = fit([row for row in rows if row["fold"] != fold])
        read_with(table, [row for row in rows if row["fold"] == fold], "folded")
    for source in COUNTS:
        report(source, [row for row in rows if row["source"] == source], "folded")
    for repo in sorted({row["repo"] for row in rows if "repo" in row}):
        left_out = [row for row in rows if row.get("repo") == repo and row["source"] == "real"]
        read_with(fit([row for row in rows if row.get("repo") != repo]), left_out, "left out")
        report(f"{repo}, left out", left_out, "left out")


def write(table):
    by_weight = defaultdict(list)
    for trait, weight in sorted(table.items()):
        by_weight[weight].append(trait.replace(" ", "\0"))
    lines = [
        f"{weight:+3d} {line.strip('| ')}".replace("\0", " ")
        for weight in sorted(by_weight, reverse=True)
        for line in textwrap.wrap(" | ".join(by_weight[weight]), 94, break_on_hyphens=False)
    ]
    text = "\n".join([HEADER, 'WEIGHTS = """', *lines, '"""', ""])
    Path(weights.__file__).write_text(text, encoding="utf-8")
    print(f"wrote {len(table)} weights")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="rewrite the table of weights")
    wanted = parser.parse_args()
    rows = [{**row, "views": list(views(row))} for row in examples()]
    if wanted.write:
        write(fit(rows))
    else:
        validate(rows)


if __name__ == "__main__":
    main()
