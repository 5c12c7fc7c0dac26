"""Finding transcript files and reading them."""
