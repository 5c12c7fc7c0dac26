"""English guards. A guard returns true to void a match."""
