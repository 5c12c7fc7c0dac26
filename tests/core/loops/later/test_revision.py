import random

import pytest

from openloops.core.loops.later.revision import revise
from tests.core.loops.later.rig import ran, stored, wrote
from tests.transcripts import DONE, QUESTION, exchange, says, stamp, user

TURNS = (
    exchange("You will need to rotate the Stripe key."),
    exchange("You need to run `npm run migrate` before you start the app."),
    exchange(QUESTION),
    exchange("The fix is in. Shall I commit it?"),
    [user("port the lexer")],
    exchange(DONE, "port the lexer"),
    [user("plan it"), *wrote("plans/tab-stops.md"), says("The plan is ready. Shall I start?")],
    exchange(DONE, "implement plans/tab-stops.md"),
    [user("migrate"), *ran("npm run migrate"), says(DONE)],
)


def change_at_random(transcripts, chance, name):
    """A session begins, grows, is copied, is branched or is deleted."""
    old = chance.choice(sorted(transcripts)) if transcripts else ""
    change = (
        chance.choice(["begin", "grow", "grow", "copy", "branch", "delete"]) if old else "begin"
    )
    if change == "delete":
        del transcripts[old]
    elif change == "copy":
        transcripts[name] = list(transcripts[old])
    elif change == "branch":
        transcripts[name] = [{**one, "forkedFrom": {"sessionId": old}} for one in transcripts[old]]
    else:
        records = transcripts.setdefault(old if change == "grow" else name, [])
        second = chance.randrange(1, 10**5) + (records[-1]["second"] if records else 0)
        for at, record in enumerate(chance.choice(TURNS), second):
            records.append({**record, "second": at, "timestamp": stamp(at), "uuid": f"{name}-{at}"})


@pytest.mark.parametrize("seed", range(5))
def test_revising_gives_what_a_fresh_search_would(seed):
    chance = random.Random(seed)
    transcripts, memo, known, ever_found = {}, {}, {}, False
    for step in range(30):
        change_at_random(transcripts, chance, f"s{step}")
        sessions = [stored(name, records) for name, records in transcripts.items()]
        memo, outcomes = revise(sessions, memo)
        known.update({(left.session.id, left.loop): outcome for left, outcome in outcomes})
        fresh = {(left.session.id, left.loop): one for left, one in revise(sessions, {}).outcomes}
        assert {loop: known[loop] for loop in fresh} == fresh
        ever_found |= any(fresh.values())
    assert ever_found
