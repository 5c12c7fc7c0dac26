"""Rules that settle a loop by what a git repository shows. docs/rules/git.md describes them."""
