from openloops.core.text import counted
from openloops.surfaces.call import Call
from openloops.tools.sync import Synced


def sync(result: Synced, call: Call) -> None:
    call.screen.paragraph(sync_line(result), "")


def sync_line(result: Synced) -> str:
    return (
        f"{result['source']}: {counted(result['scanned'], 'session')} scanned, "
        f"{counted(result['written'], 'digest')} written, {result['unchanged']} unchanged, "
        f"{result['moved']} moved; {counted(result['digests'], 'digest')} in store."
    )
