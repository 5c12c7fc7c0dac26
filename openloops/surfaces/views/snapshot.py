from typing import Any

from openloops.surfaces.views import Call


def dashboard(result: dict[str, Any], call: Call) -> None:
    call.screen.note(result["error"])
