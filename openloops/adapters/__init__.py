"""Everything that touches the world: files, processes, GitHub, schedulers."""

# Allocations between two garbage collections, in a process of our own. Next to nothing here makes
# a cycle, and at the usual 700 the search for them takes a tenth of the time.
COLLECT_AFTER = 100_000
