"""The cue tables, one for each language."""
