"""A session's kept conversation: every prompt and every final reply, with their times."""
