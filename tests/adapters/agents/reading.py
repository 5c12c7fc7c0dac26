"""What the tests of single agents share."""

from openloops.adapters.transcripts.find import find_transcripts
from openloops.adapters.transcripts.read import Plan
from openloops.adapters.transcripts.sessions import read_session
from openloops.core.verdict import classify
from tests.adapters.agents.writers import Typed

GO = Typed("fix the parser")


def session(name="s1"):
    return read_session(find_transcripts().largest(name), Plan())


def left_open(name="s1"):
    """The rule and the words of the session's first loop, or None if it is finished."""
    verdict = classify(session(name))
    return (verdict.rule, verdict.sentence) if verdict.state == "open" else None


def commands():
    """Each command that is known to have ended, and whether it succeeded."""
    return [(deed.text, deed.ok) for deed in session().deeds if deed.kind == "command"]
