"""Shell completion, through argcomplete."""

import argparse
from collections.abc import Iterable
from typing import Any

import argcomplete

from openloops.adapters.store import DigestStore, store_of
from openloops.core.digest.filters import ALL, CONFIDENCES, LISTS
from openloops.core.ids import KINDS, SHORT_ID, alias, named_by, short_ids
from openloops.core.loops.join import STATES
from openloops.core.loops.loop import WEIGHTS
from openloops.tools import _catalog
from openloops.tools._records import load_records

_FIXED = {"kind": KINDS, "state": LISTS, "confidence": CONFIDENCES, "weight": WEIGHTS}


def complete(parser: argparse.ArgumentParser) -> None:
    """Answer the shell, and exit."""
    argcomplete.autocomplete(parser, default_completer=_values)  # type: ignore[arg-type]


def _values(
    prefix: str, action: argparse.Action, parser: argparse.ArgumentParser, **_: Any
) -> Iterable[str]:
    store = store_of(None)
    if action.metavar == "ID":
        return _ids(prefix, store)
    if action.dest in ("project", "source"):
        return {row[action.dest] for row in _catalog.select(store)} - {""}
    if action.metavar == "FILE":
        return argcomplete.FilesCompleter()(prefix)
    if action.dest == "state" and parser.prog.endswith(" loops"):
        return (*STATES, ALL)
    return _FIXED.get(action.dest, ())


def _ids(prefix: str, store: DigestStore) -> list[str]:
    """The ids of sessions, or after a session's id and a dot, those of its loops."""
    shorts = short_ids(map(_catalog.session_of, store.keys()))
    start = prefix.rpartition(".")[0]
    named = named_by(start, shorts) if start else []
    if len(named) == 1 and not named[0].startswith(prefix):
        loops = load_records().loops_of(_catalog.rows_named(store, named))
        return [f"{start}.{one.loop.number}" for one in loops]
    offered = []
    for whole, short in shorts.items():
        names = (short, whole, alias(whole)[:SHORT_ID])
        offered.append(next((name for name in names if name.startswith(prefix)), whole))
    return offered


def shell_code(shell: str) -> str:
    return str(argcomplete.shellcode(["ol"], shell=shell, use_defaults=False))
