"""The few sorts of loop that are worth carrying: concrete prerequisites and risks."""

from typing import NamedTuple

from openloops.core.closing import ReplyLoop
from openloops.core.loops.carry.clauses import Clause, clauses_of, folded, variables_in
from openloops.core.loops.carry.vocabulary import Vocabularies
from openloops.core.loops.loop import MUST
from openloops.core.text import regex


class Matter(NamedTuple):
    name: str
    topic: str
    what: str  # Completes "an earlier turn ...".
    noun: str  # The field of a `Vocabulary` with the words that name it.
    verb: str = ""  # The field with the words for doing it, if it is one definite act.


ROTATION = Matter("rotation", "secret", "left a credential to replace", "secrets", "rotating")
SECRET = Matter("secret", "secret", "left a secret or a setting to fill in", "secrets", "setting")
MIGRATION = Matter("migration", "migrate", "left a migration to run", "migrations", "running")
DEPLOYMENT = Matter("deployment", "deploy", "left something to deploy", "deploying", "deploying")
RISK = Matter("risk", "security", "warned of a risk", "risks")
UNBUILT = Matter("not-built", "not-built", "left a part of the work unbuilt", "unbuilt")
DECISION = Matter("decision", "decision", "put a decision under a heading", "decisions")
PREREQUISITE = Matter("prerequisite", "", "left a step that the work depends on", "prerequisites")

_BY_TOPIC = {matter.topic: matter for matter in (SECRET, MIGRATION, RISK)}
# A loop that one of these rules found is worth carrying, whatever its words are.
_BY_RULE = {
    "prerequisite": PREREQUISITE,
    "your-steps": PREREQUISITE,
    "before-shipping": PREREQUISITE,
    "not-built": UNBUILT,
}
# The steps of one option among several are not owed, since the user may have taken another.
_ONE_OF_SEVERAL = r"(?i)\W*(?:option|opci[oó]n|op[cç][aã]o|вариант|方案|方法) ?[1-9a-d]\b"
_LONGEST_HEADING = 160  # In characters.
_PLAIN_SIGNS = ("deploying", "risks", "unbuilt", "prerequisites", "deadlines")
_ALL_SIGNS = {*_PLAIN_SIGNS, "decisions", "secrets", "migrations"}


def may_matter(reply: str, language: Vocabularies) -> bool:
    """Whether a reply is worth reading. Most are not, and this costs far less than reading one."""
    return any(_line_may_matter(line.strip(), language) for line in reply.splitlines() if line)


def _line_may_matter(line: str, language: Vocabularies) -> bool:
    signs = language.may_have(line)
    signs = _ALL_SIGNS if signs is None else signs
    fields = [field for field in _PLAIN_SIGNS if field in signs]
    is_heading = line.startswith("#") or line.endswith((":", "：", "**"))
    if is_heading and "decisions" in signs and len(line) <= _LONGEST_HEADING:
        fields.append("decisions")
    has_noun = "secrets" in signs or "migrations" in signs or variables_in(line)
    if not fields and not has_noun:
        return False
    words = Clause(folded(line), language)
    if words.has(*fields):
        return True
    if not has_noun:
        return False
    # Most lines with a key and a verb only report a change, as "Added a key" does.
    asked = Clause(language.pattern("reported").sub("", words.text), language)
    return act_in(line, asked) is not None


def matter_of(said: ReplyLoop, language: Vocabularies) -> Matter | None:
    """Why a loop is worth carrying, or None if the conversation's going on is the end of it.

    A loop about several things has no topic, so its words are looked at too.
    """
    if not said.sure or said.weight != MUST or said.kind == "waiting":
        return None
    if said.kind == "question" and said.heading:
        return DECISION
    if regex(_ONE_OF_SEVERAL).match(said.text):
        return None
    words = Clause(folded(said.text), language)
    # A finding or a failure that mentions a key and a common verb is not an order to set one.
    is_order = said.kind in ("handoff", "question") or said.topic or words.has("rotating")
    if matter := (is_order and act_in(said.text, words)) or _BY_TOPIC.get(said.topic):
        return matter
    if words.has("risks"):
        return RISK
    if said.rule in _BY_RULE and not words.has("trying"):
        return _BY_RULE[said.rule]
    if said.kind == "handoff":
        if said.topic == "deploy" or words.has("deploying"):
            return PREREQUISITE if words.has("deadlines") else DEPLOYMENT
        is_needed = words.has("prerequisites", "deadlines")
    elif said.rule == "next-steps" and words.has("prerequisites"):
        is_needed = True
    elif words.has("unbuilt") and (said.topic == UNBUILT.topic or not words.has("trying")):
        return UNBUILT
    else:
        # The items of a review are too many, and are worked through under other words.
        is_needed = said.kind == "deferred" and not said.heading and words.has("deadlines")
    return PREREQUISITE if is_needed and not words.has("trying") else None


def act_in(text: str, words: Clause) -> Matter | None:
    """The definite act that a loop's text asks for, if any.

    Most of these verbs are common, so their noun has to stand in the same clause.
    """
    variables = variables_in(text)
    has_noun = variables or words.has("secrets", "migrations")
    if not has_noun or not words.has("rotating", "changing", "setting", "running"):
        return None
    if words.has("rotating") and (variables or words.has("secrets")):
        return ROTATION
    for clause in clauses_of(words.text, words.language):
        if clause.has("secrets") or any(name in clause.text for name in variables):
            if clause.has("setting"):
                return SECRET
            if clause.has("changing"):
                return ROTATION
        if clause.has("migrations") and clause.has("running"):
            return MIGRATION
    return None
