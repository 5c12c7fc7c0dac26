"""The weight and the topic of a loop, from its findings and the rules in `policy.py`."""

from openloops.core.closing import policy
from openloops.core.closing.findings import Finding
from openloops.core.closing.quoting import introduced, is_vague
from openloops.core.closing.reply import Reply
from openloops.core.closing.sentences import sentence_of
from openloops.core.closing.table import Cue, Weight


def weigh(reply: Reply, findings: list[Finding], topics: set[str]) -> tuple[Finding, Weight, str]:
    """The main finding, the weight and the topic of a loop whose sentences speak of `topics`."""
    # If the agent is only waiting, it is the agent that will try, and not the user.
    ignored = {"try"} if all(finding.cue.kind == "waiting" for finding in findings) else set()
    weighed = [
        (_weight(reply, finding, _own_topics(reply, finding, topics) - ignored), finding)
        for finding in _deciding(reply, findings)
    ]
    weight, main = min(weighed, key=lambda pair: _rank(*pair))
    topic = _topic(topics - ignored, findings, main.cue)
    if weight == "must" and topic in policy.ROUTINE_TOPICS and not _failed_at(reply, main, topic):
        topic = ""  # There is more to it than the follow-through, which evidence would settle.
    return main, weight, topic


def _failed_at(reply: Reply, finding: Finding, topic: str) -> bool:
    """Whether the finding says that this very step failed, as "the push was rejected" does."""
    own = topics_of(reply, finding.at, max(finding.at, finding.covers))
    return finding.cue.kind == "failing" and topic in own


def _rank(weight: Weight, finding: Finding) -> tuple[int, int, bool]:
    return policy.WEIGHTS.index(weight), policy.KINDS.index(finding.cue.kind), not finding.cue.topic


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


def _own_topics(reply: Reply, finding: Finding, of_loop: set[str]) -> set[str]:
    """What one finding is about. "Shall I push it?" must not make the fault before it routine."""
    if finding.covers or reply.sentences[finding.at].leads or introduced(reply, finding.at):
        return of_loop
    own = topics_of(reply, finding.at, finding.at)
    return of_loop if not own and is_vague(reply, finding.at) else own


def _weight(reply: Reply, finding: Finding, topics: set[str]) -> Weight:
    cue = finding.cue
    if cue.kind != "failing" and not cue.firm:
        # "Ready to commit if you like" is polite, but the work still has to be committed.
        is_delivery = bool(topics) and topics <= policy.DELIVERY_TOPICS
        if reply.has("optional", finding.at) and not is_delivery:
            return "optional"
        if topics & policy.MUST_TOPICS and cue.weight != "optional" and cue.kind != "question":
            return "must"
        if topics and topics <= policy.ROUTINE_TOPICS and cue.weight != "optional":
            return "routine"
        if cue.after_work and reply.has("owed", finding.at):
            return cue.weight
        if topics & policy.LISTED_TOPICS and cue.after_work == "optional" and reply.reports_work:
            return "routine"
    return cue.after_work if cue.after_work and reply.reports_work else cue.weight


def topics_of(reply: Reply, first: int, last: int) -> set[str]:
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
    elif not topics or (topics == {"other"} and main.topic not in policy.ROUTINE_TOPICS):
        return main.topic
    for topic in sorted(topics - {"other"}):
        if topics <= {topic, *policy.IMPLIED_TOPICS.get(topic, ())}:
            return topic
    return ""
