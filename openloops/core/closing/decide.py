"""The verdict on a reply: its loops, or doubt, or the reason why it is finished."""

from functools import lru_cache
from typing import NamedTuple

from openloops.core.closing import policy
from openloops.core.closing.findings import Finding, findings_in
from openloops.core.closing.gathering import gather
from openloops.core.closing.matching import NO_TABLE
from openloops.core.closing.quoting import plain, quote
from openloops.core.closing.reply import Reply
from openloops.core.closing.reply_loop import ReplyLoop
from openloops.core.closing.sentences import HEADING, PROSE, UNCLOSED, VERBATIM
from openloops.core.fences import opening_fence
from openloops.core.text import shorten


class Reading(NamedTuple):
    """What a reply said about the state of its work."""

    state: str  # open or archive.
    confidence: str  # high or low.
    kind: str  # Empty for archive.
    rule: str
    reason: str
    cues: tuple[str, ...]
    sentence: str  # The reply's own words behind the verdict.


def loops_in(text: str, prompt: str = "") -> list[ReplyLoop]:
    """The loops that a reply states, in its own order. `prompt` is what the user had asked.

    No loops means that the reply is finished. Doubt about that is one loop that is not `sure`.
    """
    verdict = _verdict_on_reply(text, prompt)
    return [] if isinstance(verdict, Reading) else list(verdict)


def read_closing(text: str, prompt: str = "") -> Reading:
    """Read the last reply of a session. An open one is shown by its weightiest loop."""
    return _reading(_verdict_on_reply(text, prompt))


def read_recap(text: str) -> Reading:
    """Read the client's short recap of a session.

    A recap describes and never answers, so only a report of finished work earns archive.
    """
    return _reading(_verdict(Reply(text), may_answer=False))


def reports_fixed(text: str) -> bool:
    """Whether the reply plainly says that checks passed or a failure was repaired."""
    reply = Reply(text)
    if reply.last_repair < 0:
        return False
    cues = [finding.cue for finding in findings_in(reply)]
    return not any(cue.kind == "failing" or cue.rule in ("not-done", "hedge") for cue in cues)


@lru_cache(maxsize=16)  # A last reply with no loop is read again, to say why it has none.
def _verdict_on_reply(text: str, prompt: str) -> Reading | list[ReplyLoop]:
    return _verdict(Reply(text, prompt), may_answer=True)


def _reading(verdict: Reading | list[ReplyLoop]) -> Reading:
    if isinstance(verdict, Reading):
        return verdict
    loop = min(verdict, key=lambda loop: policy.WEIGHTS.index(loop.weight))
    confidence = "high" if loop.sure else "low"
    return Reading("open", confidence, loop.kind, loop.rule, loop.reason, loop.cues, loop.text)


def _verdict(reply: Reply, *, may_answer: bool) -> Reading | list[ReplyLoop]:
    """The reply's loops, or the reading that archives it."""
    if may_answer and _is_only_a_document(reply):
        return _archive(reply, "answered", policy.OUTCOMES["answered"].reason, (), 0)
    findings = findings_in(reply)
    if sure := [finding for finding in findings if finding.sure]:
        return gather(reply, sure)
    doubt = _ground_for_doubt(reply, findings)
    if not doubt and (finished := _finished(reply, may_answer)):
        return finished
    return [_doubtful_loop(reply, doubt or Finding(policy.NO_CUE, reply.spoken[-1], "", False))]


def _is_only_a_document(reply: Reply) -> bool:
    """Whether the whole reply is a text or a program that was asked for, in a closed fence."""
    if reply.spoken or any(sentence.role != VERBATIM for sentence in reply.sentences):
        return False
    fenced = any(opening_fence(line.strip()) for line in reply.lines[:3])
    return fenced and sum(len(line.split()) for line in reply.lines) >= policy.SHORTEST_DOCUMENT


def _ground_for_doubt(reply: Reply, hints: list[Finding]) -> Finding | None:
    if not reply.spoken:
        return Finding(policy.NO_WORDS, 0, "", False)
    if unread := [at for at in reply.spoken if reply.tables[at] is NO_TABLE]:
        return Finding(policy.FOREIGN, unread[-1], "", False)
    if hints:
        return max(hints, key=lambda hint: (-hint.cue.sure, reply.levels[hint.at], hint.at))
    return Finding(policy.BROKEN_OFF, reply.spoken[-1], "", False) if _breaks_off(reply) else None


def _breaks_off(reply: Reply) -> bool:
    last = reply.sentences[-1]
    text = last.text.rstrip("*")
    if last.role == UNCLOSED or (last.role in (PROSE, HEADING) and text.endswith((":", "："))):
        return True
    if last.role != PROSE:
        return False
    unended = text[-1:].isalnum() and reply.has("dangling", len(reply.sentences) - 1)
    return unended or text.endswith(("...", "…", ",", "，", "、"))


def _doubtful_loop(reply: Reply, doubt: Finding) -> ReplyLoop:
    cue, text, source = doubt.cue, "", ""
    if reply.sentences:
        text = quote(reply, doubt.at, doubt.at)
        source = reply.lines[reply.sentences[doubt.at].line]
    reason = cue.reason or policy.REASONS["unfinished"]
    cues = (doubt.phrase,) if doubt.phrase else ()
    return ReplyLoop(text, cue.kind, "optional", cue.rule, source, False, reason=reason, cues=cues)


def _finished(reply: Reply, may_answer: bool) -> Reading | None:
    """Archive, if a reply that leaves nothing open also reports work or gives an answer."""
    for rule, meaning in policy.OUTCOMES.items():
        hits = [hit for done, hit in reply.reports if done.rule == rule]
        if hits and meaning.reason and (may_answer or rule != "answered"):
            phrases = tuple(dict.fromkeys(hit.matched for hit in hits if hit.matched))
            return _archive(reply, rule, meaning.reason, phrases[: policy.MOST_CUES], hits[0].at)
    first = reply.spoken[0]
    asked = reply.prompt.rstrip().endswith(("?", "？"))
    size = sum(sentence.size for sentence in reply.sentences[: policy.REACH])
    explains = reply.tables[first].language.explains(reply.sentences)
    if may_answer and (explains or (asked and size >= policy.SHORTEST_ANSWER)):
        return _archive(reply, "answered", policy.OUTCOMES["answered"].reason, (), first)
    return None


def _archive(reply: Reply, rule: str, reason: str, cues: tuple[str, ...], at: int) -> Reading:
    sentence = shorten(plain(reply.sentences[at]), policy.LONGEST_TEXT)
    return Reading("archive", "high", "", rule, reason, cues, sentence)
