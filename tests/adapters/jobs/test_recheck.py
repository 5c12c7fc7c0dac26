import openloops
from openloops.adapters.jobs import run_once
from tests.transcripts import DONE, append, exchange, write


def test_an_idle_run_finds_bytes_that_were_overwritten_in_a_large_transcript():
    filler = exchange("x" * 50_000)
    title = {"type": "custom-title", "customTitle": "Before"}
    path = write("s1", [*filler * 60, title, *filler * 47, *exchange(DONE)])
    openloops.sync()
    with path.open("r+b") as file:
        file.seek(path.read_bytes().index(b"Before"))
        file.write(b"Latest")
    append(path, exchange())
    openloops.sync()
    assert openloops.show("s1")["title"] == "Before"
    assert run_once.run() == 0
    assert openloops.show("s1")["title"] == "Latest"
