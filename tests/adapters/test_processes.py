import sys
import threading

import pytest

from openloops.adapters.locks import locked
from openloops.adapters.processes import run, side_by_side

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")


def python(code, **options):
    return run([sys.executable, "-c", code], **{"timeout": 60, **options})


def test_gives_status_and_both_streams():
    done = python("import sys; print('out', end=''); sys.stderr.write('err'); sys.exit(3)")
    assert done == (3, "out", "err", False, False)


def test_has_no_stdin_and_survives_bad_bytes():
    done = python("import sys; sys.stdout.buffer.write(sys.stdin.buffer.read() + b'\\xff')")
    assert done.stdout == "\ufffd"


def test_missing_program():
    with pytest.raises(FileNotFoundError):
        run(["no-such-program-anywhere"], timeout=5)


def test_timeout():
    done = python("import time; time.sleep(600)", timeout=0.1)
    assert (done.status, done.timed_out) == (None, True)


def test_a_flood_is_ended_at_the_limit():
    done = python("while True: print('y' * 999)", max_output=5000)
    assert (done.status, done.overflowed, len(done.stdout)) == (None, True, 5000)


@posix
def test_what_it_left_in_the_background_ends_with_it(tmp_path):
    lock, ready = tmp_path / "lock", tmp_path / "ready"
    code = (
        "import fcntl, os, time\n"
        f"held = open({str(lock)!r}, 'w'); fcntl.flock(held, fcntl.LOCK_EX)\n"
        f"open({str(ready)!r}, 'w')\n"
        "if not os.fork(): time.sleep(600)"
    )
    assert python(code).status == 0
    with locked(lock, wait=60):
        assert ready.exists()


def test_leaving_a_block_ends_the_runs_of_the_blocks_inside_it():
    started = threading.Event()

    def inner():
        with side_by_side(1) as pool:
            started.set()
            return pool.submit(python, "import time; time.sleep(600)").result()

    with side_by_side(1) as pool:
        running = pool.submit(inner)
        started.wait()
    assert (running.result().status, running.result().timed_out) == (None, False)
