"""The operations. `TOOLS` is the one list of them, and every surface is built from it.

Each returns plain, JSON-ready data. A result with `errors`, or with an `error`, says that
something could not be done or checked. Operations load on first use, so that a command pays
for no other.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple


class Entry(NamedTuple):
    module: str
    reads: bool = False  # changes nothing of the user's, so a model may call it


ENTRIES = {
    "brief": Entry("brief"),
    "sync": Entry("sync"),
    "ls": Entry("ls", reads=True),
    "show": Entry("ls", reads=True),
    "search": Entry("search", reads=True),
    "status": Entry("status", reads=True),
    "done": Entry("marks"),
    "reopen": Entry("marks"),
    "snooze": Entry("marks"),
    "resume": Entry("resume"),
    "owed": Entry("owed", reads=True),
    "blocked": Entry("blocked", reads=True),
    "loop_report": Entry("repeats", reads=True),
    "loop_status": Entry("repeats", reads=True),
    "loop_pane": Entry("repeats"),
    "loop_reset": Entry("repeats"),
    "install_job": Entry("job"),
    "uninstall_job": Entry("job"),
    "job_status": Entry("job", reads=True),
    "install_plugin": Entry("plugin"),
    "hook": Entry("plugin"),
    "doctor": Entry("doctor"),
    "dashboard": Entry("dashboard"),
    "mcp": Entry("mcp"),
    "demo": Entry("demo"),
}

TOOLS: list[Callable[..., Any]]


def load(name: str) -> Callable[..., Any]:
    operation: Callable[..., Any] = getattr(
        import_module(f"{__name__}.{ENTRIES[name].module}"), name
    )
    return operation


def __getattr__(name: str) -> Any:
    if name == "TOOLS":
        return [load(name) for name in ENTRIES]
    if name in ENTRIES:
        return load(name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
