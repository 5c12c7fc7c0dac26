"""The reader for GitHub Copilot CLI."""
