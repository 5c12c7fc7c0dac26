"""Guards that rest on a language's lexicon. Each returns true to void a match."""

from openloops.core.closing import policy
from openloops.core.closing.cues._european.wording import Wording
from openloops.core.closing.matching import lines_of
from openloops.core.closing.reply import Hit
from openloops.core.closing.sentences import ITEM
from openloops.core.closing.table import ANYWHERE, IN_BODY
from openloops.core.closing.words import folded
from openloops.core.text import regex

# The name of an environment variable, or of the file that holds them.
_SETTING = r"\b[A-Z][A-Z0-9]*_[A-Z0-9_]{2,}\b|\.env\b"
# The rules whose words say that something has yet to be done.
_REQUESTS = ("needs-user", "instruction", "requirement", "leftovers", "not-yet", "advice")
# How much of a prompt is searched for the words that make it a question, in characters.
_PROMPT_OPENING = 120


class Guards:
    """The guards of one language."""

    def __init__(self, wording: Wording):
        words = wording.words
        self._not_before = rf"{words('not')} ?(?:[^ ,;:]+ ){{0,3}}(?:\w\w?')?$|\b0 (?:\w+ )?$"
        self._not_after = rf"^(?: [^ ,;:]+){{0,2}} {words('not-after')}|^: ?0\b"
        self._supposing = rf"{words('supposing')}[^,;:]*$"
        self._condition = rf"^\W*{words('supposing')}"
        self._not_real = rf"{words('not-real')}(?: [^ ,;:]+){{0,2}} $"
        self._purpose = rf"\w,? {words('purpose')} ?$"
        self._bygone = words("bygone")
        self._excused = words("excused")
        self._repaired = words("repaired")
        self._unchanged = words("unchanged")
        self._secret = words("secret")
        self._optional = words("optional")
        self._no_code = words("no-code")
        self._settled = words("settled")
        self._how_to = words("how-to")
        self._enquiry = words("enquiry")
        requests = (wording.statement(rule).patterns for rule in _REQUESTS)
        self._requests = [words("urging"), *("|".join(lines_of(text)) for text in requests)]

    def negated(self, hit: Hit) -> bool:
        """As in "no test fails" and, with the verb first, "you need do nothing"."""
        return self._is_negated(hit.before, hit.after)

    def supposed(self, hit: Hit) -> bool:
        """The match is in a clause that starts with "if", "once" or "so that"."""
        return bool(regex(self._supposing).search(hit.before))

    def conditional(self, hit: Hit) -> bool:
        """The match is what follows from a condition, as in "if it is missing, the call fails"."""
        return bool(regex(self._condition).search(hit.before))

    def not_real(self, hit: Hit) -> bool:
        """As in "will be fixed" and "has to be fixed"."""
        return bool(regex(self._not_real).search(hit.before))

    def states_purpose(self, hit: Hit) -> bool:
        """As in "added a button to revoke a token"."""
        return bool(regex(self._purpose).search(hit.before))

    def bygone(self, hit: Hit) -> bool:
        """The sentence tells how things were before the work."""
        return bool(regex(self._bygone).search(hit.before))

    def excused(self, hit: Hit) -> bool:
        """The sentence says that this was there before, or is meant to be so."""
        return _says(self._excused, hit)

    def repaired(self, hit: Hit) -> bool:
        """The same sentence says that it was put right."""
        text = folded(hit.sentence.text)
        return self._affirms(self._repaired, text)

    def stays_the_same(self, hit: Hit) -> bool:
        """As in "the rest is unchanged"."""
        return _says(self._unchanged, hit)

    def called_optional(self, hit: Hit) -> bool:
        return _says(self._optional, hit)

    def needs_no_checks(self, hit: Hit) -> bool:
        """As in "tests not run: only the docs changed"."""
        return _says(self._no_code, hit)

    def settled_title(self, hit: Hit) -> bool:
        """As in "Problems solved" and "Decisions taken"."""
        return self._affirms(self._settled, hit.before + hit.matched + hit.after)

    def names_no_secret(self, hit: Hit) -> bool:
        return not (_says(self._secret, hit) or regex(_SETTING).search(hit.sentence.text))

    def not_requested(self, hit: Hit) -> bool:
        """Nothing in the sentence says that the step that it names has yet to be taken.

        Looking at the whole sentence spares the patterns every order of verb, object and "must".
        """
        text = folded(hit.sentence.text)
        return not any(self._affirms(request, text) for request in self._requests)

    def answers_how_to(self, hit: Hit) -> bool:
        """The user asked how to do something, so the steps are the answer."""
        return _answers(self._how_to, hit)

    def answers_question(self, hit: Hit) -> bool:
        """The user asked for an explanation, and the reply reports no work."""
        return _answers(self._how_to, hit) or _answers(self._enquiry, hit)

    def _affirms(self, pattern: str, text: str) -> bool:
        return any(
            not self._is_negated(text[: found.start()], text[found.end() :])
            for found in regex(pattern).finditer(text)
        )

    def _is_negated(self, before: str, after: str) -> bool:
        return bool(regex(self._not_before).search(before) or regex(self._not_after).search(after))


def in_list_of_changes(hit: Hit) -> bool:
    """A bullet in a report of work, where "adds a key" can be spelt just as "add a key" is."""
    sentence = hit.sentence
    is_bullet = sentence.role == ITEM and not sentence.numbered
    ends_reply = sentence.block == hit.reply.sentences[-1].block
    level = hit.reply.levels[hit.at]
    return is_bullet and hit.reply.reports_work and level <= (ANYWHERE if ends_reply else IN_BODY)


def result_later(hit: Hit) -> bool:
    """A later sentence says how things now are, so the fix before it was made."""
    return hit.reply.last("changed", "in-place") > hit.at


def tells_result(hit: Hit) -> bool:
    """After a report, "now the form is not lost" is what the work achieved."""
    return 0 < hit.at == hit.reply.last("changed")


def ends_in_question(hit: Hit) -> bool:
    """The reply goes on to ask about it, and that question is the loop."""
    return any(sentence.asks for sentence in hit.reply.sentences[-policy.ENDING :])


def _says(pattern: str, hit: Hit) -> bool:
    return bool(regex(pattern).search(folded(hit.sentence.text)))


def _answers(pattern: str, hit: Hit) -> bool:
    opening = hit.reply.prompt[:_PROMPT_OPENING]
    return not hit.reply.reports_work and bool(regex(pattern).search(folded(opening)))
