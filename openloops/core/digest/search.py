"""The part of a digest that is searched: the session's words, without the digest's own."""

from openloops.core.digest import header, sections
from openloops.core.text import regex

# Only these fields of the header are searched, and only their values.
_FIELDS = ("left_open", "title", "ai_title", "project", "cwd", "branches", "later_branches")
# Lines that start like this are ours and not the session's. They would match in every digest.
_BOILERPLATE = (
    *(f"## {heading}".lower() for heading in sections.HEADINGS),
    "- resume: `",
    "- directory: ",
    "rule: `",
    "**open** ",
    "**archive** ",
    "*... clipped",
    "> **what this is.**",
    "*no verify predicate",
    "cues that decided it",
)
_BEFORE_A_LOOP = r"\n- `\.\d+` \w+, [\w-]+, by rule `[\w-]+`: "


def searched_text(digest: str) -> str:
    """The body comes first and its title last, since they make the best and the worst passage."""
    fields, body = header.split(digest.replace("\r\n", "\n"))
    body = regex(_BEFORE_A_LOOP).sub("\n", _without_activity(body))
    lines = [line for line in body.split("\n") if not line.lower().startswith(_BOILERPLATE)]
    lines.sort(key=lambda line: line.startswith("# "))
    return "\n".join([*lines, *(fields.get(name, "") for name in (*_FIELDS, "session"))])


def _without_activity(body: str) -> str:
    """The last section is for the rules. Its times and its words would match in most digests."""
    start = body.rfind(f"\n## {sections.ACTIVITY}")
    return body[:start] if start > body.rfind(f"\n## {sections.POINTERS}") else body
