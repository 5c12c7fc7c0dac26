"""The reader for Gemini CLI, and what Qwen Code has kept of its ways."""
