import json

import pytest

from openloops.adapters.jobs import record

SOUND = {"version": 1, **record.JobRecord(5.0, 6.0)._asdict()}


def test_a_record_is_read_back(tmp_path):
    latest = record.seen_now(None)._replace(outcome="denied", error="é")
    record.save(tmp_path / "job.json", latest)
    assert record.load(tmp_path / "job.json") == latest


@pytest.mark.parametrize(
    "stored",
    [
        [],
        {},
        {**SOUND, "version": 2},
        {**SOUND, "seen_at": "now"},
        {**SOUND, "seen_at": float("nan")},
        {**SOUND, "wrote_at": 1e300},
        {**SOUND, "error": None},
    ],
)
def test_a_damaged_record_is_no_record(stored, tmp_path):
    (tmp_path / "job.json").write_text(json.dumps(stored))
    assert record.load(tmp_path / "job.json") is None


def test_the_log_stays_small_and_keeps_whole_lines(tmp_path):
    log = tmp_path / "job.log"
    log.write_text("inherited\n" * 100_000)
    for number in range(500):
        record.log(log, [f"tick {number} " + "é" * 150])
        assert log.stat().st_size <= record.LOG_LIMIT
    assert all(line.startswith("tick ") for line in log.read_text("utf-8").splitlines())
    assert record.last_logged(log).startswith("tick 499 ")
