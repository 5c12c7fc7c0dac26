"""A title for a session that has none of its own."""

from openloops.core.text import one_line


def title_from_prompt(prompt: str) -> str:
    """The start of a prompt; for a plan that the client handed over, the plan's own heading."""
    start = prompt[:2000].removeprefix("Implement the following plan:").lstrip()
    if start.startswith("#"):
        start = start.lstrip("# ").partition("\n")[0].removeprefix("Plan: ")
    return one_line(start)
