"""The digest, which is the stored record of one session: writing, reading and listing it."""
