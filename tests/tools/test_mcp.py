import inspect
import json
from typing import Annotated

import pytest

import openloops
from openloops import tools
from openloops.core.errors import UsageError
from openloops.tools._options import Option, is_for_agents, is_read_only, offered, read_only
from openloops.tools.mcp import call
from tests.surfaces.dashboard.rig import made_up_token, store

READERS = [tool.__name__ for tool in tools.TOOLS if is_read_only(tool)]
OTHERS = [tool.__name__ for tool in tools.TOOLS if not is_for_agents(tool)]


def schemas():
    return {tool["name"]: tool["input_schema"] for tool in openloops.mcp()["tools"]}


def test_the_tools_are_the_reading_operations_and_two_that_an_agent_signs():
    assert schemas().keys() == {*READERS, "add", "resolve"}
    assert not {"sync", "done", "resume", "install_job", "loop_reset", "dashboard"} & set(READERS)


@pytest.mark.parametrize("name", READERS)
def test_a_schema_is_valid_and_holds_what_a_model_may_set(name):
    jsonschema = pytest.importorskip("jsonschema")
    schema = json.loads(json.dumps(schemas()[name]))
    jsonschema.Draft202012Validator.check_schema(schema)
    settable = [one for one in offered(getattr(openloops, name)) if not one.option.person_only]
    assert [key for key in schema["properties"] if key != "all_fields"] == [
        one.parameter.name for one in settable
    ]
    for one in settable:
        described = schema["properties"][one.parameter.name]
        assert described["description"].endswith(one.option.help)
        assert "type" in described


def test_schemas_follow_the_signatures():
    found = schemas()
    assert found["show"]["required"] == ["session"]
    assert found["search"]["properties"]["words"]["items"] == {"type": "string"}
    assert found["owed"]["properties"]["owners"]["type"] == "array"
    assert found["ls"]["properties"]["limit"]["default"] == 20
    assert found["blocked"]["properties"]["resolve"]["description"].startswith("if false: read no")


@pytest.mark.parametrize("name", READERS)
def test_every_other_parameter_is_refused(name):
    others = (
        inspect.signature(getattr(openloops, name)).parameters.keys()
        - schemas()[name]["properties"]
    )
    for other in [*others, "nonsense"]:
        for value in (True, None):
            with pytest.raises(UsageError, match=f"does not take {other}"):
                call(name, {other: value})


@pytest.mark.parametrize("name", [*OTHERS, "", "load"])
def test_no_other_operation_can_be_called(name):
    with pytest.raises(UsageError, match="there is no tool"):
        call(name, {})


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("show", {}, "show needs session"),
        ("show", {"session": None}, "show needs session"),
        ("show", {"session": 12}, "session has the wrong type"),
        ("ls", {"limit": "5"}, "limit has the wrong type"),
        ("ls", {"limit": True}, "limit has the wrong type"),
        ("ls", {"here": "false"}, "here has the wrong type"),
        ("search", {"words": "parser"}, "words has the wrong type"),
        ("search", {}, "search needs words"),
        ("search", {"words": []}, "at least one word"),
        ("owed", {"owners": "acme"}, "owners has the wrong type"),
        ("owed", {"owners": [["acme"]]}, "owners has the wrong type"),
    ],
)
def test_wrong_arguments_are_named(name, arguments, message):
    with pytest.raises(UsageError, match=message):
        call(name, arguments)


def test_a_new_operation_needs_only_its_entry(monkeypatch):
    @read_only
    def paint(
        *,
        colour: Annotated[str, Option("which", choices=("red", "blue"))] = "red",
        wet: Annotated[bool, Option("leave it dry", person_only=True, for_models=False)] = True,
    ):
        """Paint it."""
        return {"colour": colour, "wet": wet}

    monkeypatch.setattr(tools, "TOOLS", [paint])
    [tool] = tools.mcp()["tools"]
    assert tool["description"] == "Paint it.\n\nCalled this way, always: leave it dry."
    assert tool["input_schema"]["properties"]["colour"]["enum"] == ["red", "blue"]
    assert call("paint", {"colour": "blue"}) == {"colour": "blue", "wet": False}
    with pytest.raises(UsageError, match="one of: red, blue"):
        call("paint", {"colour": "green"})


def test_results_equal_the_python_calls():
    store("aaaa", body="The parser is slow.")
    store("bbbb", state="archive")
    assert call("ls", {"project": None}) == {"result": openloops.ls(), "notes": [], "errors": []}
    assert call("show", {"session": "aa"}) == openloops.show("aa")
    found = call("search", {"words": ["slow", "parser"]})["result"]
    assert found == openloops.search("slow", "parser") != []


def test_a_list_says_what_it_leaves_out():
    for session in ("aaaa", "bbbb", "cccc"):
        store(session)
    store("dddd", scripted="true")
    assert call("ls", {"limit": 1})["notes"] == [
        "2 more not shown; limit=0 shows all.",
        "1 script-driven session not shown; scripted=true shows them.",
    ]
    whole = call("ls", {"limit": 0, "scripted": True})
    assert (len(whole["result"]), whole["notes"]) == (4, [])


def test_what_an_old_digest_holds_is_scrubbed(home):
    token = made_up_token()
    store("aaaa", format=None, title=f"Use {token}", body=f"Deploy {token} from {home}/code")
    calls = {"ls": {}, "show": {"session": "aaaa"}, "search": {"words": ["deploy"]}, "status": {}}
    for name, arguments in calls.items():
        text = json.dumps(call(name, arguments))
        assert token not in text and str(home) not in text
        assert name == "status" or "[withheld: " in text
