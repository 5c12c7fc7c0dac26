"""A reply, taken apart: its sentences, their languages and prominence, and what it reports."""

from typing import NamedTuple

from openloops.core.closing import policy
from openloops.core.closing.detect import languages_of
from openloops.core.closing.matching import Span, table_for
from openloops.core.closing.sentences import (
    HEADING,
    PROSE,
    VERBATIM,
    Sentence,
    sentence_of,
    split_sentences,
)
from openloops.core.closing.table import ANYWHERE, AT_END, IN_BODY, IN_BRIEF, IN_PROSE, Cue, Done
from openloops.core.closing.words import CODE, MARKS, QUOTE

# How many words on each side of a match a guard can see. The bound keeps time linear.
_CONTEXT = 40


class Hit(NamedTuple):
    """A match of a pattern, as a guard sees it."""

    reply: "Reply"
    at: int  # Which sentence it is in.
    span: Span

    @property
    def sentence(self) -> Sentence:
        return self.reply.sentences[self.at]

    @property
    def before(self) -> str:
        """The text of the sentence before the match."""
        words, first = self.span.words, self.span.first
        return " ".join(words[max(0, first - _CONTEXT) : first])

    @property
    def matched(self) -> str:
        words = self.span.words[self.span.first : self.span.last + 1]
        return " ".join("…" if w in (CODE, QUOTE) else w for w in words if w not in MARKS)

    @property
    def after(self) -> str:
        """The text of the sentence after the match."""
        return " ".join(self.span.words[self.span.last + 1 : self.span.last + 1 + _CONTEXT])


class Reply:
    """Everything that is known of a reply before its loops are looked for."""

    def __init__(self, text: str, prompt: str = ""):
        self.lines = text.splitlines()
        self.prompt = prompt
        self.sentences = split_sentences(text)
        # The sentences that are the agent's own prose.
        self.spoken = [at for at, sentence in enumerate(self.sentences) if sentence.words]
        self.tables = [table_for(name) for name in languages_of(self.sentences)]
        self.in_manual = [False] * len(self.sentences)
        roles = [sentence.role for sentence in self.sentences]
        starts = (n for n in range(1, len(roles)) if roles[n] == VERBATIM != roles[n - 1])
        self._last_code = max(starts, default=-1)
        self.levels = self._prominences()
        self.matches: list[tuple[Cue, Hit]] = []  # Their guards have not been asked yet.
        self.reports: list[tuple[Done, Hit]] = []
        self.polite: set[int] = set()  # Sentences that end in a generic offer of help.
        for at in self.spoken:
            self._match(at)
        work = {hit.at for done, hit in self.reports if _shows_work(done, hit)}
        self.last_work = max(work, default=-1)
        self.last_repair = self.last("fixed", "passing")
        own_work = self._changes_among(work)
        # One past tense deep in a discussion does not make it a report of work.
        self.reports_work = len(own_work) >= policy.MANY_REPORTS or any(
            at < policy.OPENING for at in own_work
        )

    def _changes_among(self, work: set[int]) -> set[int]:
        """Of the sentences that report work, those that report a change that the agent made."""
        changes = {at for at in work if not self.has("groundwork", at)}
        if not changes or not self._was_asked_to_inspect():
            return changes
        # A review lists what somebody else changed, in the same words. So a change is the agent's
        # own only if it is plainly reported, and opens the reply or says "I".
        changes &= {hit.at for done, hit in self.reports if done.rule in ("done", "fixed")}
        return {at for at in changes if at == 0 or self.has("personal", at)}

    def _was_asked_to_inspect(self) -> bool:
        table = self.tables[self.spoken[0]]
        start = sentence_of(self.prompt[: policy.LONGEST_TEXT])
        return table.has(table.language.inspection, start)

    def last(self, *rules: str) -> int:
        """The last sentence that reports one of these outcomes, or -1."""
        return max((hit.at for done, hit in self.reports if done.rule in rules), default=-1)

    def has(self, field: str, at: int) -> bool:
        """Whether a sentence holds one of the patterns in this field of its language's table."""
        table = self.tables[at]
        return table.has(getattr(table.language, field), self.sentences[at])

    def _match(self, at: int) -> None:
        sentence = self.sentences[at]
        found = self.tables[at].cues.find(sentence, self.levels[at])
        hits = [(row, Hit(self, at, span)) for row, span in found]
        polite = [hit.span.start for row, hit in hits if row.rule == "courtesy" and holds(row, hit)]
        if polite:
            self.polite.add(at)
            end = min(polite) + 1
            hits = [(row, hit) for row, hit in hits if hit.span.stop <= end]
        for row, hit in hits:
            if isinstance(row, Cue):
                self.matches.append((row, hit))
            elif row.rule != "courtesy" and not sentence.asks and holds(row, hit):
                self.reports.append((row, hit))

    def _stands_out(self, at: int) -> bool:
        """Whether a sentence says "I" or "you", or introduces the last code block of the reply."""
        return at + 1 == self._last_code or self.has("personal", at)

    def _prominences(self) -> list[int]:
        """For each sentence, one of the levels that `table.py` names."""
        sentences, spoken = self.sentences, self.spoken
        if len(spoken) <= policy.TERSE:
            return [IN_BRIEF] * len(sentences)
        at_end = IN_BRIEF if len(spoken) <= policy.ENDING else AT_END
        near_end = sentences[spoken[-policy.ENDING :][0]].line
        first_line, last_block = sentences[spoken[0]].line, sentences[spoken[-1]].block
        levels, noted, manual = [ANYWHERE] * len(sentences), False, False
        for at in spoken:
            sentence = sentences[at]
            late, last = sentence.line >= near_end, sentence.block == last_block
            if sentence.role in (PROSE, HEADING):
                noted = self.has("notes", at)
                manual = sentence.leads and self.has("manuals", at)
                if late and (last or noted):
                    levels[at] = at_end
                elif late or noted or sentence.line == first_line or self._stands_out(at):
                    levels[at] = IN_PROSE
                else:
                    levels[at] = IN_BODY
            elif manual:
                self.in_manual[at] = True
            elif noted or self.has("personal", at):
                levels[at] = at_end if noted and last else IN_PROSE
            elif late:
                levels[at] = IN_BODY
        return levels


def holds(row: Cue | Done, hit: Hit) -> bool:
    """Whether none of a row's guards voids its match."""
    return not any(guard(hit) for guard in row.unless)


def _shows_work(done: Done, hit: Hit) -> bool:
    return hit.at < policy.OUTCOMES[done.rule].shows_work_within
