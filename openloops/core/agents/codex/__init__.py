"""Codex's rollout format. Nothing outside this package knows it."""
