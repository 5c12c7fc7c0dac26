"""Giving the terminal to another program."""

import os
import sys
from collections.abc import Mapping
from typing import NoReturn

from openloops.adapters.files import explain
from openloops.core.errors import Failure


def hand_over(argv: list[str], *, cwd: str, env: Mapping[str, str], prepare: list[str]) -> NoReturn:
    """Replace this process with `argv`, once `prepare`, if it is a command, has succeeded.

    A variable of `env` whose value is empty is unset. An empty `cwd` is the current directory.
    """
    import subprocess

    # Programs are looked up before the directory changes, so that it cannot supply its own.
    program = _find(argv[0])
    preparation = [_find(prepare[0]), *prepare[1:]] if prepare else []
    for name, value in env.items():
        if value:
            os.environ[name] = value
        else:
            os.environ.pop(name, None)
    try:
        if cwd:
            os.chdir(cwd)
            os.environ["PWD"] = os.getcwd()
        if preparation and (status := subprocess.call(preparation)):
            raise Failure(f"`{' '.join(prepare)}` failed", f"its exit status was {status}")
        if sys.platform == "win32":  # There, exec returns to the shell while the program runs on.
            raise SystemExit(subprocess.call([program, *argv[1:]]))
        os.execv(program, [as_bytes(word) for word in argv])
    except OSError as error:
        raise Failure(f"could not start `{argv[0]}`", explain(error), "use --print") from None


def as_bytes(text: str) -> bytes:
    """Text as the system takes it. Where the locale cannot spell it, it is UTF-8, as agents use."""
    try:
        return os.fsencode(text)
    except UnicodeEncodeError:
        pass
    try:
        return text.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:  # JSON can hold half of a surrogate pair, which no encoding has.
        return text.encode("utf-8", "replace")


def _find(name: str) -> str:
    import shutil

    program = shutil.which(name)
    if program is None:
        raise Failure(f"`{name}` is not on PATH", cure="install it, or use --print")
    return os.path.abspath(program)
