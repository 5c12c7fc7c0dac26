"""What the tables for French, Spanish, Portuguese, German and Russian share.

These languages differ in their words, and hardly in what the words mean for a reply. So the rows,
with their weights and guards, are here, and each language supplies only a `Wording` for them.
"""

from openloops.core.closing.cues import borrowed
from openloops.core.closing.cues._european.forms import TEST_OUTPUT, form_rows
from openloops.core.closing.cues._european.guards import Guards
from openloops.core.closing.cues._european.headings import heading_rows
from openloops.core.closing.cues._european.reports import report_rows
from openloops.core.closing.cues._european.statements import ACTS, statement_rows
from openloops.core.closing.cues._european.wording import Wording
from openloops.core.closing.sentences import Sentence
from openloops.core.closing.table import Cue, Language

# Commands, and the English words that stay English in every language.
_COMMANDS = {
    "commit": r"\bgit commit\b",
    "push": r"\bgit push\b",
    "pull-request": r"\bgh pr create\b",
    "merge": r"\bgh pr merge\b",
    "tests": r"\b(?:pytest|(?:npm|pnpm|yarn|bun|cargo|go)(?: run)? (?:test|build|lint))\b",
    "try": r"\b(?:npm|pnpm|yarn|bun)(?: run)? (?:dev|start)\b|\bhard refresh\b|\bf5\b",
    "migrate": r"\b(?:(?:db|prisma|rails|manage\.py|artisan|knex)[ :]migrate|db push)\b"
    r"|\balembic upgrade\b",
    "other": r"\b(?:pod|npm|pnpm|yarn|pip|bundle|brew|apt) install\b",
}
_SMALL_WORD = 4  # In letters.
_SHORT_SENTENCE = 7  # In words.


def table_of(wording: Wording, *more_headings: Cue) -> Language:
    """The table of the language that has this wording."""
    guards = Guards(wording)
    words = wording.words
    return Language(
        cues=(*statement_rows(wording, guards), *form_rows(wording, guards), *borrowed.SIGNS),
        headings=(*heading_rows(wording, guards), *borrowed.HEADINGS, *more_headings),
        done=(*report_rows(wording, guards), borrowed.TICK, TEST_OUTPUT),
        topics=_topics(wording),
        optional=words("optional"),
        owed=words("owed"),
        groundwork=words("groundwork"),
        personal=words("personal"),
        nothing=rf"^\W*(?:{words('nothing')}|n/a\b|none\b)(?: \(.*)?\W*$",
        notes=rf"^\W*(?:\w+ )?(?:{words('notes')}|notes?\b|warning\b)",
        manuals=rf"{words('manuals')}|\b(?:usage|features|workflow)\b",
        choice=words("choice"),
        answer=rf"^\W*{words('answer')}",
        dangling=rf"{words('dangling')}$",
        status_column=rf"^\W*(?:{words('status-column')}|status)\W*$",
        open_status=rf"^\W*(?:[❌⏳⚠]|{words('open-status')}|(?:pending|wip|fail|failed)\b)",
        is_vague=_is_vague,
    )


def _topics(wording: Wording) -> dict[str, str]:
    topics = {topic: [wording.expand(text)] for topic, text in wording.topics.items()}
    for rule, topic in ACTS.items():
        topics.setdefault(topic, []).append(wording.statement(rule).patterns)
    for topic, command in _COMMANDS.items():
        topics[topic].append(command)
    return {topic: "\n".join(patterns) for topic, patterns in topics.items()}


def _is_vague(sentence: Sentence) -> bool:
    """Whether a sentence names nothing. The words that name things are seldom short."""
    if sentence.text.startswith("(") or sentence.size <= 2:
        return True
    telling = [word for word in sentence.words if len(word) > _SMALL_WORD or word[0].isdigit()]
    return sentence.size <= _SHORT_SENTENCE and len(telling) <= 2 and "`" not in sentence.text
