"""One store for several machines: through real git, and on an S3-compatible server."""

import re
import subprocess

import pytest

import openloops
from tests.support import REPO, ol
from tests.transcripts import DONE, HANDOFF, QUESTION, append, data_dir, exchange, write

PAGE = REPO / "docs" / "storage.md"


def recipe(language, holding):
    blocks = re.findall(rf"```{language}\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    return next(block for block in blocks if holding in block)


@pytest.fixture
def on(tmp_path, monkeypatch):
    """Switches to a machine's home. All of the machines share one git remote."""
    remote = tmp_path / "remote.git"
    subprocess.run(["git", "init", "-q", "--bare", "-b", "main", remote], check=True)
    monkeypatch.setenv("REMOTE", str(remote))
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")

    def switch(machine, label=None):
        (tmp_path / machine).mkdir(exist_ok=True)
        monkeypatch.setenv("HOME", str(tmp_path / machine))
        monkeypatch.setenv("OPENLOOPS_SOURCE", label or machine)

    return switch


def run(holding):
    done = subprocess.run(["sh", "-ec", recipe("sh", holding)], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def ids(state="open"):
    return sorted(row["session"] for row in openloops.ls(state=state))


def test_two_machines_share_digests_and_marks_through_git(on):
    for machine in ("desk", "laptop"):
        on(machine)
        write(f"on-{machine}", exchange(f"Should the {machine} keep its cache?"))
        shared = write("on-both", exchange())
        openloops.sync()
        openloops.snooze("on-both", "1s" if machine == "desk" else "1d")
        openloops.reopen("on-both")
        run("git init")
        run("git push")
    assert ids() == ["on-both", "on-desk", "on-laptop"]
    openloops.done("on-desk")
    append(shared, exchange(DONE))
    openloops.sync()
    run("git push")
    on("desk")
    openloops.done("on-both")
    run("git push")
    assert ids() == ["on-laptop"]
    assert openloops.show("on-both")["source"] == "laptop"
    assert openloops.sync()["warnings"] == []


def test_two_machines_with_one_label_lose_nothing_and_are_told(on):
    replies = {"desk": [*exchange(DONE), *exchange(HANDOFF)], "laptop": exchange()}
    for machine, records in replies.items():
        on(machine, "same")
        write(f"on-{machine}", exchange())
        write("moves", exchange())
        gone = write("differs", records)
        openloops.sync()
        gone.unlink()
        openloops.done(f"on-{machine}")
        run("git init")
        run("git push")

    # One machine moves a digest to `archive`, while the other changes it where it is.
    append(write("moves", exchange()), exchange(DONE))
    openloops.sync()
    run("git push")
    on("desk", "same")
    append(write("moves", exchange()), exchange("Shall I go on?"), first=2000)
    openloops.sync()
    run("git push")

    for machine in ("laptop", "desk"):
        on(machine, "same")
        run("git push")
        assert ids("done") == ["on-desk", "on-laptop"]
        assert [row["left_open"] for row in openloops.ls()] == ["Shall I go on?", HANDOFF]
        assert not subprocess.check_output(["git", "status", "--porcelain"], cwd=data_dir())
        assert "another machine also writes under the label same" in ol("sync").stderr
        assert [one["what"] for one in openloops.doctor()["errors"]] == ["store"]


def test_a_dol_store_on_an_s3_server(monkeypatch):
    boto3 = pytest.importorskip("boto3")
    server = pytest.importorskip("moto.server").ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    try:
        monkeypatch.setenv("AWS_ENDPOINT_URL", "http://{}:{}".format(*server.get_host_and_port()))
        monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        monkeypatch.setenv("AWS_DEFAULT_REGION", "us-east-1")
        for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
            monkeypatch.setenv(name, "testing")
        bucket = boto3.resource("s3").create_bucket(Bucket="my-digests")
        path = write("s1", exchange(prompt="the café"))
        names = {}
        exec(recipe("python", "boto3"), names)
        store = names["store"]
        assert [row["left_open"] for row in openloops.search("cafe", digests_store=store)] == [
            QUESTION
        ]
        assert openloops.sync(digests_store=store)["unchanged"] == 1
        append(path, exchange(DONE))
        assert openloops.sync(digests_store=store)["moved"] == 1
        assert [one.key for one in bucket.objects.all()] == ["laptop/archive/s1.md"]
        assert DONE in openloops.show("s1", digests_store=store)["text"]
    finally:
        server.stop()
