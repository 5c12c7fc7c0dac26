import json
import shutil
import subprocess
import threading
from pathlib import Path

import pytest

import openloops
from openloops.adapters import paths
from openloops.core.errors import problem
from tests.rigs import github
from tests.rigs.github.fixtures import GH, fleet_of, needs_rig, states, task
from tests.support import OL, module
from tests.surfaces.dashboard.rig import made_up_token, store
from tests.transcripts import projects


@pytest.fixture
def transcripts():
    shutil.copytree(Path(module("tools.demo").__file__).with_name("sessions"), projects())


def local(**options):
    return openloops.dashboard(github=False, **options)


def listed(result):
    return [row["session"] for row in result["sessions"]["rows"]]


def test_it_syncs_and_lists_what_ls_does(transcripts):
    result = local()
    assert listed(result) == [row["session"] for row in openloops.ls()] != []
    assert (result["owed"], result["blocked"], result["errors"]) == (None, None, [])
    assert json.loads(json.dumps(result)) == result


def test_no_open_session_is_cut_off():
    for number in range(60):
        store(f"s{number}")
    assert len(listed(local(limit=1))) == 60


def test_marks_apply_to_sessions_and_their_failures(transcripts):
    [case] = local()["sessions"]["failures"]
    assert case == openloops.loop_report(all=True)["cases"][0]
    openloops.done(case["session"])
    result = local()
    assert case["session"] not in listed(result)
    assert (result["sessions"]["failures"], result["sessions"]["counts"]["done"]) == ([], 1)


def test_failures_outlive_their_transcript(transcripts):
    before = local()["sessions"]["failures"]
    shutil.rmtree(projects() / "billing")
    assert local()["sessions"]["failures"] == before != []


def test_filters_narrow_the_sessions_and_are_recorded():
    store("aaaa")
    store("bbbb", project="engine")
    store("cccc", project="engine", days=40)
    store("dddd", project="engine", scripted="true")
    result = local(project="eng", since="7d")
    assert (listed(result), result["filters"]) == (["bbbb"], {"project": "eng", "since": "7d"})
    assert "dddd" in listed(local(scripted=True))


@pytest.mark.parametrize(
    "mistake", [{"kind": "odd"}, {"since": "then"}, {"owners": ["a b/"]}, {"timeout": 0}]
)
def test_a_mistake_is_refused_before_the_sync(transcripts, mistake):
    with pytest.raises(openloops.UsageError):
        local(**mistake)
    assert not paths.data_dir().exists()


def test_everything_is_scrubbed(home):
    store("aaaa", format=None, title=f"Use {made_up_token()}", left_open=f"See {home}/notes")
    [row] = local()["sessions"]["rows"]
    assert row["title"].startswith("Use [withheld: ") and row["left_open"] == "See ~/notes"


def test_an_unreadable_store_is_an_error_and_no_count(monkeypatch):
    def refuse(**options):
        raise PermissionError(13, "Permission denied", "digests")

    monkeypatch.setattr(module("tools.dashboard"), "brief", refuse)
    result = local()
    assert result["sessions"]["counts"] is None
    assert result["errors"] == [
        problem("could not read the sessions", "Permission denied: digests")
    ]


def test_github_is_asked_beside_the_local_work(monkeypatch):
    together, brief = threading.Barrier(3, timeout=60), openloops.brief
    store("aaaa")

    def meeting(operation):
        def meet(**options):
            together.wait()
            return operation(**options)

        return meet

    monkeypatch.setattr(module("tools.dashboard"), "brief", meeting(brief))
    monkeypatch.setattr(module("tools.dashboard"), "owed", meeting(lambda **_: {"errors": []}))
    monkeypatch.setattr(
        module("tools.dashboard"), "blocked", meeting(lambda **_: {"errors": [problem("no route")]})
    )
    assert openloops.dashboard()["errors"] == [problem("blocked: no route")]


@needs_rig
def test_a_predicate_runs_only_when_asked_and_for_a_page_that_shows_it(tmp_path):
    marker = tmp_path / "ran"
    with github.serving(fleet_of({"ada/notes#1": task(f"touch {marker}")}), GH) as rig:

        def owed(*words):
            return states(json.loads(rig.run(*OL, "dashboard", "--json", *words).stdout)["owed"])

        assert owed() == {"ada/notes#1": "unknown"}
        assert rig.run(*OL, "dashboard", "--verify", "--project", "none").returncode == 2
        assert not marker.exists()
        assert owed("--verify") == {"ada/notes#1": "discharged"}
        assert marker.exists()


def test_the_demo_touches_nothing_and_is_always_the_same(home, monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", None)
    result = openloops.dashboard(demo=True, verify=True)
    assert result == openloops.dashboard(demo=True)
    assert list(home.iterdir()) == []
    assert result["demo"] and not result["errors"]
    assert listed(result) == [row["session"] for row in openloops.demo()["rows"]]
    assert len(result["sessions"]["failures"]) == 1
    assert set(states(result["owed"]).values()) == {"open", "discharged"}
    assert set(states(result["blocked"]).values()) == {"unblocked", "blocked"}


def test_the_demo_takes_the_filters():
    rows = openloops.dashboard(demo=True, project="infra")["sessions"]["rows"]
    assert {row["project"] for row in rows} == {"infra"}
