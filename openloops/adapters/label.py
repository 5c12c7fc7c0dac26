"""The label under which this machine writes, and whether another machine uses it too.

Machines can share one data folder because each writes only under its own label.
"""

import os
from contextlib import suppress
from pathlib import Path

from openloops.adapters import paths
from openloops.adapters.files import entries, write_whole
from openloops.core.errors import Problem, problem
from openloops.core.ids import STATES, as_label, checked_source, split_key

# A new label ends in this many digits of the machine's id, since host names are often the same.
_SUFFIX_LENGTH = 6


def default_source() -> str:
    """This machine's label: `OPENLOOPS_SOURCE`, or else one made from the host name.

    It is saved when it is first made. Hosts get renamed, and a label that followed would split the
    store in two.
    """
    if label := known_source():
        return label
    import socket

    host = as_label(socket.gethostname().partition(".")[0])
    label = host if _was_ours(host) else as_label(f"{host}-{_machine_id()[:_SUFFIX_LENGTH]}")
    with suppress(OSError):  # The next run arrives at the same label, and tries again.
        write_whole(paths.state_dir() / "source", label.encode())
    return label


def known_source() -> str:
    """This machine's label, or "" if it has not been given one yet."""
    label = os.environ.get("OPENLOOPS_SOURCE") or _saved("source")
    return as_label(label) if label else ""


def source_or_default(source: str | None) -> str:
    return as_label(checked_source(source)) if source else default_source()


def _saved(name: str) -> str:
    try:
        return (paths.state_dir() / name).read_text("utf-8-sig", "replace").strip()
    except OSError:
        return ""


def _was_ours(label: str) -> bool:
    """Whether this machine wrote under a label before its state folder was lost.

    Earlier releases took the bare host name, and did not record which machine that was.
    """
    from openloops.adapters.transcripts.find import find_transcripts

    if machines := _machines_using(label):
        return _machine_id() in machines
    sessions = set()
    for state in STATES:
        with suppress(OSError):
            for entry in entries(paths.data_dir() / "digests" / label / state):
                sessions.add(split_key(f"{label}/{state}/{entry.name}").session)
    return bool(sessions) and not sessions.isdisjoint(find_transcripts().sessions)


def _machine_id() -> str:
    """An id for this user's account on this machine. It is a hash, and reveals nothing of either.

    It is saved, so that it moves with the label to a new machine. It is not random, so that
    deleting the state folder does not change it.
    """
    saved = _saved("machine")
    if len(saved) == 16 and set(saved) <= set("0123456789abcdef"):
        return saved
    from hashlib import sha256

    home = Path.home()
    facts: list[object] = [str(home)]
    with suppress(OSError):
        facts.append(home.stat().st_ino)
    with suppress(OSError):
        facts.append(Path("/etc/machine-id").read_bytes())
    made = sha256(ascii(facts).encode()).hexdigest()[:16]
    with suppress(OSError):
        write_whole(paths.state_dir() / "machine", made.encode(), durable=False)
    return made


def _claims_folder(label: str) -> Path:
    """The folder with an empty file for each machine that writes under the label.

    Each machine has a file of its own, so git never has to merge one.
    """
    return paths.data_dir() / "machines" / label


def _machines_using(label: str) -> set[str]:
    try:
        names = [entry.name for entry in entries(_claims_folder(label))]
    except OSError:
        return set()
    # Anything after the id was added by a sync program, to a conflict copy.
    return {name[:16] for name in names if name[:16].isalnum()}


def is_ours(label: str) -> bool:
    """Whether this machine writes under a label, or once did."""
    return label.lower() == known_source() or _machine_id() in _machines_using(label.lower())


def claim(label: str) -> None:
    """Record in the data folder that this machine writes under a label."""
    file = _claims_folder(label) / _machine_id()
    with suppress(OSError):  # It only serves a warning, so it must not fail the sync.
        if not file.exists():
            write_whole(file, b"", durable=False)


def sharing_problem(label: str) -> Problem | None:
    """What to tell the user if another machine writes under this label too."""
    machines = _machines_using(label)
    others = sorted(machines - {_machine_id()}) if machines else []
    if not others:
        return None
    return problem(
        f"another machine also writes under the label {label}",
        "each can overwrite the other's digests and marks",
        f"put a new label in {paths.state_dir() / 'source'} or OPENLOOPS_SOURCE on one of them, or "
        f"delete {_claims_folder(label) / others[0]} if that machine is no longer in use",
    )
