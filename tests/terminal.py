"""Running a program on a real pseudo-terminal."""

import os
import subprocess
from contextlib import contextmanager, suppress

import pytest

from tests.support import OL


@contextmanager
def terminal(argv, *, columns=80, lines=40, env=None):
    """The running program, and the descriptor that reads its screen and types to it."""
    termios = pytest.importorskip("termios")
    import fcntl
    import struct

    ours, theirs = os.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", lines, columns, 0, 0))
    # A real pager would wait for a key that no test presses.
    env = {**os.environ, "TERM": "xterm", "PAGER": "cat", **(env or {})}
    with subprocess.Popen(argv, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as process:
        os.close(theirs)
        try:
            yield process, ours
        finally:
            process.kill()
            os.close(ours)


def read_until(screen, text=None):
    """What is printed until `text` appears, the program ends, or a minute passes in silence."""
    from select import select

    shown = b""
    with suppress(OSError):
        while not (text and text.encode() in shown) and select([screen], [], [], 60)[0]:
            if not (more := os.read(screen, 65536)):
                break
            shown += more
    return shown.decode(errors="replace").replace("\r\n", "\n")


def on_a_terminal(*words, typed="", **options):
    with terminal([*OL, *words], **options) as (_, screen):
        os.write(screen, typed.encode())
        return read_until(screen)
