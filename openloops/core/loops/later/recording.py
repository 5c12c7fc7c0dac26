"""Choosing what a digest keeps of its session for the rules about later sessions.

Transcripts are deleted, and other machines never have them, so the rules can read nothing else.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache

from openloops.core.agents.questions import plan_heading
from openloops.core.digest.cleaning import DigestCleaner, clean_time
from openloops.core.digest.title import PLAN_PREAMBLE, says_something
from openloops.core.loops.later import activity as a
from openloops.core.loops.later import documents, shell_runs
from openloops.core.loops.later.activity import Act, Activity
from openloops.core.repeats.commands import plainly_reads
from openloops.core.repeats.verdicts import is_check
from openloops.core.text import checksum, one_line, regex, shorten
from openloops.core.transcript.session import Deed, Session, Turn

# Work is taken up at the start of a session, and a loop comes from its end.
FIRST_PROMPTS, LAST_PROMPTS = 6, 6
MOST_DOCUMENTS = 12
MOST_CHECKS = 12
MOST_COMMANDS = 20
# In characters. A longer prompt is cut, and is followed by a checksum of its two ends.
LEAD = 120
PROMPT_END = 500
# A prompt that names more documents than this has a list pasted in it.
MOST_NAMED = 4

_CHECKSUM = r"… #[0-9a-f]{8}(?=\n|$)"
_PLANNING_TRANSCRIPT = r"read the full transcript at: [^\n]{0,1000}[/\\]([\w-]{1,64})\.jsonl"
# `ol resume` can start a new session with an old one's digest as its prompt.
_FROM_A_DIGEST = "the digest of an earlier session"
_DIGESTED_SESSION = r"`ol (?:resume|show) ([\w.-]{1,128})`"


def header_fields(session: Session, cleaner: DigestCleaner) -> dict[str, str]:
    """The ids of the sessions that it is tied to."""
    prompt = session.first_user_prompt or session.last_user_prompt
    planned_in = regex(_PLANNING_TRANSCRIPT).findall(prompt) if _is_plan(prompt) else []
    digested = regex(_DIGESTED_SESSION).findall(prompt) if _FROM_A_DIGEST in prompt[:LEAD] else []
    ids = {
        "begun_from": digested[-1] if digested else "",
        "planned_in": planned_in[-1] if planned_in else "",
        "branched_from": session.branched_from,
        "went_on_in": session.went_on_in,
    }
    return {name: cleaner.line(name, one) for name, one in ids.items() if one != session.key}


def section(session: Session, cleaner: DigestCleaner) -> str:
    """`session` has its first and last prompt cleaned already. All else is cleaned here."""
    last = Turn(session.last_user_prompt, session.last_prompt_at, branch=session.last_branch)
    turns = [*session.earlier_turns, last]
    acts = [
        *_prompts(session, turns, cleaner),
        *_edits(session, cleaner),
        *_commands(session, cleaner),
    ]
    starts = [turn.prompt_at for turn in turns]
    branches = {name: cleaner.line("branches", name) for name in {one.branch for one in turns}}
    dated = []
    for act in sorted(acts, key=lambda act: act.at):
        if at := clean_time(act.at):
            turn = turns[max(0, bisect_right(starts, act.at) - 1)]
            dated.append(act._replace(at=at, branch=branches[turn.branch]))
    first_branch = cleaner.line("branches", session.git_branch)
    return a.as_section(Activity(tuple(dated), session.turn_ends), first_branch)


def _is_plan(prompt: str) -> bool:
    return prompt.startswith(PLAN_PREAMBLE)


def _without_credentials(acts: Iterable[Act], cleaner: DigestCleaner) -> Iterator[Act]:
    """A line that held a credential can match no loop, so the digest does without it."""
    for act in acts:
        text = cleaner.secrets.withhold(act.text, cut=True)[0]
        if "[withheld: " not in text:
            yield act._replace(text=one_line(text))


def _prompts(session: Session, turns: list[Turn], cleaner: DigestCleaner) -> Iterator[Act]:
    *earlier, last = turns
    telling = [one for one in earlier if one.prompt[:1] == "/" or says_something(one.prompt[:LEAD])]
    del telling[FIRST_PROMPTS:-LAST_PROMPTS]
    for turn in (*telling, last):
        at, prompt = turn.prompt_at, cleaner.secrets.clean(turn.prompt).strip()
        if _is_plan(prompt):
            title = plan_heading(prompt.removeprefix(PLAN_PREAMBLE).strip())
            acts = [Act(at, a.APPROVED, shorten(title, LEAD) or "a plan")]
        else:
            named = documents.named_in(_ends(prompt))
            acts = [Act(at, a.NAMED, path) for path in named if len(named) <= MOST_NAMED]
            acts.insert(0, Act(at, a.ASKED, lead_of(prompt)))
        kept = list(_without_credentials(acts, cleaner))
        if turn is last and not kept:
            # Otherwise an earlier prompt would pass for the last.
            kept = [Act(at, a.ASKED, "…")]
        yield from (act for act in kept if act.text)


def _ends(prompt: str) -> str:
    if len(prompt) <= 2 * PROMPT_END:
        return prompt
    return f"{prompt[:PROMPT_END]} {prompt[-PROMPT_END:]}"


def lead_of(prompt: str) -> str:
    lead = shorten(prompt, LEAD)
    if not lead.endswith("…"):
        return lead
    return f"{lead} #{checksum(one_line(_ends(prompt))):08x}"


def without_checksums(body: str) -> str:
    """A digest's body without what `lead_of` added, which looks generated but is no credential."""
    return regex(_CHECKSUM).sub("…", body)


def _edits(session: Session, cleaner: DigestCleaner) -> Iterator[Act]:
    """A document is dated by its first change, which shows whether a loop can be about it."""
    written: dict[str, Deed] = {}
    last_edit = []
    for deed in session.deeds:
        if deed.kind == "edit" and documents.is_document(deed.text):
            written.setdefault(deed.text, deed)
        elif deed.kind == "edit":
            last_edit = [deed]
    plans = [deed for deed in written.values() if documents.is_plan(_path(deed, session, cleaner))]
    acts = [
        Act(deed.at, a.WROTE, documents.short_path(_path(deed, session, cleaner)))
        for deed in plans[-MOST_DOCUMENTS:]
    ]
    for deed in last_edit:
        name = _path(deed, session, cleaner).replace("\\", "/").rpartition("/")[2]
        acts.append(Act(deed.at, a.EDITED, shorten(name, LEAD)))
    return _without_credentials((act for act in acts if act.text), cleaner)


def _path(edit: Deed, session: Session, cleaner: DigestCleaner) -> str:
    clean = cleaner.secrets.clean
    return clean(edit.text).removeprefix(f"{clean(session.cwd)}/")


def _commands(session: Session, cleaner: DigestCleaner) -> Iterator[Act]:
    """Only the last run of each command counts, so one that passed and then failed has failed."""
    clean = cache(cleaner.secrets.clean)  # Most commands run in the same few folders.
    root = clean(session.cwd)
    checks: dict[str, Act] = {}
    others: dict[str, Act] = {}
    for deed in _last_runs(session.deeds):
        kept, most = (checks, MOST_CHECKS) if deed.verdict else (others, MOST_COMMANDS)
        if len(kept) >= most or not _outcomes(deed, deed.text, "", ""):
            continue
        script, folder = clean(deed.text), clean(deed.cwd)
        for verb, command in _outcomes(deed, script, folder, root):
            if command not in checks and command not in others:
                kept[command] = Act(deed.at, verb, command, skipped=deed.skipped)
    acts = [*reversed(checks.values()), *reversed(others.values())]
    return _without_credentials(acts, cleaner)


def _last_runs(deeds: tuple[Deed, ...]) -> Iterable[Deed]:
    """The last run of each script that shows anything, the latest first."""
    latest: dict[tuple[str, str], Deed] = {}
    for deed in reversed(deeds):
        is_cut = "\n…\n" in deed.text
        is_known = deed.ok or deed.verdict
        if deed.kind == "command" and is_known and not is_cut and not _only_looks(deed.text):
            latest.setdefault((deed.text, deed.cwd), deed)
    return latest.values()


def _only_looks(script: str) -> bool:
    """Most scripts do, and this spares them the parsing."""
    return plainly_reads(script) and not regex(r"\b(?:git (?:pull|tag)|gh|cp|chmod) ").search(
        script
    )


def _outcomes(deed: Deed, script: str, folder: str, root: str) -> list[tuple[str, str]]:
    if deed.verdict == a.FAILED:
        commands = shell_runs.commands_in(script, folder, root)
        return [(a.FAILED, command) for command in commands if is_check(command)]
    passed = deed.verdict == a.PASSED
    commands = shell_runs.succeeded_in(script, folder, root, seen_to_pass=passed)
    return [
        (a.PASSED if is_check(command) else a.RAN, command)
        for command in commands
        if passed or not is_check(command)
    ]
