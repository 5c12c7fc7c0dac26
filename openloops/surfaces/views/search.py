"""What `ol search` prints."""

from openloops.core.digest.rows import Row
from openloops.core.search.query import query_of
from openloops.surfaces.call import Call
from openloops.surfaces.screen import Screen, Styled, local_time
from openloops.surfaces.views._rows import INDENT, print_left_out, print_rows
from openloops.tools._results import errors_in

_SPEAKERS = {"user": "you", "agent": "the agent"}


def search(result: list[Row], call: Call) -> None:
    query = query_of(" ".join(call.words))

    def print_passage(screen: Screen, row: Row) -> None:
        parts: list[str | Styled] = []
        for word in row["passage"].split(" "):
            parts += [" ", Styled(word, "yellow" if query.is_hit(word) else "")]
        screen.line(INDENT, *parts[1:], fit=True)
        if row["turn"]:
            place = [f"turn {row['turn']}", _SPEAKERS[row["said_by"]], local_time(row["turn_at"])]
            screen.line(INDENT, Styled(", ".join(filter(None, place)), "dim"))
        if "found_in" in row:
            screen.line(INDENT, Styled(f"in an earlier digest: {row['found_in']}", "dim"))
        elif not row["turn"]:
            screen.line(INDENT, Styled(f"in its digest (`ol show {row['short_id']}`)", "dim"))

    print_rows(call.screen, result, print_passage)
    if not result and errors_in(result):
        call.screen.line("?  no match among the sessions that could be read")
    elif not result:
        call.screen.line("(no session matches)")
    print_left_out(call.screen, result)
    if hit := next((row for row in result if row["turn"]), None):
        command = f"ol show {hit['short_id']} --full --turn {hit['turn']}"
        call.screen.paragraph(f"`{command}` opens a conversation at its match.")
