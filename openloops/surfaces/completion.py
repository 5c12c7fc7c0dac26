"""Shell completion, through argcomplete."""

import argparse
from collections.abc import Iterable
from typing import Any

import argcomplete

from openloops.adapters.store import store_of
from openloops.core.digest.filters import CONFIDENCES, LISTS
from openloops.core.ids import KINDS, short_ids
from openloops.tools import _catalog

_FIXED = {"kind": KINDS, "state": LISTS, "confidence": CONFIDENCES}


def complete(parser: argparse.ArgumentParser) -> None:
    """Answer the shell, and exit."""
    argcomplete.autocomplete(parser, default_completer=_values)  # type: ignore[arg-type]


def _values(prefix: str, action: argparse.Action, **_: Any) -> Iterable[str]:
    store = store_of(None)
    if action.metavar == "ID":
        shorts = short_ids(map(_catalog.session_of, store.keys()))
        return [short if short.startswith(prefix) else whole for whole, short in shorts.items()]
    if action.dest in ("project", "source"):
        return {row[action.dest] for row in _catalog.rows_of(store, store.keys())} - {""}
    if action.metavar == "FILE":
        return argcomplete.FilesCompleter()(prefix)
    return _FIXED.get(action.dest, ())


def shell_code(shell: str) -> str:
    return str(argcomplete.shellcode(["ol"], shell=shell, use_defaults=False))
