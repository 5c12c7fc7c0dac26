"""Sessions as the rules meet them: read from a transcript, stored as a digest and read back."""

from datetime import timedelta
from itertools import count

from openloops.core.agents.claude.reader import ClaudeReader
from openloops.core.digest.render import make_digest
from openloops.core.digest.rows import row_of
from openloops.core.loops.later.parts import LeftLoop, StoredSession
from openloops.core.loops.later.search import first_evidence
from openloops.core.loops.loop import MUST, Loop
from openloops.core.loops.stored import loops_of_row
from openloops.core.transcript.fold import Fold
from openloops.core.transcript.fold_result import session_from
from tests.transcripts import DONE, START, calls, lines, result, says, user

_calls = count()


def stored(name, records, hour=0, *, loops=None, source="laptop", **fields):
    """With `loops`, those stand in for the ones that its last words would give."""
    reader, fold = ClaudeReader(), Fold()
    fold.feed(reader.read(lines(records, start=START + timedelta(hours=hour), **fields)))
    session = session_from(fold, name, "claude", reader.latest, ())
    digest = make_digest(session, source=source, aliases={})
    row = row_of(digest.key, digest.text.encode()) | {"short_id": name}
    if loops is None:
        loops = loops_of_row(row, None) if row["state"] == "open" else []
    else:
        row["state"] = "open"
        here = {"at": session.last_turn_at, "branch": session.last_branch}
        loops = [
            one._replace(number=str(101 + n), **({} if one.at else here))
            for n, one in enumerate(loops)
        ]
    return StoredSession(row, lambda row: loops, lambda row: digest.text)


def loop(text, topic="", weight=MUST, kind="handoff", rule="asks", at=""):
    return Loop(kind, weight, text, at, rule, topic)


def leaving(*loops, name="old", hour=0, doing=(), prompt="work on the shop", **fields):
    return stored(name, [user(prompt), *doing, says("So far.")], hour, loops=loops, **fields)


def working(*doing, name="new", hour=1, prompt="carry on", **fields):
    return stored(name, [user(prompt), *doing, says(DONE)], hour, **fields)


def ran(command, output="", error=False):
    call = f"c{next(_calls)}"
    text = f"Exit code 1\n{output}" if error else output
    return [calls("Bash", call, command=command), result(text, call, error=error)]


def wrote(path):
    call = f"c{next(_calls)}"
    return [calls("Write", call, file_path=f"/srv/widget/{path}"), result("ok", call)]


def outcomes(session, *others):
    """What the other sessions show of each of a session's loops, or None."""
    loops = [LeftLoop(session, one) for one in session.loops]
    assert loops
    found = first_evidence(loops, [session, *others])
    return [found[left].outcome if left in found else None for left in loops]


def states(session, *others):
    return [outcome.state if outcome else "open" for outcome in outcomes(session, *others)]


def state(session, *others):
    (only,) = states(session, *others)
    return only
