from openloops.core.text import counted
from openloops.surfaces.call import Call
from openloops.tools.sync import Synced


def sync(result: Synced, call: Call) -> None:
    call.screen.paragraph(sync_line(result), "")
    for warning in result["warnings"]:
        call.screen.note(warning)


def sync_line(result: Synced) -> str:
    stored = "? digests" if result["digests"] is None else counted(result["digests"], "digest")
    return (
        f"{result['source']}: {counted(result['scanned'], 'session')} scanned, "
        f"{counted(result['written'], 'digest')} written, {result['unchanged']} unchanged, "
        f"{result['moved']} moved; {stored} in store."
    )
