"""Showing a long text in the user's pager."""

import os
import shlex
import signal
import subprocess
import sys


def page(text: str, lines_to_skip: int = 0) -> bool:
    """Return False if there is no pager that can do it, and the caller has to print the text."""
    try:
        argv = shlex.split(os.environ.get("PAGER", "less"), posix=sys.platform != "win32")
    except ValueError:
        return False
    if not argv or os.environ.get("TERM") == "dumb" or not sys.stdin.isatty():
        return False
    name = os.path.basename(argv[0])
    if name == "less":
        argv.append("-R")  # Otherwise it would spell out the colours.
    if lines_to_skip and name not in ("less", "more", "most"):
        text = text.split("\n", lines_to_skip)[-1]
    elif lines_to_skip:
        argv.append(f"+{lines_to_skip + 1}")
    try:
        pager = subprocess.Popen(argv, stdin=subprocess.PIPE)
    except OSError:
        return False
    # In a pager, Ctrl-C only stops a search. If we ended, the shell would fight it for the keys.
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        pager.communicate(text.encode(sys.stdout.encoding or "utf-8", "replace"))
    finally:
        signal.signal(signal.SIGINT, before)
    return True
