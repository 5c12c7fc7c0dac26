"""From findings to loops: which findings are one loop, and what its weight and topic are."""

from openloops.core.closing import policy
from openloops.core.closing.findings import Finding
from openloops.core.closing.quoting import introduced, is_vague, plain, quote
from openloops.core.closing.reply import Reply
from openloops.core.closing.reply_loop import ReplyLoop
from openloops.core.closing.sentences import ITEM, PROSE, VERBATIM, sentence_of
from openloops.core.closing.table import Cue, Weight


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
    ours, theirs = _topics(reply, at, at), _topics(reply, before.at, before.at)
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
    topics = _topics(reply, group.first, group.reach)
    if all(finding.cue.kind == "waiting" for finding in group.findings):
        topics.discard("try")  # It is the agent that will try, and not the user.
    main = min(_deciding(reply, group.findings), key=lambda finding: _rank(reply, finding, topics))
    cue, under = main.cue, group.findings[0].under
    phrases = dict.fromkeys(finding.phrase for finding in [main, *group.findings] if finding.phrase)
    return ReplyLoop(
        text=quote(reply, group.first, group.last, main.phrase, under),
        kind=cue.kind,
        weight=_weight(reply, main, topics),
        rule=cue.rule,
        source=reply.lines[reply.sentences[group.first].line],
        topic=_topic(topics, group.findings, cue),
        heading="" if under is None else plain(reply.sentences[under]).rstrip(":： "),
        reason=cue.reason or policy.REASONS[cue.kind],
        cues=tuple(phrases)[: policy.MOST_CUES],
    )


def _deciding(reply: Reply, findings: list[Finding]) -> list[Finding]:
    """The findings that may give a loop its weight. The particular overrules the general."""
    if findings[0].covers:
        # A heading speaks for its items, but for a firm cue under one that is not firm itself.
        overruled = not findings[0].cue.firm
        return [findings[0], *(f for f in findings if f.cue.firm and overruled)]
    worded = {f.at for f in findings if f.cue.kind == "question" and f.cue is not policy.QUESTION}
    options = findings[0].at in worded and reply.sentences[findings[0].at].leads
    findings = [
        f for f in findings if f.cue is not policy.QUESTION or not (options or f.at in worded)
    ]
    # "Say the word and I will tag it" is an offer, and promises nothing.
    findings = [f for f in findings if f.cue.kind != "waiting" or f.at not in worded]
    firm = {(f.at, f.cue.kind) for f in findings if f.cue.firm}
    return [f for f in findings if f.cue.firm or (f.at, f.cue.kind) not in firm]


def _rank(reply: Reply, finding: Finding, topics: set[str]) -> tuple[int, int, bool]:
    weight = _weight(reply, finding, topics)
    return policy.WEIGHTS.index(weight), policy.KINDS.index(finding.cue.kind), not finding.cue.topic


def _weight(reply: Reply, finding: Finding, topics: set[str]) -> Weight:
    cue = finding.cue
    if cue.kind != "failing" and not cue.firm:
        if reply.has("optional", finding.at):
            return "optional"
        if topics & policy.MUST_TOPICS and cue.weight != "optional" and cue.kind != "question":
            return "must"
        if topics and topics <= policy.ROUTINE_TOPICS and cue.weight != "optional":
            return "routine"
        if topics & policy.LISTED_TOPICS and cue.after_work == "optional" and reply.reports_work:
            return "routine"
    return cue.after_work if cue.after_work and reply.reports_work else cue.weight


def _topics(reply: Reply, first: int, last: int) -> set[str]:
    """What these sentences speak of. A command counts, so its text is read as if it were prose."""
    topics: set[str] = set()
    for at in range(first, min(last, first + policy.REACH) + 1):
        text = reply.sentences[at].text[: policy.LONGEST_TEXT * 2].replace("`", " ")
        topics.update(topic for topic, _ in reply.tables[at].topics.find(sentence_of(text)))
    return topics


def _topic(topics: set[str], findings: list[Finding], main: Cue) -> str:
    """The one topic that covers all that a loop is about, or ""."""
    must = [f.cue for f in findings if f.cue.weight == "must"]
    if firm := {cue.topic for cue in must if cue.firm and cue.topic}:
        # The verb of a firm cue is not other work, and a decision is one whatever it is about.
        topics = firm if firm == {"decision"} else firm | topics - {"other"}
    elif any(cue.firm for cue in must):
        topics = topics - {"try"}  # What has to be verified first is more than a look.
    elif not topics or (topics == {"other"} and main.topic not in policy.ROUTINE_TOPICS):
        return main.topic
    for topic in sorted(topics - {"other"}):
        if topics <= {topic, *policy.IMPLIED_TOPICS.get(topic, ())}:
            return topic
    return ""
