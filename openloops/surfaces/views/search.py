"""What `ol search` prints."""

from openloops.core.digest.rows import Row
from openloops.core.digest.search import is_hit, terms
from openloops.surfaces.call import Call
from openloops.surfaces.screen import Screen, Styled
from openloops.surfaces.views._rows import INDENT, print_left_out, print_rows
from openloops.tools._results import errors_in


def search(result: list[Row], call: Call) -> None:
    wanted = terms(" ".join(call.words))

    def print_passage(screen: Screen, row: Row) -> None:
        parts: list[str | Styled] = []
        for word in row["passage"].split(" "):
            parts += [" ", Styled(word, "yellow" if is_hit(word, wanted) else "")]
        screen.line(INDENT, *parts[1:], fit=True)
        if "found_in" in row:
            screen.line(INDENT, Styled(f"in an earlier digest: {row['found_in']}", "dim"))

    print_rows(call.screen, result, print_passage)
    if not result and errors_in(result):
        call.screen.line("?  no match among the digests that could be read")
    elif not result:
        call.screen.line("(no digest matches)")
    print_left_out(call.screen, result)
