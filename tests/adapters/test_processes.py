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


@posix
def test_ctrl_c_ends_a_wait_even_if_another_thread_receives_it():
    code = (
        "import signal, threading\n"
        "from openloops.adapters.processes import run, side_by_side\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "def work():\n"
        "    run(['sleep', '0.2'], timeout=600)\n"
        "    signal.pthread_kill(threading.get_ident(), signal.SIGINT)\n"
        "    run(['sleep', '600'], timeout=600)\n"
        "with side_by_side(1) as pool:\n"
        "    pool.submit(work).result()"
    )
    done = python(code)
    assert not done.timed_out and "KeyboardInterrupt" in done.stderr


@posix
@pytest.mark.parametrize("allowed", [0, 1])
def test_a_limit_on_threads_costs_only_time(allowed, monkeypatch):
    start, started = threading.Thread.start, []

    def start_within_the_limit(thread):
        if len(started) >= allowed:
            raise RuntimeError("can't start new thread")
        started.append(thread)
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", start_within_the_limit)
    with side_by_side(4) as pool:
        runs = [pool.submit(run, ["echo", str(number)], timeout=60) for number in range(5)]
        failing = pool.submit(run, ["no-such-program-anywhere"], timeout=60)
        assert [one.result().stdout for one in runs] == ["0\n", "1\n", "2\n", "3\n", "4\n"]
        with pytest.raises(FileNotFoundError):
            failing.result()


@posix
def test_output_is_kept_when_a_program_closes_its_streams_and_goes_on():
    done = run(["sh", "-c", "echo early; exec >&- 2>&-; sleep 0.2; exit 3"], timeout=60)
    assert (done.status, done.stdout) == (3, "early\n")
