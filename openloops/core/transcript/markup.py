"""The tags that agents' clients put in plain text. Linear, however many are left unclosed."""

from collections.abc import Iterable


def inside(text: str, tag: str) -> str:
    """The text of the first such element, or ""."""
    return text.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0].strip()


def without_elements(text: str, tags: Iterable[str]) -> str:
    if "</" not in text:
        return text
    for tag in tags:
        if f"</{tag}>" in text:
            *closed, rest = text.split(f"</{tag}>")
            text = "".join(piece.partition(f"<{tag}>")[0] for piece in closed) + rest
    return text
