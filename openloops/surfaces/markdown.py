"""Prints a digest's markdown on a terminal without losing any of a session's characters.

Sessions quote commands and paths outside code spans too. CommonMark would read the stars of
`build/**/*.o`, the underscores of `__pycache__` and the backslashes of a Windows path as markup,
and drop them. So only emphasis that is plainly meant as such is rendered.
"""

import re
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from rich.console import Console
from rich.markdown import Markdown

from openloops.surfaces.screen import Screen

# Each of these rules removes characters. `entity` would also turn `&#27;` into an escape.
_LOSSY_RULES = ["emphasis", "escape", "entity", "image", "link", "reference", "lheading"]
# Stars count only around words: after a space, and before a space or a mark of punctuation.
_EMPHASIS = re.compile(r"(?<![^\s(])(\*\*?)(?=[\w`…])([^*\n]{1,500})(?<![\s/])\1(?![^\s.,:;!?)])")


def print_markdown(screen: Screen, text: str) -> None:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable(_LOSSY_RULES)
    parser.inline.ruler.push("plain_emphasis", _plain_emphasis)
    page = Markdown("", hyperlinks=False)
    page.parsed = parser.parse(text)
    # The output may be collected for a pager, and still end up on the terminal.
    colours: Literal["auto"] | None = "auto" if screen.colour else None
    Console(width=screen.width, color_system=colours, force_terminal=screen.colour).print(page)


def _plain_emphasis(state: StateInline, only_checking: bool) -> bool:
    """A rule for markdown-it, which returns whether it consumed the text at `state.pos`."""
    match = _EMPHASIS.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not only_checking:
        tag = "strong" if match[1] == "**" else "em"
        end = state.posMax
        state.pos, state.posMax = match.span(2)
        state.push(f"{tag}_open", tag, 1)
        state.md.inline.tokenize(state)
        state.push(f"{tag}_close", tag, -1)
        state.posMax = end
    state.pos = match.end()
    return True
