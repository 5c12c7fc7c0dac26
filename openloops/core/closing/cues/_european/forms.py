"""The rows for what is known more by its form than by its words: menus, keys, grades."""

from openloops.core.closing.cues._european.guards import Guards
from openloops.core.closing.cues._european.wording import Wording
from openloops.core.closing.reply import Hit
from openloops.core.closing.table import IN_BODY, IN_PROSE, NOWHERE, Cue, Done
from openloops.core.text import regex

_GRADES = r"(?:critical|blocker|high|major|medium|p[012])\b"
TEST_OUTPUT = Done(
    "passing", r"\b[1-9]\d* passed\b|CODE(?::| [—→-]+) (?:ok|pass)\b", "`pytest`: OK"
)


def form_rows(wording: Wording, guards: Guards) -> list[Cue]:
    grade = f"(?:{_GRADES}|{wording.words('grave')})"
    return [
        Cue(
            "asks",
            "question",
            "must",
            r"^\W*select(?: an option)?:|\[[a-z]\] continu",
            "Select: [A] `audit` [B] `build`",
            topic="decision",
            sure=IN_BODY,
        ),
        Cue(
            "instruction",
            "handoff",
            "routine",
            r"\b(?:ctrl|strg|cmd) ?\+ ?(?:f5|(?:shift|maj) ?\+ ?r)\b|\bhard refresh\b",
            "Ctrl+F5.",
            topic="try",
            sure=IN_PROSE,
            doubt=IN_BODY,
            unless=(guards.negated, guards.answers_question),
        ),
        Cue(
            "tally",
            "deferred",
            "optional",
            rf"\b\d+(?:/| (?:\w+ )?{wording.words('out-of')} )\d+\b(?!/)",
            "`pytest`: 37/40",
            sure=NOWHERE,
            doubt=IN_BODY,
            unless=(_is_whole, guards.bygone, guards.excused, guards.answers_question),
        ),
        Cue(
            "findings",
            "deferred",
            "must",
            rf"^\W*{grade}(?:\]|:| [-—(]).{{12}}",
            "- [HIGH] `parse` `port` `zero`",
            after_work="optional",
            unless=(guards.repaired, _reports_repairs),
        ),
    ]


def _is_whole(hit: Hit) -> bool:
    """A count of "40 of 40" leaves nothing out, and "1920/1080" counts nothing."""
    part, *_, whole = regex(r"\d{1,9}").findall(hit.matched)
    return int(part) >= int(whole)


def _reports_repairs(hit: Hit) -> bool:
    return hit.reply.reports_work and hit.reply.last("fixed") >= 0
