from openloops.core.errors import Problem, in_words
from openloops.core.text import counted
from openloops.surfaces.screen import Screen
from openloops.surfaces.views import Call
from openloops.tools.sync import Synced

MOST_PROBLEMS_SHOWN = 20  # a full disk fails once for every session


def sync(result: Synced, call: Call) -> None:
    try:
        call.screen.paragraph(sync_line(result), "")
    finally:  # some are only said once, so a closed pipe must not lose them
        print_problems(call.screen, result["errors"])


def sync_line(result: Synced) -> str:
    return (
        f"{result['source']}: {counted(result['scanned'], 'session')} scanned, "
        f"{counted(result['written'], 'digest')} written, {result['unchanged']} unchanged, "
        f"{result['moved']} moved; {counted(result['digests'], 'digest')} in store."
    )


def print_problems(screen: Screen, problems: list[Problem]) -> None:
    for one in problems[:MOST_PROBLEMS_SHOWN]:
        screen.note(in_words(one))
    if len(problems) > MOST_PROBLEMS_SHOWN:
        screen.note(f"and {len(problems) - MOST_PROBLEMS_SHOWN} more; --json lists them all")
