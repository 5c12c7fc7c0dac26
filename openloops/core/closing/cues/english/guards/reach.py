"""How far a guard looks. The bounds keep time linear in a sentence of any length."""

from openloops.core.closing.reply import Hit

NEAR, CLAUSE, SENTENCE = 5, 12, 40  # In words, from a match.
TEXT = 600  # In characters, of a prompt or of a sentence as it was written.


def around(hit: Hit) -> list[str]:
    """The words of the match and those on both sides of it."""
    words, first, last = hit.span[:3]
    return words[max(0, first - SENTENCE) : last + SENTENCE]
