"""The detector of repeated failures. It finds where an agent kept failing in the same way."""
