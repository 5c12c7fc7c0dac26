"""Model-written closings in many styles, to fit the weights on beside the real ones.

replies/     whole replies, each under a line `=== label kind`
unseen.txt   the same, but only for measuring: whoever changes the cues must not read it
loops.txt    sentences that leave something open, many of them only by implication
reports.txt  sentences that open a finished reply
asides.txt   sentences of a finished report, many with a word that sounds open
answers.txt  sentences of an explanation, likewise
"""

import random
import re
import zlib
from pathlib import Path

HERE = Path(__file__).resolve().parent
CASES = HERE.parents[1] / "core" / "closing" / "cases"
FOLDS = 5


def fold_of(text):
    return zlib.crc32(text.encode()) % FOLDS


def lines(path):
    return path.read_text("utf-8").splitlines()


def replies(pattern="replies/*.txt"):
    for path in sorted(HERE.glob(pattern)):
        parts = re.split(r"(?m)^=== (\w+) \w+\n", path.read_text("utf-8"))
        for label, text in zip(parts[1::2], parts[2::2], strict=True):
            yield {"source": "replies", "label": label, "text": text.strip(), "fold": fold_of(text)}


def cases():
    for path in sorted(CASES.glob("*.txt")):
        label = "finished" if path.stem == "finished" else "open"
        for line in lines(path):
            text = line.replace("\\n", "\n")
            yield {"source": "cases", "label": label, "text": text, "fold": fold_of(text)}


def composed():
    """Each sentence in a few replies, among harmless sentences of its own fold."""
    pick = random.Random(0)
    loops, reports, asides, answers = (
        lines(HERE / f"{name}.txt") for name in ("loops", "reports", "asides", "answers")
    )
    for label, sentences, settings in (
        ("open", loops, (asides, asides, answers)),
        ("finished", asides, (asides,) * 4),
        ("finished", answers, (answers,) * 3),
    ):
        for sentence in sentences:
            fold = fold_of(sentence)
            for setting in settings:
                others = (other for other in pick.sample(setting, 100) if fold_of(other) == fold)
                fillers = list(others)[:10]
                opening = [pick.choice(reports)] if setting is asides else fillers[:1]
                after = fillers[3 : 3 + pick.choice((0, 0, 0, 1, 2, 7))]
                parts = [*opening, *fillers[1 : pick.randint(1, 3)], sentence, *after]
                text = "".join(part + pick.choice((" ", " ", "\n\n")) for part in parts)
                yield {"source": "composed", "label": label, "text": text.strip(), "fold": fold}
