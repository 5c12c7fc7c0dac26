"""Every place in a reply that states a loop or hints at one."""

from collections.abc import Iterator
from typing import NamedTuple

from openloops.core.closing import policy
from openloops.core.closing.outline import (
    items_under,
    label_of,
    open_rows,
    starts_line,
)
from openloops.core.closing.questions import is_put_to_user
from openloops.core.closing.reply import Hit, Reply, holds
from openloops.core.closing.sentences import UNTICKED, sentence_of
from openloops.core.closing.table import AT_END, IN_PROSE, Cue


class Finding(NamedTuple):
    """A cue that was met in a sentence."""

    cue: Cue
    at: int  # Which sentence.
    phrase: str
    sure: bool
    under: int | None = None  # The heading that gives the sentence its meaning.
    covers: int = 0  # The last sentence that belongs to it, where that is a later one.


def findings_in(reply: Reply) -> list[Finding]:
    """The findings that nothing else in the reply takes back, in the reply's order."""
    headed, titles = _under_headings(reply)
    worded = [finding for finding in _worded(reply) if finding.at not in titles]
    taken = {at for f in headed if f.sure for at in range(f.at, max(f.at, f.covers) + 1)}
    for finding in worded:
        if finding.sure and finding.at not in taken and (items := _itemised(reply, finding)):
            headed += items
            titles.add(finding.at)
            taken.add(finding.at)
    found = [*headed, *_by_form(reply, titles), *(f for f in worded if f.at not in titles)]
    return sorted(_standing(reply, found), key=lambda finding: finding.at)


def _worded(reply: Reply) -> Iterator[Finding]:
    seen = set()
    for cue, hit in reply.matches:
        if (id(cue), hit.at) in seen:
            continue
        # A question is found by its mark. Its words can only say what sort of question it is.
        if hit.sentence.asks and (cue.kind != "question" or not is_put_to_user(reply, hit.at)):
            continue
        if holds(cue, hit):
            seen.add((id(cue), hit.at))
            sure = _prominence(reply, cue, hit.at) >= cue.sure
            yield Finding(cue, hit.at, hit.matched, sure)


def _prominence(reply: Reply, cue: Cue, at: int) -> int:
    """The sentence's prominence for this cue.

    A report of work often ends with a paragraph of praise. So a gap or a failure that it admits
    earlier counts as much as one in its last paragraph.
    """
    level = reply.levels[at]
    if level != IN_PROSE or not reply.reports_work or at == 0:
        return level
    # A failure that comes before the last report of work is the one that was repaired.
    is_admitted = cue.kind == "deferred" or (cue.kind == "failing" and at >= reply.last_work)
    return AT_END if is_admitted else level


def _itemised(reply: Reply, lead: Finding) -> list[Finding]:
    """The items of a list that a sentence such as "Three things remain:" introduces."""
    items = items_under(reply.sentences, lead.at) if reply.sentences[lead.at].leads else []
    if len(items) < 2:
        return []
    if lead.cue.itemises:
        return _each_item(reply, lead, items)
    # Whole questions are answered one by one. The options after "Shall I:" are not.
    heads = [reply.sentences[item.start] for item in items]
    whole = all(head.asks and head.size > policy.SLIGHT_STEP for head in heads)
    if whole and reply.sentences[lead.at].size > policy.SLIGHT_STEP:
        return _each_item(reply, lead._replace(cue=policy.QUESTION), items)
    return []


def _each_item(reply: Reply, heading: Finding, items: list[range]) -> list[Finding]:
    return [
        heading._replace(at=item.start, under=heading.at, covers=item.stop - 1)
        for item in items
        if not _is_closed(reply, item.start)
    ]


def _by_form(reply: Reply, titles: set[int]) -> Iterator[Finding]:
    for at in reply.spoken:
        sentence = reply.sentences[at]
        if sentence.role == UNTICKED and starts_line(reply.sentences, at):
            yield Finding(policy.UNTICKED, at, "[ ]", True)
        if sentence.asks and at not in titles:
            asked = is_put_to_user(reply, at)
            if asked is not False:
                yield Finding(policy.QUESTION if asked else policy.MUSING, at, "?", bool(asked))
    for at, status in open_rows(reply):
        yield Finding(policy.OPEN_ROW, at, status, False)


def _under_headings(reply: Reply) -> tuple[list[Finding], set[int]]:
    """The items under headings that name loops, and the sentences that are only such headings."""
    found: list[Finding] = []
    titles: set[int] = set()
    covered = -1
    for at in reply.spoken:
        label, rest = label_of(reply.sentences[at])
        heading = _heading(reply, at, label) if label and at > covered else None
        if not heading:
            continue
        cue, phrase = heading
        sure, table = reply.levels[at] >= cue.sure, reply.tables[at]
        if rest:
            if table.has(table.language.nothing, sentence_of(rest)):
                titles.add(at)
            else:
                found.append(Finding(cue, at, phrase, sure))
            continue
        items = items_under(reply.sentences, at)
        if not items:
            continue
        titles.add(at)
        if not sure or cue.together or _is_procedure(reply, cue, items):
            if not reply.has("nothing", items[0].start):
                found.append(Finding(cue, at, phrase, sure, covers=items[-1].stop - 1))
        else:
            found += _each_item(reply, Finding(cue, at, phrase, True), items)
        covered = items[-1].stop - 1 if sure else covered
    return found, titles


def _heading(reply: Reply, at: int, label: str) -> tuple[Cue, str] | None:
    """The first row of the table that this heading fits."""
    table = reply.tables[at]
    fits = [
        (cue, hit.matched)
        for cue, span in table.headings.find(sentence_of(label), reply.levels[at])
        if holds(cue, hit := Hit(reply, at, span))
    ]
    return min(fits, key=lambda fit: table.language.headings.index(fit[0]), default=None)


def _is_procedure(reply: Reply, cue: Cue, items: list[range]) -> bool:
    """Whether the items are numbered steps for the user, too slight to be closed one by one."""
    heads = [reply.sentences[item.start] for item in items]
    slight = sum(head.size for head in heads) <= policy.SLIGHT_STEP * len(heads)
    return cue.kind == "handoff" and len(items) > 1 and heads[0].numbered and slight


def _is_closed(reply: Reply, at: int) -> bool:
    """Whether an item under an open heading is ticked, is "None", or is only polite."""
    sentence = reply.sentences[at]
    ticked = sentence.text.lstrip("*").startswith(("✅", "✔", "✓", "~~", "[x]", "[X]"))
    return ticked or at in reply.polite or reply.has("nothing", at)


def _standing(reply: Reply, findings: list[Finding]) -> Iterator[Finding]:
    withdrawn = reply.last("withdrawn")
    signed_off = reply.last("signed-off")
    if signed_off < len(reply.sentences) - 2:
        signed_off = -1  # It speaks for one point, and not for the whole reply.
    for finding in findings:
        kind, at = finding.cue.kind, finding.at
        if at < withdrawn <= at + 2 and kind in ("question", "handoff"):
            continue
        if at >= signed_off:
            yield finding
        elif finding.sure and kind not in ("question", "waiting"):
            yield finding  # A sign-off drops an offer, but not a stated task or failure.
