"""Model-written conversations, in a file for each language.

Each begins with a line `=== words`, where the words are part of the loop under test. The first
prompt and its reply follow. Every line that starts with `open:` or `gone:` is then one way in which
the session goes on, and says whether the loop outlives it. On such a line, ` || ` parts the turns,
and ` | ` a turn's prompt, its commands (`$` if it succeeded, `!` if it failed) and its reply.
"""

import re
from pathlib import Path
from typing import NamedTuple

from tests.transcripts import calls, result, says, user

HERE = Path(__file__).resolve().parent
LANGUAGES = sorted(path.stem for path in HERE.glob("*.txt"))


class Conversation(NamedTuple):
    words: str
    prompt: str
    reply: str
    sequel: str
    stays_open: bool

    def records(self):
        return [user(self.prompt), says(self.reply), *turns(self.sequel)]


def turns(text):
    records = []
    for turn in text.split(" || "):
        prompt, *parts = turn.replace("\\n", "\n").split(" | ")
        records.append(user(prompt))
        for part in parts:
            if part[:2] in ("$ ", "! "):
                call, failed = f"c{len(records)}", part[0] == "!"
                output = "Exit code 1\nError: refused" if failed else "ok"
                records += [calls("Bash", call, command=part[2:]), result(output, call, failed)]
            else:
                records.append(says(part))
    return records


def conversations(language):
    parts = re.split(r"(?m)^=== (.+)\n", (HERE / f"{language}.txt").read_text("utf-8"))
    for words, body in zip(parts[1::2], parts[2::2], strict=True):
        opening, *sequels = re.split(r"(?m)^(open|gone): ", body)
        prompt, _, reply = opening.partition("\n")
        for label, sequel in zip(sequels[::2], sequels[1::2], strict=True):
            yield Conversation(words, prompt, reply.strip(), sequel.strip(), label == "open")
