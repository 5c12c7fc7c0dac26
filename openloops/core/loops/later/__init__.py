"""What a project's later sessions show of a loop. docs/rules/later-sessions.md has the rules.

`recording` writes into each digest what its session did, and `activity` reads that back. `search`
puts the rules to it.
"""
