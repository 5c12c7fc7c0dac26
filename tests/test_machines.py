"""One store for several machines: through real git, and on an S3-compatible server."""

import re
import subprocess

import pytest

import openloops
from tests.support import REPO
from tests.transcripts import DONE, QUESTION, append, data_dir, exchange, write

PAGE = REPO / "docs" / "storage.md"


def recipe(language, holding):
    blocks = re.findall(rf"```{language}\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    return next(block for block in blocks if holding in block)


def test_two_machines_share_digests_and_marks_through_git(tmp_path, monkeypatch):
    remote = tmp_path / "remote.git"
    subprocess.run(["git", "init", "-q", "--bare", "-b", "main", remote], check=True)
    monkeypatch.setenv("REMOTE", str(remote))
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")

    def on(machine):
        (tmp_path / machine).mkdir(exist_ok=True)
        monkeypatch.setenv("HOME", str(tmp_path / machine))
        monkeypatch.setenv("OPENLOOPS_SOURCE", machine)

    def run(holding):
        subprocess.run(["sh", "-ec", recipe("sh", holding)], check=True, capture_output=True)

    def ids():
        return sorted(row["session"] for row in openloops.ls())

    for machine in ("desk", "laptop"):
        on(machine)
        write(f"on-{machine}", exchange())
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
    assert sorted(path.name for path in data_dir().iterdir()) == [".git", "digests", "marks"]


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
