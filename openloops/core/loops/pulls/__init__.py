"""What GitHub shows of the pull requests that sessions opened or that their loops name.

`request.py` says what a loop asks of a pull request, and `meant.py` which one it means. `settle.py`
judges a loop that a session stated. `trouble.py` finds the loops that no session stated.
"""
