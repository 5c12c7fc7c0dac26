"""From findings to loops: which findings are one loop, and what that loop says."""

from openloops.core.closing import policy
from openloops.core.closing.findings import Finding
from openloops.core.closing.quoting import introduced, is_vague, plain, quote
from openloops.core.closing.reply import Reply
from openloops.core.closing.reply_loop import ReplyLoop
from openloops.core.closing.sentences import ITEM, PROSE, VERBATIM
from openloops.core.closing.weighing import topics_of, weigh


class _Group:
    """The findings of one loop, and the sentences that state it."""

    def __init__(self, reply: Reply, finding: Finding):
        self.findings: list[Finding] = []
        self.first = self.last = self.reach = finding.at
        self.add(reply, finding)

    def add(self, reply: Reply, finding: Finding) -> None:
        self.findings.append(finding)
        self.last = max(self.last, finding.at, finding.covers)
        items = introduced(reply, finding.at) if finding.under is None else []
        # The last sentence that is part of the loop, counting the list that it introduces.
        self.reach = max(self.reach, self.last, items[-1].stop - 1 if items else 0)


def gather(reply: Reply, findings: list[Finding]) -> list[ReplyLoop]:
    """The loops that these sure findings state, in the reply's order."""
    groups: list[_Group] = []
    for finding in findings:
        if groups and _continues(reply, groups[-1], finding):
            groups[-1].add(reply, finding)
        else:
            groups.append(_Group(reply, finding))
    loops = list({loop.text: loop for loop in (_loop(reply, g) for g in groups)}.values())
    kept = sorted(loops, key=lambda loop: policy.WEIGHTS.index(loop.weight))[: policy.MOST_LOOPS]
    return [loop for loop in loops if loop in kept]


def _continues(reply: Reply, group: _Group, finding: Finding) -> bool:
    """Whether a finding says more about the loop before it, and starts none of its own."""
    at, before = finding.at, group.findings[-1]
    if at == before.at:
        return True
    if finding.under is not None or at - group.first > policy.REACH:
        return False
    if at <= group.reach:
        # A prerequisite deep in a list would be lost from the text of the loop that holds it.
        return not (finding.cue.firm and finding.cue.weight == "must" and at > group.last + 3)
    both_steps = finding.cue.kind == before.cue.kind == "handoff" and not finding.cue.firm
    if both_steps and at == group.reach + 1 and reply.sentences[group.reach].role == VERBATIM:
        return reply.sentences[at].leads  # One command after another.
    if _next_step(reply, before, finding):
        return True
    if at == group.last + 1 and reply.sentences[at].role == PROSE and before.under is None:
        # "Want me to fix it?" in a paragraph of its own is about the loop before it.
        asks_about_it = reply.sentences[at].asks and is_vague(reply, at)
        if asks_about_it and not reply.sentences[before.at].asks:
            return True
    if at != group.last + 1 or reply.sentences[at].line != reply.sentences[group.last].line:
        return False
    if is_vague(reply, at) or is_vague(reply, before.at):
        return True
    if reply.sentences[at].asks and reply.sentences[before.at].asks:
        return True
    ours, theirs = topics_of(reply, at, at), topics_of(reply, before.at, before.at)
    if ours and theirs:
        return ours == theirs
    return not ours and finding.cue.kind == before.cue.kind


def _next_step(reply: Reply, before: Finding, finding: Finding) -> bool:
    """Whether two items of one list are steps of one procedure, or checks in one breath."""
    one, other = reply.sentences[before.at], reply.sentences[finding.at]
    if one.role != ITEM or other.role != ITEM or one.block != other.block:
        return False
    if before.under is not None or before.cue.firm or finding.cue.firm:
        return False
    if one.asks and other.asks:
        return max(one.size, other.size) <= policy.SLIGHT_QUESTION
    return before.cue.kind == finding.cue.kind == "handoff" and other.numbered


def _loop(reply: Reply, group: _Group) -> ReplyLoop:
    main, weight, topic = weigh(reply, group.findings, topics_of(reply, group.first, group.reach))
    cue, under = main.cue, group.findings[0].under
    phrases = dict.fromkeys(finding.phrase for finding in [main, *group.findings] if finding.phrase)
    return ReplyLoop(
        text=quote(reply, group.first, group.last, main.phrase, under),
        kind=cue.kind,
        weight=weight,
        rule=cue.rule,
        source=reply.lines[reply.sentences[group.first].line],
        topic=topic,
        heading="" if under is None else plain(reply.sentences[under]).rstrip(":： "),
        reason=cue.reason or policy.REASONS[cue.kind],
        cues=tuple(phrases)[: policy.MOST_CUES],
    )
