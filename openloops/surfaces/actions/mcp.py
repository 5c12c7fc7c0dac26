"""Starts the MCP server."""

import sys

from openloops.core.errors import Failure
from openloops.surfaces.call import Call
from openloops.tools.mcp import Served

_NO_SDK = (
    "`ol mcp` needs the MCP SDK, version 2 ({cause}). Install openloops again with its mcp extra: "
    "in a clone, `pip install '.[mcp]'`. Or add the SDK alone: "
    "`{python} -m pip install 'mcp>=2,<3'`"
)


def serve(result: Served, call: Call) -> None:
    if call.json:
        return
    try:
        from openloops.surfaces import mcp_server
    except ImportError as error:
        raise Failure(_NO_SDK.format(cause=error, python=sys.executable)) from None
    if sys.stdin.isatty():
        call.screen.note("waiting for an MCP client on stdin; `ol mcp --json` lists the tools")
    mcp_server.serve(result["tools"])
