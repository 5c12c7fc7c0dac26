"""The reader for Cline."""
