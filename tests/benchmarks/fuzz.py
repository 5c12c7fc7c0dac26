"""Coverage-guided fuzzing of the parsers. Needs `pip install atheris`.

python -m tests.benchmarks.fuzz TARGET -max_total_time=120

With no target, it names them all.
"""

import itertools
import sys
import tempfile
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["openloops"]):
    from openloops.adapters.agents import AGENTS, agent
    from openloops.adapters.transcripts.find import find_transcripts
    from openloops.core import days
    from openloops.core.agents.faults import UnknownFormat
    from openloops.core.digest import header, search
    from openloops.core.digest.render import make_digest
    from openloops.core.digest.rows import one_per_session, row_of
    from openloops.core.errors import UsageError
    from openloops.core.github.verify import parse_verify
    from openloops.core.kept import record
    from openloops.core.kept.turns import turns_of
    from openloops.core.log.outcome import outcome_of
    from openloops.core.loops import evidence, mark_files
    from openloops.core.loops.passage import excerpt_of
    from openloops.core.loops.stored import from_field
    from openloops.core.repeats.detector import Detector
    from openloops.core.search.passage import passage
    from openloops.core.search.query import query_of
    from openloops.core.transcript.fold import Fold
    from openloops.core.transcript.fold_result import session_from
    from openloops.core.transcript.one_pass import Pass

    READERS = {name: agent(name).reader() for name in AGENTS}

from tests.adapters.agents import writers as w
from tests.benchmarks.agents import WRITERS, empty_home, session_id
from tests.tools.test_ls import OLD_DIGEST
from tests.tools.test_sync import everywhere
from tests.transcripts import QUESTION, failing, lines


def digest_of(reader, data):
    state = Pass(reader, Fold(), Detector())
    state.feed(data, {})
    session = session_from(state.fold, "s", "claude", reader.latest, state.detector.cases())
    digest = make_digest(session, source="m", aliases={})
    assert row_of(digest.key, digest.text.encode())["title"] == digest.fields["title"]
    assert not (session.damaged_at_end and digest.fields["state"] == "archive")
    state.scrub_state({})
    return digest.text


def read_as(name, data):
    with suppress(UnknownFormat):
        digest_of(READERS[name](), data)


def written_by(name):
    """The lines that an agent's reader is given, for a few conversations."""
    asked = [w.Typed("Go"), w.Edited("a.py"), *[w.Ran("make", "error", 2)] * 3, w.Replied(QUESTION)]
    stopped = [w.Typed("Go"), w.Viewed("a.py", "x"), w.Stopped(), w.Typed("On"), w.Refused("No")]
    for write, steps in itertools.product(WRITERS.values(), (asked, stopped)):
        with empty_home(), suppress(NotImplementedError):  # Some writers lack some steps.
            write(session_id(1), steps)
            transcript = find_transcripts().largest(session_id(1))
            if transcript.agent == name:
                with agent(name).open(transcript, transcript.path) as file:
                    yield file.read()


def stored_digest(data):
    [row] = one_per_session([row_of("m/open/s.md", data)])
    assert row["title"]
    from_field(row.get("loops", ""))
    header.split(data.decode(errors="replace"))
    passage(search.searched_text(data.decode(errors="replace")), query_of("e"))


def conversation(data):
    text = data.decode(errors="replace")
    messages = list(record.messages_in([text]))
    assert list(record.messages_in(map(record.written, messages))) == messages
    assert len(turns_of(messages)) <= len(messages)
    if (query := query_of(text[-20:])).terms:
        passage(text, query)
    excerpt_of(text[-40:], text, 20, 100)
    outcome_of(text)


def decisions(data):
    text = data.decode(errors="replace")
    evidence.from_line(text)
    mark_files.take_back(text)
    assert mark_files.cleaned(text, lambda session: False, str) == text


def day(data):
    for read in (days.since, days.until, days.end_of_snooze):
        with suppress(UsageError):
            assert isinstance(read(data.decode(errors="replace"), datetime(2026, 8, 20)), datetime)


def verify(data):
    command, _ = parse_verify(data.decode(errors="replace"))
    assert isinstance(command, str)


RECORDS = everywhere("Shall I? See `a.py`.")
TARGETS = {
    **{name: (partial(read_as, name), written_by(name)) for name in AGENTS},
    "claude": (
        partial(read_as, "claude"),
        [lines(failing()), *(lines(RECORDS[n : n + 3]) for n in range(len(RECORDS)))],
    ),
    "digest": (
        stored_digest,
        [OLD_DIGEST.encode(), digest_of(READERS["claude"](), lines(RECORDS)).encode()],
    ),
    "decisions": (
        decisions,
        [
            b'{"format": 3, "type": "note", "action": "a", "session": "s", "text": "x"}',
            b'{"format": 2, "serial": 1, "at": "", "session": "s", "mark": "done", "through": "",'
            b' "turn_id": "", "until": "", "loops": ["1"], "action": "a"}',
        ],
    ),
    "day": (day, [b"3d", b"monday", b"yesterday", b"2026-08-27", b"2026-08-27T10:00+02:00"]),
    "conversation": (
        conversation,
        ["\n## Prompt · 2026\n\nGo\n\n## Reply · 2 deeds\n\n\\## Rewound\n".encode()],
    ),
    "verify": (verify, [b"- **Verify:** `true`\r\n", b"<!-- x -->\n### Verify\n```sh\ntrue\n```"]),
}

if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(" ".join(TARGETS))
    target, seeds = TARGETS[sys.argv.pop(1)]
    corpus = tempfile.mkdtemp()
    for number, seed in enumerate(seeds):
        Path(corpus, str(number)).write_bytes(seed)
    atheris.Setup([*sys.argv, corpus], target)
    atheris.Fuzz()
