"""A session's digest: a scrubbed, dated record of what it said. The same session always gives
the same bytes."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from openloops.core.digest import header, sections
from openloops.core.digest.rows import FIELD, MOST_CASES, SENTENCE, TITLE_FROM_PROMPT
from openloops.core.digest.title import title_from_prompt
from openloops.core.ids import OPEN, RESUME_COMMANDS, digest_key
from openloops.core.projects import project_of
from openloops.core.repeats.case import Case
from openloops.core.scrub import Aliases, mask
from openloops.core.scrub.withholding import clean, withheld
from openloops.core.text import counted, plain, shorten
from openloops.core.times import in_utc
from openloops.core.transcript.session import Session
from openloops.core.verdict import Verdict, classify, recap_is_current

# In characters. A digest is for finding the way back, and is kept for ever.
LAST_WORD = 4000
PROMPT = 1200
RECAP = 1500
COMPACTION = 3000
# In entries; the newest are kept, and the digest says how many were not.
MOST_LISTED = 50
MOST_FILES = 20
BRANCHES = 4  # the width of the `branches` field; later ones have a field of their own


class Digest(NamedTuple):
    key: str
    text: str
    fields: dict[str, str]
    recorded_until: str


class _Scrubber:
    """Cleans each piece on its way into the digest, and notes what it withheld."""

    def __init__(self, aliases: Aliases) -> None:
        self.aliases = aliases
        self.withheld: dict[str, str] = {}

    def text(self, where: str, text: str, at: str = "") -> str:
        text = clean(text, self.aliases)
        if found := withheld(text):
            dated = f" of the text of {_time(at)}" if _time(at) else ""
            self.withheld.setdefault(where, f"{found.pattern_name} at offset {found.offset}{dated}")
        return text

    def line(self, where: str, text: str, limit: int = FIELD) -> str:
        if not text:
            return text
        text = self.text(where, text)
        line = shorten(text, limit)
        # Joining lines can put a name beside its value, so the result is scanned too.
        return line if line == text else self.text(where, line)

    def masked(self, text: str) -> str:
        return mask(plain(text), self.aliases)

    def case(self, case: Case) -> Case:
        return cast(Case, {key: self._any(value) for key, value in case.items()})

    def _any(self, value: object) -> object:
        if isinstance(value, list):
            return list(map(self._any, value))
        return self.masked(value) if isinstance(value, str) else value


def make_digest(session: Session, *, source: str, aliases: Aliases) -> Digest:
    scrub = _Scrubber(aliases)
    word = scrub.text("last word", session.last_assistant_text, session.last_text_at)
    recap = scrub.text("recap", session.recap, session.recap_at)
    last_prompt = scrub.text("last prompt", session.last_user_prompt, session.last_prompt_at)
    one_prompt = session.turn_count <= 1 or not session.first_user_prompt
    first_prompt = (
        last_prompt
        if one_prompt
        else scrub.text("first prompt", session.first_user_prompt, session.first_prompt_at)
    )
    session = replace(
        session,
        # A credential in the closing words must not cost the verdict.
        last_assistant_text=scrub.masked(session.last_assistant_text) if withheld(word) else word,
        earlier_words=tuple(map(scrub.masked, session.earlier_words)),
        recap="" if withheld(recap) else recap,
        last_user_prompt=last_prompt,
        error=scrub.text("error notice", session.error),
        pending_question=scrub.text("question", session.pending_question),
        queued_prompt=scrub.text("queued prompt", session.queued_prompt),
        unfinished_tasks=tuple(scrub.line("tasks", task) for task in session.unfinished_tasks),
        background_agents=tuple(scrub.line("agents", name) for name in session.background_agents),
        cases=tuple(map(scrub.case, session.cases)),
    )
    verdict = classify(session)
    sentence = word if withheld(word) and "[withheld: " in verdict.sentence else verdict.sentence
    sentence = sentence if withheld(sentence) else scrub.line("verdict", sentence, SENTENCE)
    verdict = replace(verdict, sentence=sentence, cues=tuple(map(scrub.masked, verdict.cues)))

    fields = _fields(session, verdict, source, first_prompt, scrub)
    ended = fields["last_turn"]
    stale = "" if recap_is_current(session) else " — from before the last turn"
    blocks = [
        f"# {fields['title']}",
        _state(verdict, ended, session.damaged),
        _dated(sections.QUESTION, ended, _clip(session.pending_question, PROMPT)),
        _dated(sections.LAST_WORD, session.last_text_at or ended, _clip(word, LAST_WORD)),
        _dated(sections.QUEUED, ended, _clip(session.queued_prompt, PROMPT)),
        _dated(sections.LAST_PROMPT, session.last_prompt_at, _clip(last_prompt, PROMPT)),
        _dated(
            sections.FIRST_PROMPT,
            session.first_prompt_at,
            "" if one_prompt else _clip(first_prompt, PROMPT),
        ),
        _dated(sections.TASKS, ended, _bullets(session.unfinished_tasks, MOST_LISTED)),
        _dated(sections.FAILURES, ended, _bullets(list(map(_case, session.cases)), MOST_CASES)),
        _dated(sections.RECAP, session.recap_at, _clip(recap, RECAP), stale),
        _dated(
            sections.COMPACTION,
            session.compaction_at,
            _clip(scrub.text("compaction summary", session.compaction), COMPACTION),
        ),
        _dated(sections.FILES, ended, _files(session.files, fields["cwd"], scrub)),
        _pointers(session, fields["cwd"], scrub),
    ]
    fields["withheld"] = "; ".join(f"{where}: {what}" for where, what in scrub.withheld.items())
    text = header.write(fields) + "\n" + "\n\n".join(filter(None, blocks)) + "\n"
    key = digest_key(source, verdict.state, session.key)
    return Digest(key, text, fields, max(_time(session.recorded_until), fields["ended"], ended))


def _fields(
    session: Session, verdict: Verdict, source: str, first_prompt: str, scrub: _Scrubber
) -> dict[str, str]:
    cwd = scrub.line("cwd", session.cwd, 1000)
    # From the scrubbed path, since a home folder's own name is its user's.
    named = session.project not in ("", project_of(session.cwd))
    project = scrub.line("project", session.project) if named else project_of(cwd)
    rename, ai_title = scrub.line("title", session.title), scrub.line("ai_title", session.ai_title)
    titles = [title for title in (rename, ai_title) if title] or [_title(first_prompt, scrub)]
    title = next((title for title in titles if not withheld(title)), titles[0])
    branches = [scrub.line("branches", branch) for branch in session.git_branches]
    return {
        "session": session.key,
        "source": source,
        "state": verdict.state,
        "title": title or project or f"session {session.key[:8]}",
        "ai_title": ai_title,
        "project": project,
        "branches": ", ".join(branches[:BRANCHES]),
        "started": _time(session.started_at),
        "ended": _time(session.ended_at),
        "last_turn": _time(session.last_turn_at or session.ended_at or session.last_prompt_at),
        "turns": str(session.turn_count),
        "model": scrub.line("model", session.model),
        "confidence": verdict.confidence,
        "verified": "false",
        "kind": verdict.kind if verdict.state == OPEN else "",
        "left_open": verdict.sentence if verdict.state == OPEN else "",
        "rule": verdict.rule,
        "agent": session.agent,
        "cwd": cwd,
        "later_branches": ", ".join(branches[BRANCHES:]),
        "scripted": "true" if session.scripted else "",
        "damaged": str(session.damaged or ""),
        "messages": str(session.messages or ""),
        "facts": str(session.facts or ""),
        "turn_id": session.turn_id,
        "copied_turns": " ".join(session.copied_turns),
        "cases": json.dumps(session.cases[-MOST_CASES:]) if session.cases else "",
        "format": str(header.FORMAT),
    }


def _time(stamp: str) -> str:
    stamp = in_utc(stamp)
    return stamp if not stamp.strip("0123456789-T:.Z") else ""


def _title(prompt: str, scrub: _Scrubber) -> str:
    if withheld(prompt):
        return prompt
    return scrub.line("title", title_from_prompt(prompt), TITLE_FROM_PROMPT)


def _state(verdict: Verdict, at: str, damaged: int) -> str:
    doubt = " (low confidence)" if verdict.confidence == "low" else ""
    cues = ", ".join(_code(shorten(cue, FIELD)) for cue in verdict.cues) or "none"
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
    return f"## {heading} ({_time(at) or 'undated'}){remark}\n\n{text}" if text else ""


def _clip(text: str, limit: int) -> str:
    """The start and the end of a long text: an ending is where things are left open."""
    text = text.strip()
    if len(text) <= limit:
        return _fenced_off(text)
    head_end, tail_start = limit * 7 // 10, len(text) - limit * 3 // 10
    # Cut at white space where there is some, so that no word is left looking like another.
    head = text[:head_end].rsplit(None, 1)[0]
    tail = text[tail_start:].split(None, 1)[-1]
    in_code = _fences(text[: len(text) - len(tail)]) % 2
    marker = f"*… clipped at {limit} characters, of {len(text)} …*"
    return "\n\n".join((_fenced_off(head), marker, _fenced_off("```\n" * in_code + tail)))


def _fences(text: str) -> int:
    return len(re.findall(r"\n {0,8}```", f"\n{text}")) if "```" in text else 0


def _fenced_off(text: str) -> str:
    """An open code fence would swallow the sections after it."""
    return text + "\n```" * (_fences(text) % 2)


def _code(text: str) -> str:
    if "`" not in text:
        return f"`{text}`"
    ticks = "`" * (max(map(len, re.findall("`+", text))) + 1)
    return f"{ticks} {text} {ticks}"


def _bullets(items: Sequence[str], most: int, total: int = 0) -> str:
    left_out = max(total, len(items)) - most
    notice = [f"*{left_out} earlier ones are not listed*"] if left_out > 0 else []
    return "\n".join(f"- {item}" for item in (*notice, *items[-most:]))


def _case(case: Case) -> str:
    status = "unresolved when last seen" if case["status"] == "active" else case["status"]
    return (
        f"{case['kind']}, {status}, agent {case['agent']}: {_code(case['command'])} "
        f"failed {case['count']} times with {_code(case['failure'])}"
    )


def _files(paths: Sequence[str], cwd: str, scrub: _Scrubber) -> str:
    shown = (scrub.line("files", path).removeprefix(f"{cwd}/") for path in paths[-MOST_FILES:])
    return _bullets([_code(path) for path in shown], MOST_FILES, len(paths))


def _pointers(session: Session, cwd: str, scrub: _Scrubber) -> str:
    links = [
        f"{scrub.line('links', link.type)}: {scrub.line('links', link.url or link.text, 2000)} "
        f"(recorded {_time(link.at) or 'undated'})"
        for link in session.locators[-MOST_LISTED:]
    ]
    command = RESUME_COMMANDS.get(session.agent, ("ol", "resume"))
    lines = (
        f"## {sections.POINTERS}",
        _bullets(links, MOST_LISTED, len(session.locators)),
        f"- Directory: {_code(cwd)}" if cwd else "",
        f"- Resume: `{' '.join(command)} {session.key}` there, for as long as the transcript "
        f"lasts; `ol resume {session.key}` also works after that.",
    )
    return "\n".join(filter(None, lines))
