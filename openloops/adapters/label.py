"""The label under which this machine writes."""

import os
from contextlib import suppress

from openloops.adapters import paths
from openloops.adapters.files import write_whole
from openloops.core.ids import as_label, checked_source


def default_source() -> str:
    """`OPENLOOPS_SOURCE`, else the host name as first seen: hosts get renamed, and a label that
    followed would split the store in two."""
    if chosen := os.environ.get("OPENLOOPS_SOURCE"):
        return as_label(chosen)
    sticky = paths.state_dir() / "source"
    with suppress(FileNotFoundError, NotADirectoryError):
        if saved := sticky.read_text("utf-8-sig", "replace").strip():
            return as_label(saved)
    import socket

    label = as_label(socket.gethostname().partition(".")[0])
    with suppress(OSError):  # the next run tries again
        write_whole(sticky, label.encode())
    return label


def known_source() -> str:
    """This machine's label, or "" if it has not been given one yet."""
    if chosen := os.environ.get("OPENLOOPS_SOURCE"):
        return as_label(chosen)
    with suppress(OSError):
        if saved := (paths.state_dir() / "source").read_text("utf-8-sig", "replace").strip():
            return as_label(saved)
    return ""


def source_or_default(source: str | None) -> str:
    return checked_source(source) if source else default_source()
