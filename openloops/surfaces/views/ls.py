from openloops.core.digest.rows import Row
from openloops.surfaces.call import Call
from openloops.surfaces.views._rows import print_left_out, print_rows


def ls(result: list[Row], call: Call) -> None:
    print_rows(call.screen, result)
    if not result:
        call.screen.line("(no digests)")
    print_left_out(call.screen, result)
