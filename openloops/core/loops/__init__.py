"""Loops: the commitments that a session left, and what has become of them since.

Three things are kept apart. What the session said is a `Loop`, which its digest stores. What was
seen later is `Evidence`. What the user decided is a `Mark`. `join.py` puts them together.
"""
