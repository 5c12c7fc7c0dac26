"""The kept conversations in the data folder, and the index by which they are searched."""
