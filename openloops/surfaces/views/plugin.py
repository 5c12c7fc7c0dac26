"""What `ol install-plugin` did, or would do."""

import shlex

from openloops.surfaces.call import Call
from openloops.surfaces.screen import Styled
from openloops.tools.plugin import PluginChange

_VERBS = {"install": "Installed", "update": "Updated", "remove": "Removed"}


def install_plugin(result: PluginChange, call: Call) -> None:
    screen, change = call.screen, result["change"]
    name = f"the Claude Code plugin {result['version']}".strip()
    if change == "none":
        state = "is installed and current" if result["version"] else "is not installed"
        screen.line(f"Nothing to do: {name} {state}.")
    else:
        screen.line(f"{_VERBS[change]} {name}." if result["done"] else f"Would {change} {name}.")
        rows = [("folder", result["folder"]), ("uses", shlex.join(result["program"]))]
        if not result["done"]:
            rows += [
                ("deletes" if change == "remove" else "writes", one) for one in result["files"]
            ]
            rows += [("runs", shlex.join(command)) for command in result["commands"]]
        for label, value in rows:
            if value:
                screen.line(Styled(f"  {label:9}", "dim"), value)
        if result["done"]:
            screen.line("It takes effect in new sessions, and in a running one on /reload-plugins.")
    for warning in result["warnings"]:
        screen.note(warning)
