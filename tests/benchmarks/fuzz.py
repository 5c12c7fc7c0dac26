"""Coverage-guided fuzzing of the parsers. Needs `pip install atheris`.

python -m tests.benchmarks.fuzz transcript|rollout|header|conversation|verify -max_total_time=120
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["openloops"]):
    from openloops.core.agents.claude.reader import ClaudeReader as ClaudeReader
    from openloops.core.agents.codex.reader import CodexReader as CodexReader
    from openloops.core.digest import header, marks, search
    from openloops.core.digest.render import make_digest
    from openloops.core.digest.rows import one_per_session, row_of
    from openloops.core.github.verify import parse_verify
    from openloops.core.kept import record
    from openloops.core.kept.turns import turns_of
    from openloops.core.repeats.detector import Detector
    from openloops.core.search.passage import passage
    from openloops.core.search.query import query_of
    from openloops.core.transcript.fold import Fold
    from openloops.core.transcript.one_pass import Pass

from tests.core.agents.codex.rollouts import Rollout
from tests.tools.test_ls import OLD_DIGEST
from tests.tools.test_sync import everywhere
from tests.transcripts import QUESTION, failing, lines


def digest_of(reader, data):
    state = Pass(reader, Fold(), Detector())
    state.feed(data, {})
    session = state.fold.session("s", "claude", reader.latest, state.detector.cases())
    digest = make_digest(session, source="m", aliases={})
    assert row_of(digest.key, digest.text.encode())["title"] == digest.fields["title"]
    assert not (session.damaged_at_end and digest.fields["state"] == "archive")
    state.scrub_state({})
    return digest.text


def header(data):
    [row] = one_per_session([row_of("m/open/s.md", data)])
    assert row["title"]
    marks.apply([row], {"s": marks.new_mark(row, marks.DONE, None, 0)}, 0)
    header.split(data.decode(errors="replace"))
    passage(search.searched_text(data.decode(errors="replace")), query_of("e"))


def conversation(data):
    text = data.decode(errors="replace")
    messages = list(record.messages_in([text]))
    assert list(record.messages_in(map(record.written, messages))) == messages
    assert len(turns_of(messages)) <= len(messages)
    passage(text, query_of(text[-20:]))


def verify(data):
    command, _ = parse_verify(data.decode(errors="replace"))
    assert isinstance(command, str)


RECORDS = everywhere("Shall I? See `a.py`.")
TARGETS = {
    "transcript": (
        lambda data: digest_of(ClaudeReader(), data),
        [lines(failing()), *(lines(RECORDS[n : n + 3]) for n in range(len(RECORDS)))],
    ),
    "rollout": (
        lambda data: digest_of(CodexReader(), data),
        [Rollout().prompt("Go").run().run().run().finish(QUESTION).data()],
    ),
    "header": (header, [OLD_DIGEST.encode(), digest_of(ClaudeReader(), lines(RECORDS)).encode()]),
    "conversation": (
        conversation,
        ["\n## Prompt · 2026\n\nGo\n\n## Reply · 2 deeds\n\n\\## Rewound\n".encode()],
    ),
    "verify": (verify, [b"- **Verify:** `true`\r\n", b"<!-- x -->\n### Verify\n```sh\ntrue\n```"]),
}

if __name__ == "__main__":
    target, seeds = TARGETS[sys.argv.pop(1)]
    corpus = tempfile.mkdtemp()
    for number, seed in enumerate(seeds):
        Path(corpus, str(number)).write_bytes(seed)
    atheris.Setup([*sys.argv, corpus], target)
    atheris.Fuzz()
