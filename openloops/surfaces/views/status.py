from time import time

from openloops.core.text import counted
from openloops.core.times import age
from openloops.surfaces.call import Call
from openloops.tools.status import Status


def status(result: Status, call: Call) -> None:
    def line(label: str, text: str) -> None:
        if text:
            call.screen.line(f"{label:14}{text}")

    def count(number: int | None) -> str:
        if number is None:
            return "?"
        return str(number) if result["complete"] else f"{number}+"

    synced_at = result["cache_mtime"]
    synced = f"{age(time() - synced_at)} ago" if synced_at else "never"
    line("source", result["source"])
    line("digests", ", ".join(f"{count(n)} {state}" for state, n in result["digests"].items()))
    line("sessions", f"{counted(result['sessions_on_disk'], 'transcript')} on disk")
    line("retained", f"{count(result['retained'])} whose transcripts are gone")
    line("digest store", result["store"])
    line("cache", f"{result['cache_file']} ({synced})")
    line("transcripts", ", ".join(result["roots"]))
    line("marks", ", ".join(f"{count(n)} {mark}" for mark, n in result["marks"].items() if n))
    if result["scripted"]:
        line("scripted", f"{count(result['scripted'])} driven by a script")
    if withheld := result["withheld"]:
        digests = counted(withheld, "digest")
        cure = "rotate each one that is real (`ol doctor` names them), then run `ol dismiss`"
        line("withheld", f"{digests} with a credential withheld; {cure}")
    if damaged := result["damaged_digests"]:
        line("damaged", f"{counted(len(damaged), 'digest')}; see `ol doctor`")
    if notes := result["notes"]:
        line("notes", f"{counted(len(notes), 'transcript')} skipped or cut short; see `ol doctor`")
