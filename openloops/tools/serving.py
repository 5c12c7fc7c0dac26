"""`mcp`: the operations that a model may call."""

from typing import Any


def mcp() -> dict[str, Any]:
    """Serve the reading operations to a model, over MCP on stdio."""
    return {"error": "the MCP server is not built yet"}
