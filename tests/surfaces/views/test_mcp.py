import json

import pytest

import openloops
from tests.support import ol


@pytest.fixture
def without_sdk(tmp_path):
    (tmp_path / "mcp.py").write_text("raise ModuleNotFoundError(\"No module named 'mcp'\")")
    return {"PYTHONPATH": str(tmp_path)}


def test_without_the_extra_it_names_the_cure(without_sdk):
    done = ol("mcp", env=without_sdk, input="")
    assert (done.returncode, done.stdout) == (1, "")
    assert "pip install '.[mcp]'" in done.stderr and "pip install 'mcp>=2,<3'" in done.stderr
    assert "Traceback" not in done.stderr


def test_json_lists_the_tools_and_does_not_serve(without_sdk):
    done = ol("mcp", "--json", env=without_sdk)
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout) == openloops.mcp()
