"""`ol mcp`: the operations that a model may call. The surface speaks the protocol."""

import inspect
from collections.abc import Callable
from types import GenericAlias
from typing import Any, TypedDict

from openloops.core.digest.rows import Rows
from openloops.core.errors import UsageError
from openloops.core.text import counted
from openloops.tools._options import AS_DEFAULT, Offered, is_for_agents, is_read_only, offered
from openloops.tools._results import errors_in

# The tools that give loops, each with the key of its result that holds them.
_WITH_LOOPS = {"loops": "rows", "add": "loops", "resolve": "loops"}
_COMPACT_FIELDS = (
    *("id", "weight", "kind", "state", "project", "branch", "at", "text"),
    *("evidence", "notes", "by", "reason", "snoozed_until", "pull_request"),
)
_ALL_FIELDS = "all_fields"


class Tool(TypedDict):
    name: str
    description: str
    input_schema: dict[str, Any]
    read_only: bool


class Served(TypedDict):
    tools: list[Tool]


def mcp() -> Served:
    """Serve the loops to a model, over MCP on stdin and stdout.

    Called from Python, it only gives the tools that are offered.
    """
    return Served(tools=list(map(_tool, _operations())))


def call(name: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """Run an operation for a model. The result is scrubbed, and a list comes wrapped."""
    from openloops.tools._outgoing import scrubbed

    if name not in _operations():
        raise UsageError(f"there is no tool {name!r}; use one of: {', '.join(_operations())}")
    arguments = dict(arguments)
    wants_all_fields = name in _WITH_LOOPS and arguments.pop(_ALL_FIELDS, False) is True
    values = _checked(name, arguments)
    values |= {item.parameter.name: item.option.for_models for item in _forced(name)}
    operation = _operations()[name]
    list_parameter = inspect.getfullargspec(operation).varargs
    words = values.pop(list_parameter, ()) if list_parameter else ()
    result = operation(*words, **values)
    if isinstance(result, list):
        result = {"result": result, "notes": _left_out(result), "errors": errors_in(result)}
    if name in _WITH_LOOPS and not wants_all_fields:
        result = _compact(result, _WITH_LOOPS[name])
    answer: dict[str, Any] = scrubbed(result)
    return answer


def _compact(result: dict[str, Any], key: str) -> dict[str, Any]:
    """A model pays for every word, so a loop has only the fields that are needed to act on it."""
    loops = [{name: row[name] for name in _COMPACT_FIELDS if row[name]} for row in result[key]]
    return {name: value for name, value in result.items() if name != "rows"} | {key: loops}


def _operations() -> dict[str, Callable[..., Any]]:
    # `TOOLS` lists this module's own operation, so it cannot be imported at the top.
    from openloops.tools import TOOLS

    return {tool.__name__: tool for tool in TOOLS if is_for_agents(tool)}


def _settable(name: str) -> dict[str, Offered]:
    return {
        item.parameter.name: item
        for item in offered(_operations()[name])
        if not item.option.person_only and item.option.for_models is AS_DEFAULT
    }


def _forced(name: str) -> list[Offered]:
    return [
        item for item in offered(_operations()[name]) if item.option.for_models is not AS_DEFAULT
    ]


def _required(settable: dict[str, Offered]) -> list[str]:
    return [key for key, item in settable.items() if item.parameter.default is item.parameter.empty]


def _type(item: Offered) -> Any:
    if item.parameter.kind is item.parameter.VAR_POSITIONAL:
        return GenericAlias(list, item.type)
    return item.type


def _tool(name: str) -> Tool:
    settable = _settable(name)
    fixed = [f"Called this way, always: {item.option.help}." for item in _forced(name)]
    properties = {key: _schema(item) for key, item in settable.items()}
    if name in _WITH_LOOPS:
        about = "give every field of each loop, such as its session's id, title and folder"
        properties[_ALL_FIELDS] = {"type": "boolean", "description": about}
    return Tool(
        name=name,
        description="\n\n".join([inspect.getdoc(_operations()[name]) or "", *fixed]),
        input_schema={
            "type": "object",
            "properties": properties,
            "required": _required(settable),
            "additionalProperties": False,
        },
        read_only=is_read_only(_operations()[name]),
    )


def _schema(item: Offered) -> dict[str, Any]:
    import msgspec

    schema, default = msgspec.json.schema(_type(item)), item.parameter.default
    # Leaving a parameter out says the same as null, and some clients cannot read `anyOf`.
    kinds = [kind for kind in schema.get("anyOf", [schema]) if kind != {"type": "null"}]
    schema = kinds[0] if len(kinds) == 1 else schema
    schema["description"] = item.option.help
    if default is True:  # The help of a switch that is on by default describes its --no- flag.
        schema["description"] = f"if false: {item.option.help}"
    if item.option.choices:
        schema["enum"] = list(item.option.choices)
    if default not in (None, item.parameter.empty):
        schema["default"] = default
    return schema


def _checked(name: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """A client need not honour the schema, so the arguments are checked here too."""
    settable = _settable(name)
    if refused := sorted(arguments.keys() - settable.keys()):
        takes = ", ".join(settable) or "no arguments"
        raise UsageError(f"{name} does not take {', '.join(refused)}; it takes {takes}")
    given = {key: value for key, value in arguments.items() if value is not None}
    if missing := [key for key in _required(settable) if key not in given]:
        raise UsageError(f"{name} needs {', '.join(missing)}")
    return {key: _value(settable[key], value) for key, value in given.items()}


def _value(item: Offered, value: object) -> object:
    import msgspec

    name, choices = item.parameter.name, item.option.choices
    if choices and value not in choices:
        raise UsageError(f"{name} must be one of: {', '.join(choices)}")
    try:
        return msgspec.convert(value, _type(item))
    except msgspec.ValidationError as error:
        raise UsageError(f"{name} has the wrong type: {error}") from None


def _left_out(rows: list[Any]) -> list[str]:
    notes = []
    if isinstance(rows, Rows) and rows.over_limit:
        notes.append(f"{rows.over_limit} more not shown; limit=0 shows all.")
    if isinstance(rows, Rows) and rows.scripted:
        sessions = counted(rows.scripted, "script-driven session")
        notes.append(f"{sessions} not shown; scripted=true shows them.")
    if isinstance(rows, Rows) and rows.running:
        notes.append(f"{counted(rows.running, 'running session')} not shown.")
    return notes
