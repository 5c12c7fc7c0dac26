"""Finds the failures that an agent keeps meeting. It only observes."""
