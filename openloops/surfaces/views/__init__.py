"""How each operation's result is printed. A view only renders, and is named as its operation is.

`surfaces/commands.py` says which view goes with which operation.
"""
