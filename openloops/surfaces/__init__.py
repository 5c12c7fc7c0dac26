"""The ways in: command line, dashboard, MCP and the Claude Code plugin."""
