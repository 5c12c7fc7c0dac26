"""The Claude Code plugin's files, and the client's records of it."""
