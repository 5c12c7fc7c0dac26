"""Reading Copilot chat in VS Code."""
