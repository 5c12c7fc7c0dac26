"""Giving the terminal to another program."""

import os
import shutil
import sys
from typing import NoReturn


def hand_over(argv: list[str], *, cwd: str | None) -> NoReturn:
    program = shutil.which(argv[0])  # before the directory changes, so that it cannot supply one
    if program is None:
        raise FileNotFoundError(argv[0])
    program = os.path.abspath(program)
    if cwd:
        os.chdir(cwd)
        os.environ["PWD"] = os.getcwd()
    if sys.platform == "win32":  # there, exec returns to the shell while the program still runs
        import subprocess

        raise SystemExit(subprocess.call([program, *argv[1:]]))
    os.execv(program, argv)
