"""Rules that settle a loop by what a git repository shows. docs/git-evidence.md describes them."""
