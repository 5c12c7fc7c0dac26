"""The body of a digest: its sections, the one that matters most first, each with its date."""

from collections.abc import Sequence

from openloops.core.digest import sections
from openloops.core.digest.cleaning import DigestCleaner, clean_time
from openloops.core.digest.commits import as_pointer, commits_made
from openloops.core.digest.markdown import bullets, clipped, code
from openloops.core.digest.rows import FIELD, MOST_CASES
from openloops.core.loops.git.write_changes import write_changes
from openloops.core.loops.last_turn import recap_is_current
from openloops.core.loops.later import recording
from openloops.core.loops.loop import Loop
from openloops.core.repeats.case import Case
from openloops.core.text import counted, shorten
from openloops.core.transcript.session import Session
from openloops.core.verdict import Verdict

# The length of each text, in characters. A digest only has to lead back to the session, and it is
# kept for ever, so it is short.
LAST_WORD = 4000
PROMPT = 1200
RECAP = 1500
COMPACTION = 3000
LINK = 2000
# The length of each list. The newest entries are kept, and the digest says how many were not.
MOST_LISTED = 50
MOST_FILES = 20


def has_one_prompt(session: Session) -> bool:
    return session.turn_count <= 1 or not session.first_user_prompt


def write_body(
    session: Session,
    verdict: Verdict,
    loops: Sequence[Loop],
    fields: dict[str, str],
    resume_command: Sequence[str],
    cleaner: DigestCleaner,
) -> str:
    """Files, links and commits are cleaned here. All else is clean already."""
    ended = fields["last_turn"]
    last_word = clipped(session.last_assistant_text, LAST_WORD)
    first_prompt = "" if has_one_prompt(session) else clipped(session.first_user_prompt, PROMPT)
    failures = bullets([_failure(case) for case in session.cases], MOST_CASES)
    stale = "" if recap_is_current(session) else " — from before the last turn"
    blocks = [
        f"# {fields['title']}",
        *verdict_blocks(verdict, loops, ended, session.damaged),
        _dated(sections.QUESTION, ended, clipped(session.pending_question, PROMPT)),
        _dated(sections.LAST_WORD, session.last_text_at or ended, last_word),
        _dated(sections.QUEUED, ended, clipped(session.queued_prompt, PROMPT)),
        _dated(
            sections.LAST_PROMPT, session.last_prompt_at, clipped(session.last_user_prompt, PROMPT)
        ),
        _dated(sections.FIRST_PROMPT, session.first_prompt_at, first_prompt),
        _dated(sections.TASKS, ended, bullets(session.unfinished_tasks, MOST_LISTED)),
        _dated(sections.FAILURES, ended, failures),
        _dated(sections.RECAP, session.recap_at, clipped(session.recap, RECAP), stale),
        _dated(sections.COMPACTION, session.compaction_at, clipped(session.compaction, COMPACTION)),
        _dated(sections.FILES, ended, _files(session, fields["cwd"], cleaner)),
        _dated(sections.CHANGES, ended, write_changes(session, loops, fields["cwd"], cleaner)),
        _pointers(session, fields["cwd"], resume_command, cleaner),
        recording.section(session, cleaner),
    ]
    return "\n\n".join(filter(None, blocks))


def verdict_blocks(verdict: Verdict, loops: Sequence[Loop], at: str, damaged: int) -> list[str]:
    """The two sections that follow from the loops. The second is "" if there is none."""
    listed = bullets(list(map(_loop, loops)), MOST_LISTED)
    return [_state(verdict, at, damaged), _dated(sections.LOOPS, at, listed)]


def _state(verdict: Verdict, at: str, damaged: int) -> str:
    doubt = " (low confidence)" if verdict.confidence == "low" else ""
    cues = ", ".join(code(shorten(cue, FIELD)) for cue in verdict.cues) or "none"
    note = "This is what the session said then; none of it was checked against the world."
    if damaged:
        note += f" The transcript was unreadable in {counted(damaged, 'place')}."
    paragraphs = (
        f"## {sections.STATE} {at or 'an unrecorded time'}",
        f"**{verdict.state}** — {verdict.reason}{doubt}",
        f"> {verdict.sentence}" if verdict.sentence else "",
        f"Rule: `{verdict.rule}`. Cues: {cues}. *{note}*",
    )
    return "\n\n".join(filter(None, paragraphs))


def _dated(heading: str, at: str, text: str, remark: str = "") -> str:
    """A section, or "" if it has no text."""
    return f"## {heading} ({clean_time(at) or 'undated'}){remark}\n\n{text}" if text else ""


def _loop(loop: Loop) -> str:
    return f"`.{loop.number}` {loop.weight}, {loop.kind}, by rule `{loop.rule}`: {loop.text}"


def _failure(case: Case) -> str:
    status = "unresolved when last seen" if case["status"] == "active" else case["status"]
    return (
        f"{case['kind']}, {status}, agent {case['agent']}: {code(case['command'])} "
        f"failed {case['count']} times with {code(case['failure'])}"
    )


def _files(session: Session, cwd: str, cleaner: DigestCleaner) -> str:
    paths = [cleaner.line("files", path) for path in session.files[-MOST_FILES:]]
    shown = [code(path.removeprefix(f"{cwd}/")) for path in paths]
    return bullets(shown, MOST_FILES, len(session.files))


def _pointers(session: Session, cwd: str, command: Sequence[str], cleaner: DigestCleaner) -> str:
    links = []
    for link in session.locators[-MOST_LISTED:]:
        kind = cleaner.line("links", link.type)
        target = cleaner.line("links", link.url or link.text, LINK)
        links.append(f"{kind}: {target} (recorded {clean_time(link.at) or 'undated'})")
    made = commits_made(session.deeds)
    commits = [
        one._replace(subject=cleaner.line("commits", one.subject), at=clean_time(one.at))
        for one in made[-MOST_LISTED:]
    ]
    lines = (
        f"## {sections.POINTERS}",
        bullets(links, MOST_LISTED, len(session.locators)),
        bullets(list(map(as_pointer, commits)), MOST_LISTED, len(made)),
        f"- Directory: {code(cwd)}" if cwd else "",
        _how_to_resume(session.key, command),
    )
    return "\n".join(filter(None, lines))


def _how_to_resume(session: str, command: Sequence[str]) -> str:
    ours = f"`ol resume {session}`"
    if tuple(command) == ("ol", "resume"):  # Its agent has no one command for that.
        return f"- Resume: {ours} says how."
    return (
        f"- Resume: `{' '.join(command)} {session}` there, for as long as the transcript "
        f"lasts; {ours} also works after that."
    )
