"""Asking GitHub through `gh`, and running the predicates that issues hold."""
