from time import time

from openloops.core.text import counted
from openloops.core.times import age
from openloops.surfaces.call import Call
from openloops.tools.status import Status


def status(result: Status, call: Call) -> None:
    synced_at, retained = result["cache_mtime"], result["retained"]
    synced = f"{age(time() - synced_at)} ago" if synced_at else "never"
    lines = {
        "source": result["source"],
        "digests": ", ".join(f"{n} {state}" for state, n in result["digests"].items()),
        "sessions": f"{counted(result['sessions_on_disk'], 'transcript')} on disk",
        "retained": f"{'?' if retained is None else retained} whose transcripts are gone",
        "digest store": result["store"],
        "cache": f"{result['cache_file']} ({synced})",
        "transcripts": ", ".join(result["roots"]),
        "marks": ", ".join(f"{n} {mark}" for mark, n in result["marks"].items() if n),
        "scripted": result["scripted"] and f"{result['scripted']} driven by a script",
        "withheld": result["withheld"]
        and f"{counted(result['withheld'], 'digest')} with a credential withheld; see `ol doctor`",
        "damaged": result["damaged_digests"]
        and f"{counted(len(result['damaged_digests']), 'digest')}; see `ol doctor`",
        "notes": result["notes"]
        and f"{counted(len(result['notes']), 'transcript')} skipped or cut short; see `ol doctor`",
    }
    for label, value in lines.items():
        if value:
            call.screen.line(f"{label:14}{value}")
