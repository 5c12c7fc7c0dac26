"""One commitment that a reply states."""

from typing import NamedTuple

# What a loop is about, where that is plain. Evidence is matched to loops by these.
TOPICS = (
    "commit",  # Committing the work, and perhaps pushing it too.
    "push",
    "pull-request",  # Opening one.
    "merge",  # Reviewing or merging a pull request or a branch.
    "ci",  # Waiting for checks.
    "tests",  # Running the tests, the build or a linter, or making them pass.
    "try",  # Reloading or restarting, and having a look.
    "proceed",  # A go-ahead for the plan, the fix or the next phase that the reply describes.
    "decision",  # A choice or an answer that only the user can give.
    "secret",  # Setting or rotating a credential or a setting.
    "migrate",
    "deploy",  # Also releasing and publishing.
    "security",  # A risk that the reply warns of.
    "not-built",  # A part of the request that was left out, stubbed or postponed.
)


class ReplyLoop(NamedTuple):
    text: str  # The reply's own words, at most 300 characters, with the part to act on first.
    kind: str  # question, handoff, deferred, waiting, failing or unfinished.
    weight: str  # must, routine or optional.
    rule: str  # The rule that found it.
    source: str  # The whole line of the reply that it starts in. The loop's id is made from this.
    sure: bool = True  # False where the reply only leaves doubt about how the work ended.
    topic: str = ""  # One of `TOPICS`, or empty.
    heading: str = ""  # The heading that it stands under, if that heading gives it its meaning.
    reason: str = ""  # Why it is a loop, as a clause such as "it asked you a question".
    cues: tuple[str, ...] = ()  # The words that the rule matched.
