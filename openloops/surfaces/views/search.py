from openloops.core.digest.rows import Row
from openloops.core.digest.search import is_hit, terms
from openloops.surfaces.call import Call
from openloops.surfaces.screen import Screen, Styled
from openloops.surfaces.views._rows import INDENT, print_left_out, print_rows


def search(result: list[Row], call: Call) -> None:
    wanted = terms(" ".join(call.words))

    def print_passage(screen: Screen, row: Row) -> None:
        words = row["passage"].split(" ")
        styled = (Styled(word, "yellow" if is_hit(word, wanted) else "") for word in words)
        screen.line(INDENT[1:], *(part for word in styled for part in (" ", word)), fit=True)

    print_rows(call.screen, result, print_passage)
    if not result:
        call.screen.line("(no digest matches)")
    print_left_out(call.screen, result)
