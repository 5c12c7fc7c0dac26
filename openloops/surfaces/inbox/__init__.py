"""The full-screen picker of `ol inbox`. It is the only user of Textual.

`desk.py` holds what is shown, `changes.py` what a key does to it, and `background.py` does all the
reading and saving, so that no key waits for the disk.
"""
