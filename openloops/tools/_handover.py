"""The first prompt of a fresh session that takes over from an earlier one."""

import sys
from collections.abc import Sequence

from openloops.adapters.store import DigestStore
from openloops.core.digest import header
from openloops.core.digest.markdown import clipped
from openloops.core.digest.rows import Row
from openloops.core.kept.turns import KeptTurn, turn_at
from openloops.core.loops.annotations import ADDED
from openloops.core.loops.lists import LoopRow
from openloops.core.text import plain
from openloops.tools._conversation import conversation_of
from openloops.tools._outgoing import masked_digest

# In characters. With four bytes to a character, this still fits Linux's limit on one argument.
LONGEST_PROMPT = 30_000
# On Windows, npm installs an agent as a batch file, whose command line takes 8,191 characters.
LONGEST_PROMPT_ON_WINDOWS = 7_500
# A batch file cuts an argument at a newline, and obeys these characters even inside quotes.
_FOR_A_BATCH_FILE = str.maketrans({"\n": " ¶ ", '"': "'", "%": "％", "!": "！"})
_LONGEST_MESSAGE = 3_000  # Of one prompt or reply, so that a pasted log leaves room for the rest.

_ABOUT_A_SESSION = (
    "Below is the digest of an earlier session. It records what was said then, so check what is "
    "true now."
)
_ABOUT_A_LOOP = (
    "Below is something that was left open, and what is known about it. It records what was said "
    "then, so check what is true now."
)
_WAIT = "Tell me what it left open before you do anything."
_CUT_SHORT = "\n[The digest is cut short here. `ol show {session}` prints all of it.]"


def first_prompt(
    store: DigestStore, row: Row, loops: Sequence[LoopRow], message: str, *, about_a_loop: bool
) -> str:
    """What matters most comes first, and as many of the latest turns as fit come last."""
    on_windows = sys.platform == "win32"
    limit = LONGEST_PROMPT_ON_WINDOWS if on_windows else LONGEST_PROMPT
    opening = _ABOUT_A_LOOP if about_a_loop else _ABOUT_A_SESSION
    parts = [f"{opening} My answer to it: {message}" if message else f"{opening} {_WAIT}"]
    parts += map(_described, loops)
    turns = [turn for turn in conversation_of(row["session"], store) or () if not turn.undone]
    if about_a_loop and (own_turn := turn_at(turns, loops[0]["at"])):
        parts.append(f"It was said in this turn:\n\n{_written(own_turn)}")
        turns.remove(own_turn)
    if row["rule"] != ADDED:
        # It is masked before it is cut, since a cut can hide a credential's shape.
        parts.append(header.split(masked_digest(store.read(row["key"])))[1].strip())
    prompt = plain("\n\n".join(parts))
    prompt += _latest_turns(turns, row["session"], room=limit - len(prompt))
    notice = _CUT_SHORT.format(session=row["session"])
    prompt, notice = as_argument(prompt), as_argument(notice)
    return prompt if len(prompt) <= limit else prompt[: limit - len(notice)] + notice


def as_argument(text: str) -> str:
    return text.translate(_FOR_A_BATCH_FILE) if sys.platform == "win32" else text


def _described(loop: LoopRow) -> str:
    lines = [f"Loop {loop['id']} ({loop['kind']}, {loop['state']}): {loop['text']}"]
    if loop["evidence"]:
        lines.append(f"Seen since: {loop['evidence']}")
    lines += (f"My note: {note}" for note in loop["notes"])
    return "\n".join(lines)


def _latest_turns(turns: Sequence[KeptTurn], session: str, room: int) -> str:
    heading = f"\n\n## Its latest turns (`ol show {session} --full` prints all)"
    room -= len(heading)
    fitting: list[str] = []
    for turn in reversed(turns):
        text = f"\n\n{_written(turn)}"
        room -= len(as_argument(text))
        if room < 0:
            break
        fitting.append(text)
    return heading + "".join(reversed(fitting)) if fitting else ""


def _written(turn: KeptTurn) -> str:
    prompt, reply = (clipped(plain(text), _LONGEST_MESSAGE) for text in (turn.prompt, turn.reply))
    heading = f"### Turn {turn.number}"
    return f"{heading}, the user\n\n{prompt}\n\n{heading}, the agent\n\n{reply}"
