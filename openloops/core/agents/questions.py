"""The wording of a question or a plan that an agent put to the user through a tool."""

import re
from typing import Any

from openloops.core.transcript.records import list_at, text_at


def worded(questions: list[Any]) -> str:
    """Each question with its options, as in "Which database? (Postgres / SQLite)"."""
    return " ".join(filter(None, map(_with_options, questions)))


def _with_options(question: Any) -> str:
    words = text_at(question, "question") or text_at(question, "title")
    labels = [text_at(one) or text_at(one, "label") for one in list_at(question, "options")]
    return f"{words} ({' / '.join(labels)})" if labels else words


def plan_question(plan: str) -> str:
    """A request to approve a plan. Lists show only its first paragraph, so that names the plan."""
    plan = plan.strip()
    return f"Approve this plan? {plan_heading(plan)}\n\n{plan}".strip()


def plan_heading(plan: str) -> str:
    """The first of its opening lines that says more than "Plan"."""
    for line in plan.split("\n", 9):
        if heading := re.sub(r"^[#\s]*(?:Plan\b:?)?\s*", "", line):
            return heading
    return ""
