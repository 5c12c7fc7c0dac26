"""Stores that earlier releases wrote, and the sessions that they were written from.

`release-1.0.0` is the data folder that commit 69a711d left after `write_sessions()`, `ol sync`,
`ol done marked-done`, `ol snooze snoozed 3650d` and `ol reopen reopened`.
"""

import shutil
from pathlib import Path

from tests.transcripts import DONE, HANDOFF, data_dir, exchange, failing, says, user, write

SESSIONS = {
    "asks": exchange("Which should it do with a tab: reject it, or convert it to spaces?"),
    "commit": exchange("The parser is fixed. Want me to commit?"),
    "unsure": exchange("Hmm, so"),
    "failing": [user("build it"), *failing(), says("I could not get it to build.")],
    "finished": exchange(DONE),
    "marked-done": exchange(f"{HANDOFF}\n\nShould the old key stay valid for a day or a week?"),
    "snoozed": exchange(HANDOFF),
    "reopened": exchange(DONE),
}


def write_sessions():
    return {session: write(session, records) for session, records in SESSIONS.items()}


def install(release):
    shutil.copytree(Path(__file__).with_name(f"release-{release}"), data_dir())
