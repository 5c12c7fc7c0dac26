"""Making a session's digest: a scrubbed, dated record of what it said.

The same session always gives the same bytes. Its words are cleaned first, so that the verdict and
the title are made from text that may be stored.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from openloops.core.digest import header, sections
from openloops.core.digest.body import has_one_prompt, verdict_blocks, write_body
from openloops.core.digest.cleaning import DigestCleaner, clean_time
from openloops.core.digest.rows import MOST_CASES, SENTENCE, TITLE_FROM_PROMPT
from openloops.core.digest.stored_text import header_checksum, is_as_written
from openloops.core.digest.title import describe
from openloops.core.ids import OPEN, SHORT_ID, digest_key
from openloops.core.loops import stored
from openloops.core.loops.find import loops_of_session
from openloops.core.loops.later import recording
from openloops.core.loops.loop import Loop
from openloops.core.projects import project_of
from openloops.core.scrub import Aliases
from openloops.core.scrub.withholding import NOTICE, SessionSecrets
from openloops.core.text import regex
from openloops.core.transcript.session import Session
from openloops.core.verdict import Verdict, verdict_from

LONGEST_PATH = 1000  # In characters.
BRANCHES = 4  # The `branches` field holds this many, as it did in 0.1. Later ones have their own.


class Digest(NamedTuple):
    key: str
    text: str
    fields: dict[str, str]  # Its header.
    recorded_until: str  # The time of the transcript's latest record of any kind.

    def with_project(self, project: str) -> "Digest":
        fields = {**self.fields, "project": project}
        fields["scrubbed"] = header_checksum(fields)
        body = self.text.removeprefix(header.write(self.fields))
        return self._replace(text=header.write(fields) + body, fields=fields)


def make_digest(
    session: Session,
    *,
    source: str,
    aliases: Aliases,
    secrets: SessionSecrets | None = None,
    resume_command: Sequence[str] = ("ol", "resume"),
) -> Digest:
    """`secrets` holds what the whole transcript showed. Without it, only `session` is searched."""
    secrets = secrets or SessionSecrets(aliases)
    known = len(secrets.origins)
    digest = _render(session, source, resume_command, DigestCleaner(secrets))
    if len(secrets.origins) > known:
        # A value that a later section named may have stood without its name in an earlier one.
        digest = _render(session, source, resume_command, DigestCleaner(secrets))
    return digest


def _render(
    session: Session, source: str, resume_command: Sequence[str], cleaner: DigestCleaner
) -> Digest:
    session = _with_clean_words(session, cleaner)
    found = loops_of_session(session, cleaner.secrets.clean)
    loops = [_clean_loop(loop, cleaner) for loop in found]
    verdict = _clean_verdict(session, loops, cleaner)
    fields = _fields(session, verdict, loops, source, cleaner)
    body = write_body(session, verdict, loops, fields, resume_command, cleaner)
    fields["withheld"] = cleaner.withheld_field()
    fields["scrubbed"] = header_checksum(fields)
    return Digest(
        key=digest_key(source, verdict.state, session.key),
        text=f"{header.write(fields)}\n{body}\n",
        fields=fields,
        recorded_until=max(
            clean_time(session.recorded_until), fields["ended"], fields["last_turn"]
        ),
    )


def with_loops(digest: str, session: Session, found: list[Loop], cleaner: DigestCleaner) -> str:
    """A stored digest with other loops, and the verdict that follows. All else stays as it is."""
    old_fields, body = header.split(digest)
    loops = [_clean_loop(loop, cleaner) for loop in found]
    if stored.as_field(loops) == stored.as_field(stored.from_field(old_fields.get("loops", ""))):
        return digest
    verdict = _clean_verdict(session, loops, cleaner)
    fields = {name: old_fields.get(name, "") for name in _fields(session, verdict, [], "", cleaner)}
    fields |= old_fields | _verdict_fields(verdict, loops)
    if is_as_written(old_fields):
        fields["scrubbed"] = header_checksum(fields)
    title, _, rest = sections.for_a_reader(body).partition("\n## ")
    blocks = verdict_blocks(verdict, loops, fields["last_turn"], header.number(fields, "damaged"))
    return header.write(fields) + title + "\n" + "\n\n".join([*filter(None, blocks), f"## {rest}"])


def _clean_verdict(session: Session, loops: list[Loop], cleaner: DigestCleaner) -> Verdict:
    verdict = verdict_from(session, loops)
    return replace(
        verdict,
        sentence=cleaner.quotation("verdict", verdict.sentence, SENTENCE),
        cues=tuple(map(cleaner.secrets.clean, verdict.cues)),
    )


def _verdict_fields(verdict: Verdict, loops: list[Loop]) -> dict[str, str]:
    is_open = verdict.state == OPEN
    return {
        "state": verdict.state,
        "confidence": verdict.confidence,
        "kind": verdict.kind if is_open else "",
        "left_open": verdict.sentence if is_open else "",
        "rule": verdict.rule,
        stored.FIELD: stored.as_field(loops),
    }


def _clean_loop(loop: Loop, cleaner: DigestCleaner) -> Loop:
    return loop._replace(
        text=cleaner.quotation("loops", loop.text, SENTENCE),
        at=clean_time(loop.at),
        first_at=clean_time(loop.first_at),
        branch=cleaner.line("branches", loop.branch),
    )


def _with_clean_words(session: Session, cleaner: DigestCleaner) -> Session:
    """The session with every text cleaned that the verdict can quote or the body shows."""
    text, line = cleaner.text, cleaner.line
    last_word = text("last word", session.last_assistant_text, session.last_text_at)
    last_prompt = text("last prompt", session.last_user_prompt, session.last_prompt_at)
    first_prompt = last_prompt
    if not has_one_prompt(session):
        first_prompt = text("first prompt", session.first_user_prompt, session.first_prompt_at)
    return replace(
        session,
        last_assistant_text=last_word,
        last_user_prompt=last_prompt,
        first_user_prompt=first_prompt,
        # These are not stored, so a credential in them is reported only if the verdict quotes it.
        earlier_words=tuple(map(cleaner.secrets.clean, session.earlier_words)),
        recap=text("recap", session.recap, session.recap_at),
        compaction=text("compaction summary", session.compaction, session.compaction_at),
        error=text("error notice", session.error),
        pending_question=text("question", session.pending_question),
        queued_prompt=text("queued prompt", session.queued_prompt),
        unfinished_tasks=tuple(line("tasks", task) for task in session.unfinished_tasks),
        background_agents=tuple(line("agents", name) for name in session.background_agents),
        background_work=tuple(line("background work", work) for work in session.background_work),
        cases=tuple(map(cleaner.case, session.cases)),
    )


def _fields(
    session: Session, verdict: Verdict, loops: list[Loop], source: str, cleaner: DigestCleaner
) -> dict[str, str]:
    """The header. The fields that openloops 0.1 also wrote come first, in its order."""
    cwd = cleaner.line("cwd", session.cwd, LONGEST_PATH)
    later_cwds = [cleaner.line("cwd", folder, LONGEST_PATH) for folder in session.later_cwds]
    if session.project in ("", project_of(session.cwd)):
        project = project_of(cwd)  # From the clean path, since a home folder has its user's name.
    else:
        project = cleaner.line("project", session.project)
    ai_title = cleaner.line("ai_title", session.ai_title)
    title = _title(session, ai_title, cleaner) or project or f"session {session.key[:SHORT_ID]}"
    branches = [cleaner.line("branches", branch) for branch in session.git_branches]
    decided = _verdict_fields(verdict, loops)
    return {
        "session": session.key,
        "source": source,
        "state": decided["state"],
        "title": title,
        "ai_title": ai_title,
        "project": project,
        "branches": ", ".join(branches[:BRANCHES]),
        "started": clean_time(session.started_at),
        "ended": clean_time(session.ended_at),
        "last_turn": clean_time(session.last_turn_at or session.ended_at or session.last_prompt_at),
        "turns": str(session.turn_count),
        "model": cleaner.line("model", session.model),
        "confidence": decided["confidence"],
        "verified": "false",
        **{name: decided[name] for name in ("kind", "left_open", "rule")},
        "agent": session.agent,
        "cwd": cwd,
        "later_cwds": json.dumps(later_cwds, ensure_ascii=False) if later_cwds else "",
        "later_branches": ", ".join(branches[BRANCHES:]),
        "scripted": "true" if session.scripted else "",
        "damaged": str(session.damaged or ""),
        "messages": str(session.messages or ""),
        "facts": str(session.facts or ""),
        "turn_id": session.turn_id,
        "former_turn_id": session.former_turn_id,
        "copied_turns": " ".join(session.copied_turns),
        **recording.header_fields(session, cleaner),
        stored.FIELD: decided[stored.FIELD],
        "cases": json.dumps(session.cases[-MOST_CASES:]) if session.cases else "",
        "format": str(header.FORMAT),
    }


def _title(session: Session, ai_title: str, cleaner: DigestCleaner) -> str:
    """The user's name for it, else the generated one, else what its prompts say."""
    for title in (cleaner.line("title", session.title), ai_title):
        if regex(NOTICE).sub("", title).strip():
            return title
    described = describe(session, cleaner.secrets.clean, TITLE_FROM_PROMPT)
    return cleaner.quotation("title", described, TITLE_FROM_PROMPT)
