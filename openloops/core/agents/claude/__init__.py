"""Claude Code's transcript format. Nothing outside this package knows it."""
