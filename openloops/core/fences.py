"""Markdown's code fences, as agents write them in replies.

Issue bodies are not read with this. They decide which command runs, so they get a full CommonMark
parser, which is too slow to import for every sync.
"""


def opening_fence(line: str) -> str:
    """The backticks or tildes with which a stripped line opens a code block, or ""."""
    if not line.startswith(("```", "~~~")):
        return ""
    after = line.lstrip(line[0])
    # A backtick later on the line makes it inline code.
    if "`" in after:
        return ""
    return line[: len(line) - len(after)]


def closes(fence: str, line: str) -> bool:
    """Whether a stripped line ends the code block that `fence` opened."""
    return line.startswith(fence) and not line.strip(fence[0])


def fence_left_open(text: str) -> str:
    """The fence of the code block that `text` ends inside, or ""."""
    if "```" not in text and "~~~" not in text:
        return ""
    fence = ""
    for line in text.split("\n"):
        if not fence:
            fence = opening_fence(line.strip())
        elif closes(fence, line.strip()):
            fence = ""
    return fence
