"""The words by which earlier loops are followed, in a table for each language."""
