"""Making a `Session` from the state that a transcript's events were folded into."""

from collections.abc import Iterable

from openloops.core.projects import project_of
from openloops.core.repeats.case import Case
from openloops.core.text import checksum
from openloops.core.transcript.fold import Fold
from openloops.core.transcript.said import NOTHING
from openloops.core.transcript.session import Locator, Session


def session_from(
    fold: Fold, key: str, agent: str, recorded_until: str, cases: Iterable[Case]
) -> Session:
    now, facts = fold.now, fold.facts
    cwd = facts.get("moved_to") or facts.get("cwd")
    turn_ids = [_turn_id(turn) for turn in fold.turn_ids]
    if fold.queue:
        turn_ids.append(_queued_turn_id(fold))
    first_prompt = fold.opening[0].said if fold.opening else NOTHING
    is_teammate = bool(fold.assignment) and fold.scripted is None and not fold.opening
    return Session(
        key=key,
        title=facts.title_of(key),
        ai_title=facts.get("ai_title"),
        cwd=cwd,
        project=project_of(cwd),
        git_branches=tuple(facts.branches.values()),
        started_at=fold.started,
        ended_at=fold.ended or fold.started,
        last_turn_at=max(fold.ended, fold.queued_at) if fold.queue else fold.ended,
        last_user_prompt=now.prompt.text,
        last_prompt_at=now.prompt.at,
        last_assistant_text=now.word.text,
        recap=now.recap.text,
        recap_at=now.recap.at,
        compaction=fold.compaction.text,
        compaction_at=fold.compaction.at,
        turn_count=now.prompts,
        model=facts.get("model"),
        ended_mid_turn=now.ending in ("prompt", "working", "interrupted"),
        ended_with_error=now.ending == "cut-off",
        locators=tuple(Locator("pr", link.text, at=link.at) for link in facts.links.values()),
        agent=agent,
        first_user_prompt=first_prompt.text,
        first_prompt_at=first_prompt.at,
        last_text_at=now.word.at,
        opening_prompts=_opening_prompts(fold),
        later_cwds=tuple(path for _, path in facts.later_folders),
        earlier_turns=tuple(turn for _, turn in fold.log.turns),
        deeds=tuple(fold.log.deeds),
        last_branch=fold.log.branch,
        error=now.error.text if now.ending == "cut-off" else "",
        interrupted=now.ending == "interrupted",
        prompt_unanswered=now.ending == "prompt",
        spoke_since_prompt=now.spoke,
        pending_question=now.question,
        queued_prompt=fold.queue[0] if fold.queue else "",
        earlier_words=tuple(closing.text for closing in now.earlier_words),
        recap_stale=now.recap_stale,
        unfinished_tasks=now.tasks.unfinished(),
        background_agents=_running(fold, agents=True),
        background_work=_running(fold, agents=False),
        has_no_turns=fold.messages > 0 and not now.ending,
        teammate=is_teammate,
        cases=tuple(cases),
        files=tuple(facts.files.values()),
        messages=fold.messages,
        facts=_count_facts(fold),
        recorded_until=recorded_until,
        damaged=fold.damaged,
        damaged_at_end=fold.damaged_at_end,
        scripted=bool(fold.scripted) or is_teammate,
        imported=fold.imported,
        turn_id=turn_ids[-1] if turn_ids else "",
        former_turn_id=_former_turn_id(fold),
        copied_turns=tuple(turn_ids) if facts.get("copy") else (),
        turn_ends=tuple(_turn_id(turn) for turn in fold.turn_ends),
        branched_from=facts.get("branched_from"),
        went_on_in=facts.get("went_on_in"),
        put_away=facts.get("put_away") > fold.ended,
    )


def _opening_prompts(fold: Fold) -> tuple[str, ...]:
    texts = [fold.assignment]
    for prompt in fold.opening:
        texts += [prompt.lead, prompt.said.text]
    return tuple(filter(None, texts))


def _running(fold: Fold, *, agents: bool) -> tuple[str, ...]:
    return tuple(work.description for work in fold.running.values() if work.is_agent == agents)


def _count_facts(fold: Fold) -> int:
    had = (fold.facts.titles, fold.facts.get("ai_title"), fold.had_recap, fold.had_compaction)
    return sum(map(bool, had)) + len(fold.facts.links) + fold.launches


def _turn_id(turn_checksum: int) -> str:
    """The fold holds a turn's id as a number, and a digest holds it as eight hex digits."""
    return f"{turn_checksum:08x}"


def _former_turn_id(fold: Fold) -> str:
    if fold.queue:
        return ""
    if fold.machine_text_queued:
        return _queued_turn_id(fold)
    return _turn_id(fold.former_turn_id) if fold.former_turn_id else ""


def _queued_turn_id(fold: Fold) -> str:
    """A prompt in the queue has no record id yet, so it is named by its place and time."""
    name = f"{fold.messages} queued {fold.queued_at}"
    return _turn_id(checksum(name))
